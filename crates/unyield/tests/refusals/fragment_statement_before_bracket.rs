macro_rules! write_it {
    ($statement:stmt) => {
        unyield::generator!(
            fn items() -> impl Iterator<Item = i32> {
                $statement (1, 2).0;
                yield 1;
            }
        );
    };
}

write_it!(std::thread::yield_now());

fn main() {}
