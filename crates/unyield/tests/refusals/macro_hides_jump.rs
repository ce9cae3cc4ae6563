macro_rules! stop {
    () => {
        break
    };
}

unyield::generator!(
    fn numbers() -> impl Iterator<Item = u32> {
        for n in 0..3 {
            yield n;
            stop!();
        }
    }
);

fn main() {}
