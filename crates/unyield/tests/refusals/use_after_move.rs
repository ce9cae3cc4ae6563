unyield::generator!(
    fn numbers() -> impl Iterator<Item = u32> {
        let text = String::new();
        yield 0;
        drop(text);
        yield text.len() as u32;
    }
);

fn main() {}
