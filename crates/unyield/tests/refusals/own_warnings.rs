#![deny(warnings)]

unyield::generator!(
    fn numbers(ignored: u8) -> impl Iterator<Item = u32> {
        let unused = 1;
        let mut fixed = String::new();
        yield 1;
        yield fixed.len() as u32;
    }
);

// The macro has to use this call as an expression, which is no fault of the user's.
macro_rules! bump {
    ($count:ident) => {
        $count += 1;
    };
}

unyield::generator!(
    fn bumped(mut count: u32) -> impl Iterator<Item = u32> {
        bump!(count);
        yield count;
    }
);

fn main() {
    bumped(0).next();
    numbers(0).next();
}
