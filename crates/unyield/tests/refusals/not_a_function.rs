unyield::generator!(
    struct Numbers;
);

fn main() {}
