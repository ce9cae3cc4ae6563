#![deny(warnings)]

unyield::generator!(
    fn numbers(ignored: u8) -> impl Iterator<Item = u32> {
        let unused = 1;
        let mut fixed = String::new();
        yield 1;
        yield fixed.len() as u32;
    }
);

fn main() {
    numbers(0).next();
}
