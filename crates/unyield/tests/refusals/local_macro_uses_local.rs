unyield::generator!(
    fn numbers() -> impl Iterator<Item = u32> {
        let n = 1;
        macro_rules! get {
            () => { n };
        }
        yield get!();
    }
);

fn main() {}
