unyield::generator!(
    fn numbers() -> impl Iterator<Item = u32> {
        if let Some(n) = Some(1) && { yield n; true } {}
    }
);

fn main() {}
