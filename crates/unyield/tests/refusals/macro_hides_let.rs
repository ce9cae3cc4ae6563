macro_rules! hold {
    () => {
        let _held = String::new();
    };
}

unyield::generator!(
    fn numbers() -> impl Iterator<Item = u32> {
        hold!();
        yield 1;
    }
);

fn main() {}
