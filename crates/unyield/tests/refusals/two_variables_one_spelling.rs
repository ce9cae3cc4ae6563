macro_rules! twice {
    ($parameter:ident => $value:expr) => {
        unyield::generator!(
            fn numbers($parameter: u32) -> impl Iterator<Item = u32> {
                for n in 0..2 {
                    yield n + $value;
                }
            }
        );
    };
}

twice!(n => n * 10);

fn main() {}
