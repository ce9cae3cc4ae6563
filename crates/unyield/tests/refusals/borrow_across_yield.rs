unyield::generator!(
    fn numbers() -> impl Iterator<Item = u32> {
        let n = 1;
        let borrowed = &n;
        yield 0;
        yield *borrowed;
    }
);

fn main() {}
