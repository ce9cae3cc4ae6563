unyield::generator!(
    fn numbers() -> impl Iterator<Item = u32> {
        try {
            yield 1;
        }
    }
);

fn main() {}
