unyield::generator!(
    fn numbers() -> impl Iterator<Item = u32> {
        yield "1".parse::<u32>()?;
    }
);

fn main() {}
