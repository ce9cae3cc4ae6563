unyield::generator!(
    fn numbers() -> impl Iterator<Item = u32> {
        try {
            yield 1;
        } finally {
            yield 2;
        }
    }
);

fn main() {
    numbers().next();
}
