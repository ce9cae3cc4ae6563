macro_rules! hide {
    ($label:lifetime, $parameter:ident) => {
        unyield::generator!(
            fn label() -> impl Iterator<Item = u32> {
                'rows: for row in 0..2 {
                    $label: for _ in 0..2 {
                        yield row;
                        continue 'rows;
                    }
                }
            }

            fn closure(text: String) -> impl Iterator<Item = usize> {
                let eat = |$parameter: u8| drop(text);
                eat(0);
                yield 1;
            }
        );
    };
}

hide!('rows, text);

fn main() {}
