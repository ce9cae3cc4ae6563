unyield::generator!(
    fn numbers() -> impl Iterator<Item = u32> {
        yield "one";
    }
);

fn main() {}
