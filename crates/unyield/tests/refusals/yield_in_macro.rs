unyield::generator!(
    fn numbers() -> impl Iterator<Item = u32> {
        println!("{:?}", yield 1);
    }
);

fn main() {
    numbers().next();
}
