unyield::generator!(
    fn numbers() -> impl Iterator<Item = u32> {
        (1..3).for_each(|n| yield n);
    }
);

fn main() {
    numbers().next();
}
