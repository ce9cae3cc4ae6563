//! Each of these would drop a `Guard` early, if the macro's guess went unchecked.
//! Needs: cargo add unyield --path <checkout>/crates/unyield

#[derive(Clone)]
struct Guard(u32);

impl Drop for Guard {
    fn drop(&mut self) {}
}

impl Guard {
    fn finish(&self) {}
    fn take(&self, _: u32) {}
    fn len(&self) -> Guard {
        Guard(0)
    }
}

unyield::generator!(
    // ANCHOR: finish
    fn name_suggests_a_move(guard: Guard) -> impl Iterator<Item = u32> {
        guard.finish();
        yield 1;
    }
    // ANCHOR_END: finish

    fn name_is_that_of_an_adapter(guard: Guard) -> impl Iterator<Item = u32> {
        guard.take(1);
        yield 1;
    }

    fn name_suggests_a_number(guard: &Guard) -> impl Iterator<Item = u32> {
        let _length = guard.len();
        yield 1;
    }

    fn pattern_leaves_a_part(pair: (Guard, Guard)) -> impl Iterator<Item = u32> {
        let (_first, _) = pair;
        yield 1;
    }

    fn pattern_only_copies(guard: Guard) -> impl Iterator<Item = u32> {
        let Guard(number) = guard;
        yield number;
    }

    fn closure_takes_a_part(pair: (Guard, u32)) -> impl Iterator<Item = u32> {
        yield (move || pair.1)();
    }

    fn iterator_owns_a_value(list: Vec<u32>, guard: Guard) -> impl Iterator<Item = u32> {
        let _idle = list.iter().zip(Some(guard));
        yield 1;
    }
);

fn main() {
    name_suggests_a_move(Guard(0)).next();
    name_is_that_of_an_adapter(Guard(0)).next();
    name_suggests_a_number(&Guard(0)).next();
    pattern_leaves_a_part((Guard(0), Guard(0))).next();
    pattern_only_copies(Guard(0)).next();
    closure_takes_a_part((Guard(0), 0)).next();
    iterator_owns_a_value(Vec::new(), Guard(0)).next();
}
