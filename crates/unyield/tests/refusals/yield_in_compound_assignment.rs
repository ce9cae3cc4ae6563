unyield::generator!(
    fn numbers() -> impl Iterator<Item = u32> {
        let mut total = 1;
        total += { yield total; 1 };
    }
);

fn main() {}
