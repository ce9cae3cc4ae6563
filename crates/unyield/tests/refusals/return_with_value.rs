unyield::generator!(
    fn numbers() -> impl Iterator<Item = u32> {
        return 1;
    }
);

fn main() {}
