unyield::generator!(
    fn numbers() -> impl Iterator<Item = u32> {
        match 1 {
            _ if { yield 1; true } => {}
            _ => {}
        }
    }
);

fn main() {}
