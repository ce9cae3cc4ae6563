unyield::generator!(
    fn numbers() {
        yield 1;
    }
);

fn main() {}
