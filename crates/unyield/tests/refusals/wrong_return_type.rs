unyield::generator!(
    fn numbers() -> Vec<u32> {
        yield 1;
    }
);

fn main() {
    numbers().pop();
}
