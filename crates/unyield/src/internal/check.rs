//! Has rustc confirm what the macro guessed about moves.
//!
//! These are called only under `if false`. The assertions are evaluated when the code is
//! generated, so they fail `cargo build` and not `cargo check`.

use core::marker::PhantomData;
use core::mem::needs_drop;

use super::ladder::ladder;

pub struct TypeOf<T>(PhantomData<fn() -> T>);

pub fn type_of<T>(_: &T) -> TypeOf<T> {
    TypeOf(PhantomData)
}

/// Another value of the same type, for a check to move.
pub fn conjure<T>(_: &T) -> T {
    unreachable!("checks never run")
}

/// The guess: a call takes a local by value. If so, a closure that makes the call owns the local.
pub fn consumed<Local, T, Closure: FnOnce() -> T>(_: TypeOf<Local>, _: Closure) -> TypeOf<T> {
    const {
        assert!(
            !needs_drop::<Local>() || needs_drop::<Closure>(),
            "`generator!` took this call to consume its receiver, but it only borrows it: \
             write `(&x).method()` or `(&mut x).method()`"
        );
    }
    unchecked()
}

#[inline]
pub fn unchecked<T>() -> TypeOf<T> {
    TypeOf(PhantomData)
}

/// Ties the call in a check to the real one, so that `collect` and the like can be inferred.
#[inline(always)]
pub fn checked<T>(_: TypeOf<T>, value: T) -> T {
    value
}

/// The same guess, about a method such as `map` or `unwrap_or`, which these types take by value.
pub fn receiver<Local>(_: &Local) -> IfIterator<Local> {
    IfIterator(PhantomData)
}

ladder!(IfIterator, IfStandard, IfOther);

impl<Local: Iterator> IfIterator<Local> {
    pub fn is_consumed(&self) {}
}

impl<T> IfStandard<Option<T>> {
    pub fn is_consumed(&self) {}
}

impl<T, E> IfStandard<Result<T, E>> {
    pub fn is_consumed(&self) {}
}

impl<T, const N: usize> IfStandard<[T; N]> {
    pub fn is_consumed(&self) {}
}

impl<Local> IfOther<Local> {
    pub fn is_consumed(&self) {
        const {
            assert!(
                !needs_drop::<Local>(),
                "`generator!` cannot tell whether this call consumes its receiver: write \
                 `{{ x }}.method(…)` if it does, and `(&x).method(…)` or `(&mut x).method(…)` if not"
            );
        }
    }
}

/// The guess: a local has no destructor, so the machine need not keep it.
pub fn needs_no_drop<Local>(_: &Local) {
    const {
        assert!(
            !needs_drop::<Local>(),
            "`generator!` cannot tell when to drop this: move it whole, or `drop` it yourself"
        );
    }
}

/// The guess: this part of a local, which a pattern passes over, has no destructor.
pub fn leftover<Local, Part: ?Sized>(_: &Local, _: &Part) {
    const {
        assert!(
            !needs_drop::<Local>() || !needs_drop::<Part>(),
            "this pattern leaves part of a local behind, and `generator!` cannot save half a \
             value: give the part a name, such as `_rest`, or match on a reference"
        );
    }
}

/// The guess: a pattern takes this part of a local to pieces, which it cannot if the part is `Drop`.
pub fn destructor<Part>(_: &Part) -> IfDrop<Part> {
    IfDrop(PhantomData)
}

ladder!(IfDrop, Otherwise);

#[allow(
    drop_bounds,
    reason = "the question is whether the type has its own `drop`"
)]
impl<Part: Drop> IfDrop<Part> {
    pub fn is_absent<Local>(&self, _: &Local) {
        const {
            assert!(
                !needs_drop::<Local>(),
                "`generator!` took this pattern to move a local, but its type implements `Drop`: \
                 match on a reference"
            );
        }
    }
}

impl<Part> Otherwise<Part> {
    pub fn is_absent<Local>(&self, _: &Local) {}
}
