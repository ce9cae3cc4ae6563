//! Mistakes that neither lowering takes.

generator!(async fn is_async() -> impl Iterator<Item = u8> {});
generator!(const fn is_const() -> impl Iterator<Item = u8> {});
generator!(fn no_return_type() {});
generator!(fn no_item() -> impl Clone {});
generator!(#[fallible(always)] fn with_argument() -> impl Iterator<Item = u8> {});
generator!(#[pinned] fn both_lowerings() -> impl Iterator<Item = u8> + Clone {});

generator!(fn misplaced_yields() -> impl Iterator<Item = u8> {
    (1..3).for_each(|n| yield n);
    let _ = async { yield 1 };
    let _ = const { yield 1 };
    fn inner() { yield 1; }
    twice!(yield 1);
    let _answer: u8 = yield 1;
});

generator!(fn not_a_coroutine() -> impl Iterator<Item = Result<u8, u8>> {
    std::future::ready(1).await;
});

generator!(fn out_of_finally() -> impl Iterator<Item = Option<u8>> {
    'all: loop {
        try {} finally {
            yield None;
            None?;
            loop { break 'all; }
            continue;
            return;
        }
    }
});

generator!(fn try_in_closure() -> impl Iterator<Item = u8> {
    let _ = || try {} finally {};
});
generator!(fn no_finally() -> impl Iterator<Item = u8> {
    try { yield 1; }
});
generator!(fn catches() -> impl Iterator<Item = u8> {
    try { yield 1; } catch {}
});

generator!(fn python() -> impl Iterator<Item = u8> {
    yield from others;
});
generator!(fn csharp_return() -> impl Iterator<Item = u8> {
    yield return 1;
});
generator!(fn csharp_break() -> impl Iterator<Item = u8> {
    loop { yield break; }
});
generator!(fn helper() -> impl Iterator<Item = u8> {
    yield_all!(others);
});

generator!(fn missing_name(label: String) -> impl Iterator<Item = usize> {
    yield label.;
});
generator!(fn missing_semicolon(label: String) -> impl Iterator<Item = usize> {
    let length = label.len()
    yield length;
});
generator!(fn missing_block(items: Vec<u8>) -> impl Iterator<Item = u8> {
    for item in items.
    yield 1;
});
generator!(fn missing_path() -> impl Iterator<Item = String> {
    let text = String::
    yield text;
});

/// A function that is refused is still there to be called.
pub fn call() {
    is_async().chain(misplaced_yields()).chain(python()).next();
    missing_name(String::new()).next();
}
