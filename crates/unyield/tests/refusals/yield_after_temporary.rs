unyield::generator!(
    fn numbers() -> impl Iterator<Item = u32> {
        let _ = (String::new().len(), { yield 1 });
    }
);

fn main() {}
