//! What one arm of a machine must learn from another.

use crate::log::{all, pull};

#[test]
fn a_let_has_one_type_in_every_branch() {
    generator!(
        fn shifted(is_first: bool) -> impl Iterator<Item = i32> {
            let number: u8 = if is_first {
                yield 1;
                200
            } else {
                5
            };
            yield i32::from(number << 1);
        }
    );
    assert_eq!(all(shifted(true)), [1, 144]);
}

#[test]
fn a_format_string_may_have_any_fill() {
    generator!(
        fn padded() -> impl Iterator<Item = String> {
            let width = "abc".len();
            yield String::new();
            yield format!("{:}>width$}", 1);
        }
    );
    assert_eq!(all(padded()), ["", "}}1"]);
}

#[test]
fn a_type_with_a_hole_is_inferred_from_every_arm() {
    generator!(
        fn widths() -> impl Iterator<Item = usize> {
            let mut numbers: &[_] = &[1, 2];
            yield size_of_val(numbers);
            numbers = &[1_u8];
            yield numbers.len();
        }
    );
    assert_eq!(all(widths()), [2, 1]);
}

#[test]
fn a_value_that_mentions_its_target_still_gets_its_type() {
    fn noted<'a, T: ?Sized>(value: &'a T, _: &str) -> &'a T {
        crate::log::note(size_of::<&T>() / size_of::<usize>());
        value
    }
    static EMPTY: String = String::new();
    generator!(
        fn assigned(text: &str) -> impl Iterator<Item = usize> {
            let mut rest = text.trim();
            yield rest.len();
            rest = noted(&EMPTY, rest);
            yield rest.len();
        }
    );
    assert_eq!(pull(2, assigned("")), "0 2 0 |");
}

#[test]
fn a_number_keeps_its_own_methods_and_those_of_traits() {
    generator!(
        fn methods(byte: u8, ratio: f64) -> impl Iterator<Item = String> {
            let undecided = 2;
            yield undecided.max(3).to_string();
            yield byte.is_ascii_digit().to_string();
            yield ratio.total_cmp(&ratio.sqrt()).is_gt().to_string();
        }
    );
    assert_eq!(all(methods(b'x', 4.0)), ["3", "false", "true"]);
}

#[test]
fn the_branch_beside_a_yield_is_a_unit() {
    fn unit_only<T: 'static>() -> Result<T, u8> {
        let unit: Box<dyn std::any::Any> = Box::new(());
        unit.downcast().map(|value| *value).map_err(|_| 7)
    }
    generator!(
        #[fallible]
        fn beside(is_first: bool) -> impl Iterator<Item = Result<u8, u8>> {
            match is_first {
                true => yield Ok(0),
                false => unit_only()?,
            }
            for round in 1..3 {
                yield Ok(round);
                if is_first { yield Ok(0) } else { unit_only()? }
            }
        }
    );
    assert_eq!(all(beside(false)), [Ok(1), Ok(2)]);
}

#[test]
fn an_impl_is_chosen_with_what_rustc_knows_at_that_line() {
    trait Make<Key, Made> {
        fn make(&self, _: &Key) -> Made;
    }
    impl<T, Key> Make<Key, &'static [u8]> for T {
        fn make(&self, _: &Key) -> &'static [u8] {
            &[]
        }
    }
    impl<Key> Make<Key, &'static [u8; 2]> for char {
        fn make(&self, _: &Key) -> &'static [u8; 2] {
            &[7, 7]
        }
    }
    impl<Key> Make<Key, ()> for char {
        fn make(&self, _: &Key) {}
    }
    // If it knew the key, rustc would go by the one bound that fits, and then coerce.
    generator!(
        fn made<T>(maker: T) -> impl Iterator<Item = usize>
        where
            T: Make<u8, &'static [u8; 2]> + Make<u16, ()>,
        {
            let key = 0;
            yield <[u8]>::len(maker.make(&key));
            let _: u8 = key;
            yield <[u8]>::len(maker.make(&key));
        }
    );
    assert_eq!(all(made('a')), [0, 2]);
}

#[test]
fn a_counter_needs_no_type_wherever_it_only_counts() {
    generator!(
        fn counted(text: &str) -> impl Iterator<Item = u8> {
            let mut count = 0;
            try {
                for byte in text.bytes() {
                    yield byte;
                    count += 1;
                }
                yield count;
            } finally {
                crate::log::note(format!("{count}"));
            }
        }
    );
    assert_eq!(pull(3, counted("a")), "97 1 1 end |");
}

#[test]
fn branches_are_coerced_to_a_written_type() {
    generator!(
        fn lengths(choice: u8) -> impl Iterator<Item = usize> {
            let numbers: Box<[i32]> = match choice {
                0 => Box::new([1, 2]),
                1 => {
                    yield 9;
                    Box::default()
                }
                _ => Box::new([3]),
            };
            yield numbers.len();
        }
    );
    assert_eq!(
        [0, 1, 2].map(|choice| all(lengths(choice))),
        [vec![2], vec![9, 0], vec![1]]
    );
}

#[test]
fn an_undecided_number_finds_a_traits_method_before_its_own() {
    trait Power: Sized {
        fn pow(self, _: u32) -> i32 {
            -1
        }
    }
    impl Power for i32 {}
    generator!(
        fn powers() -> impl Iterator<Item = i32> {
            let base = 2;
            yield base.pow(3);
            yield base;
            yield base.pow(3);
        }
    );
    assert_eq!(all(powers()), [-1, 2, 8]);
}

#[test]
fn branches_are_coerced_to_each_other() {
    generator!(
        fn length(choice: u8) -> impl Iterator<Item = usize> {
            let mut all = Vec::new();
            yield 0;
            all.push(match choice {
                0 => Box::new([1, 2]),
                1 => Box::default(),
                _ => Box::<[u8]>::from([]),
            });
            yield all[0].len();
        }
    );
    assert_eq!(all(length(1)), [0, 2]);
}

#[test]
fn a_cast_may_learn_its_type_from_a_later_line() {
    generator!(
        fn narrowed() -> impl Iterator<Item = u8> {
            let narrow = 300 as _;
            yield 0;
            yield narrow;
        }
    );
    assert_eq!(all(narrowed()), [0, 44]);
}

#[test]
fn the_body_and_a_finally_are_expected_to_be_units() {
    fn noted<T: Default>() -> T {
        crate::log::note(std::any::type_name::<T>());
        T::default()
    }
    generator!(
        fn ends() -> impl Iterator<Item = u8> {
            try {
                yield 1;
            } finally {
                noted()
            }
            noted()
        }
    );
    assert_eq!(pull(2, ends()), "1 () () end |");
}

#[test]
fn a_slot_lets_no_where_clause_decide_a_type() {
    trait Counted: Sized {
        fn count_ones(self) -> u32 {
            99
        }
    }
    impl Counted for u8 {}
    generator!(
        fn counts() -> impl Iterator<Item = u32>
        where
            for<'a> &'a [u8]: Default + Copy,
        {
            let bytes = [1, 2].as_slice();
            let ones = bytes[0].count_ones();
            let _: u8 = bytes[0];
            yield ones;
            yield bytes[0].count_ones();
        }
    );
    assert_eq!(all(counts()), [99, 1]);
}
