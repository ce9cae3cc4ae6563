struct Flag {
    set: bool,
}

macro_rules! write_it {
    ($condition:expr) => {
        unyield::generator!(
            fn items() -> impl Iterator<Item = i32> {
                if $condition {
                    yield 1;
                }
            }
        );
    };
}

write_it!(Flag { set: true }.set);

fn main() {}
