unyield::generator!(
    fn numbers() -> impl Iterator<Item = u32> {
        #[cfg(debug_assertions)]
        yield 1;
    }
);

fn main() {}
