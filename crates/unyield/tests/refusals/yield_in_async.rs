unyield::generator!(
    fn numbers() -> impl Iterator<Item = u32> {
        let _ = async { yield 1 };
    }
);

fn main() {
    numbers().next();
}
