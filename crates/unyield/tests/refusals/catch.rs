unyield::generator!(
    fn numbers() -> impl Iterator<Item = u32> {
        try {
            yield 1;
        } catch {
        }
    }
);

fn main() {
    numbers().next();
}
