unyield::generator!(
    fn numbers() -> impl Iterator<Item = u32> {
        fn inner() {
            yield 1;
        }
    }
);

fn main() {}
