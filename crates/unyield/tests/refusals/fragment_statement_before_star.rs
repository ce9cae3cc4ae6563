macro_rules! write_it {
    ($statement:stmt) => {
        unyield::generator!(
            fn items() -> impl Iterator<Item = i32> {
                let place = &mut 0;
                $statement *place += 1;
                yield 1;
            }
        );
    };
}

write_it!(std::thread::yield_now());

fn main() {}
