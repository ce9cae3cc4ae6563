struct Letter;

impl Letter {
    fn post(self) {}
}

unyield::generator!(
    fn numbers() -> impl Iterator<Item = u32> {
        let letter = Letter;
        yield 0;
        letter.post();
        yield 1;
    }
);

fn main() {}
