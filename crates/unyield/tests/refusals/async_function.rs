unyield::generator!(
    async fn numbers() -> impl Iterator<Item = u32> {
        yield 1;
    }
);

fn main() {}
