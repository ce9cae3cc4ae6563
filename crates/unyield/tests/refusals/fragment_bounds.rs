macro_rules! write_it {
    ($bounds:ty) => {
        unyield::generator!(
            fn items() -> impl Iterator<Item = i32> {
                let _shown: &$bounds = &1;
                yield 1;
            }
        );
    };
}

write_it!(dyn std::fmt::Display + Sync);

fn main() {}
