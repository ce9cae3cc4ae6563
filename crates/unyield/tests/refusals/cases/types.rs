//! Mistakes that only rustc can find, under either lowering.

generator!(fn wrong_item() -> impl Iterator<Item = u8> {
    yield "one";
});
generator!(fn not_an_iterator() -> Vec<u8> {
    yield 1;
});
generator!(fn returns_a_value(value: u8) -> impl Iterator<Item = u8> {
    return value;
});
generator!(fn returns_a_number() -> impl Iterator<Item = u8> {
    return 1;
});
generator!(fn returns_an_error() -> impl Iterator<Item = Result<u8, u8>> {
    return Err(1_u8);
});
generator!(fn plain_item() -> impl Iterator<Item = u8> {
    "1".parse::<u8>()?;
});
generator!(fn plain_operand() -> impl Iterator<Item = Option<u8>> {
    true?;
});
generator!(#[fallible] fn cannot_fail() -> impl Iterator<Item = u8> {
    yield 1;
});
generator!(fn use_after_move(text: String) -> impl Iterator<Item = usize> {
    yield 0;
    drop(text);
    yield text.len();
});

#[deny(warnings)]
pub mod own_warnings {
    generator!(pub fn careless(ignored: u8) -> impl Iterator<Item = usize> {
        let unused = 1;
        let mut fixed = String::new();
        yield 1;
        yield fixed.len();
    });
}
