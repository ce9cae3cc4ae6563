unyield::generator!(
    fn numbers() -> impl Iterator<Item = u32> {
        let _pinned = std::pin::pin!(1);
        yield 1;
    }
);

fn main() {}
