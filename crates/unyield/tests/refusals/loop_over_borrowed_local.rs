unyield::generator!(
    fn numbers() -> impl Iterator<Item = u32> {
        let all = vec![1, 2];
        for n in &all {
            yield *n;
        }
    }
);

fn main() {}
