struct Letter;

unyield::generator!(
    fn numbers() -> impl Iterator<Item = u32> {
        let pair = (Letter, Letter);
        drop(pair.0);
        yield 1;
    }
);

fn main() {}
