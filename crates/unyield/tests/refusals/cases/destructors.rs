//! What the heapless lowering has rustc refuse when it generates code.

const NAME: String = String::new();

fn pair() -> (u8, String) {
    (1, String::new())
}

generator!(fn in_operand() -> impl Iterator<Item = usize> {
    yield String::from("operand").len();
});
generator!(fn in_head() -> impl Iterator<Item = usize> {
    for index in 0..String::from("head").len() { yield index; }
});
generator!(fn extended() -> impl Iterator<Item = usize> {
    let _name = &NAME;
    yield 1;
});
generator!(fn left_behind() -> impl Iterator<Item = usize> {
    if let (1, _) = pair() { yield 1; }
});
generator!(fn left_of_item() -> impl Iterator<Item = usize> {
    for (_number, _) in [pair()] { yield 1; }
});
generator!(fn too_large() -> impl Iterator<Item = usize> {
    let table = [1_u8; 65_537];
    yield 0;
    yield table.len();
});

#[derive(PartialEq)]
enum Text { Blank {}, Owned(Option<String>) }
use Text::Blank;
const Blank: Text = Text::Owned(None);

generator!(fn constant_named_as_a_variant() -> impl Iterator<Item = usize> {
    if let Blank = Text::Owned(None) { yield 1; }
});

trait Guarded { type Guard: Default; }
impl Guarded for &str { type Guard = String; }
impl Guarded for &&str { type Guard = (); }

fn hold<T: Guarded>(value: T, _: &T::Guard) -> T { value }

generator!(fn type_that_is_expected() -> impl Iterator<Item = usize> {
    yield <&str>::clone(&hold(&"ab", &Default::default())).len();
});

fn leak<T>(value: T, _: u8) -> &'static T { Box::leak(Box::new(value)) }

generator!(fn expected_in_a_try_and_a_list() -> impl Iterator<Item = Option<u8>> {
    let _texts: &[&str] = try { leak([hold(&"ab", &Default::default()), "c"], Some(1)?) } finally {};
});

pub fn count() -> usize {
    let temporaries = in_operand().chain(in_head()).chain(extended());
    let temporaries = temporaries.chain(constant_named_as_a_variant()).chain(type_that_is_expected());
    temporaries.chain(left_behind()).chain(left_of_item()).count() + too_large().count() + expected_in_a_try_and_a_list().count()
}
