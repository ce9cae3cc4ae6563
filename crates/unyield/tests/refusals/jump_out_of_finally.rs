unyield::generator!(
    fn numbers() -> impl Iterator<Item = u32> {
        loop {
            try {
                yield 1;
            } finally {
                break;
            }
        }
    }
);

fn main() {}
