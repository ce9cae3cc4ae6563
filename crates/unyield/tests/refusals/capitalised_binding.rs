#![allow(non_snake_case, unused_variables)]

unyield::generator!(
    fn numbers() -> impl Iterator<Item = u32> {
        if let Some(Held) = Some(String::new()) {
            yield 1;
        }
    }
);

fn main() {}
