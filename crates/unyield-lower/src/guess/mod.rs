//! Stage 4: everything that the macro infers from names and shapes, for want of types.
//!
//! What the machine's meaning depends on is a [`Guess`]. Only this module can make one, and never
//! without the [`Proof`] by which rustc refuses it if it is wrong. The rest are hints, which choose
//! between two ways of writing code that mean the same if both compile.

mod describe;
pub mod methods;

use proc_macro2::TokenStream;
use quote::ToTokens;
use syn::{GenericArgument, PathArguments, Type};

use self::methods::*;
use crate::ir::{Body, Expr, Kind, LocalId};
use crate::names::find_word;
use crate::syntax::macros;

pub use describe::{Description, describe};

#[derive(Clone, Copy, PartialEq)]
pub struct Guess<Claim> {
    claim: Claim,
    proof: Proof,
}

impl<Claim: Copy> Guess<Claim> {
    const fn new(claim: Claim, proof: Proof) -> Self {
        Self { claim, proof }
    }

    pub fn claim(self) -> Claim {
        self.claim
    }

    pub fn proof(self) -> Proof {
        self.proof
    }
}

/// How a guess is confirmed. `emit::checks` writes each of these.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Proof {
    /// The syntax leaves no doubt.
    Evident,
    /// The code that is written for it does not pass the borrow checker otherwise.
    BorrowChecker,
    /// A closure that repeats the call does not own the local.
    CallBorrows,
    /// A closure that repeats the call owns the local.
    CallConsumes,
    /// The local is of one of these standard kinds, on which the method takes `self`.
    StandardOwner(u32),
    NoDestructor,
    /// The same, where a type is written, since a name such as `u8` can be given to any type.
    NamedType,
    /// No part that the pattern passes over has a destructor.
    NothingLeft,
    /// The function's type is `!`.
    FunctionDiverges,
    /// The macro's value coerces to an empty type.
    MacroDiverges,
}

/// What an expression does with a local.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Usage {
    Borrow,
    /// Borrows one field.
    BorrowPart,
    /// Borrows through it for longer than a slot can lend, which is possible if it is a `&mut`.
    Lend,
    /// `..x` in a struct, which moves all that matters if the other fields are `Copy`.
    Update,
    /// Moves it, or copies it. Either way, if this is its last use, no destructor is left to run.
    Move,
    /// The same, inside a closure that is not `move`.
    Capture,
    /// Calls a method that takes it by value.
    Consume,
    /// Needs it for longer than a slot can lend it, so it had better have no destructor.
    Spend,
    /// Matches it against a pattern that binds by value.
    TakeApart {
        is_guarded: bool,
    },
    /// May move it or borrow it.
    Unclear,
    /// The same, in `x = x.method()`, where it has a new value before the machine can stop.
    Rebuild,
}

pub type Use = Guess<Usage>;

impl Use {
    pub const BORROW: Self = Self::new(Usage::Borrow, Proof::BorrowChecker);
    pub const BORROW_PART: Self = Self::new(Usage::BorrowPart, Proof::BorrowChecker);
    pub const LEND: Self = Self::new(Usage::Lend, Proof::BorrowChecker);
    pub const UPDATE: Self = Self::new(Usage::Update, Proof::BorrowChecker);
    pub const UNCLEAR: Self = Self::new(Usage::Unclear, Proof::BorrowChecker);
    pub const REBUILD: Self = Self::new(Usage::Rebuild, Proof::BorrowChecker);
    pub const MOVE: Self = Self::new(Usage::Move, Proof::Evident);
    pub const CAPTURE: Self = Self::new(Usage::Capture, Proof::Evident);
    pub const SPEND: Self = Self::new(Usage::Spend, Proof::NoDestructor);

    pub fn take_apart(is_guarded: bool) -> Self {
        Self::new(Usage::TakeApart { is_guarded }, Proof::NothingLeft)
    }

    /// What `call`, of a method or of a closure, does to its first operand.
    pub fn of_callee(call: &Expr, callee: &Description) -> Self {
        let consumes = match call.method() {
            Some(_) => is(call, CONSUMES) || callee.is_reader && is(call, DRAINS_READER),
            None if callee.is_fn_once => return Self::MOVE,
            None => callee.may_be_called_once,
        };
        match () {
            _ if consumes => Self::consumed_by(call),
            _ if is(call, BORROWS) => Self::BORROW,
            _ if is_repeatable(call) => Self::new(Usage::Unclear, Proof::CallBorrows),
            _ => Self::UNCLEAR,
        }
    }

    pub fn consumed_by(call: &Expr) -> Self {
        match is_repeatable(call) {
            true => Self::new(Usage::Consume, Proof::CallConsumes),
            false => Self::standard_owner(call),
        }
    }

    pub fn standard_owner(call: &Expr) -> Self {
        let proof = match call.method() {
            Some((method, _)) => Proof::StandardOwner(Traits::of(method).owners()),
            None => Proof::NoDestructor,
        };
        Self::new(Usage::Consume, proof)
    }
}

/// Whether a proof can repeat the arguments of a call, and get the same types.
pub fn is_repeatable(call: &Expr) -> bool {
    const LARGEST: usize = 24;
    let mut parts = Vec::new();
    for argument in &call.bare().children()[1..] {
        argument.each(&mut |part| parts.push(part));
    }
    parts.len() <= LARGEST && !parts.iter().any(|part| part.is_unique())
}

/// Whether `call` is of a method whose name suggests one of these traits.
pub fn is(call: &Expr, traits: u32) -> bool {
    let (Some((method, _)), Some((_, operands))) = (call.method(), call.op()) else {
        return false;
    };
    let first = operands.get(1).and_then(Expr::op).map(|(syntax, _)| syntax);
    Traits::with_argument(method, first).has(traits)
}

/// That control never comes back from `expr`.
pub fn diverges(expr: &Expr, is_fallible: bool) -> Option<Guess<()>> {
    if let Kind::Macro(call) = &expr.kind {
        let bails = is_fallible && macros::name(&call.call) == "bail";
        let guess = Guess::new((), Proof::MacroDiverges);
        return (call.kind == macros::Kind::Panic || bails).then_some(guess);
    }
    let Kind::Op(syntax, operands) = &expr.kind else {
        return None;
    };
    let path = operands.first()?.path()?.segments.iter().rev();
    let path: Vec<String> = path.take(2).map(|it| it.ident.to_string()).collect();
    let name = match (&**syntax, operands.len() - 1) {
        (syn::Expr::Call(_), 0) => "abort",
        (syn::Expr::Call(_), 1) => "exit",
        _ => return None,
    };
    (path == [name, "process"]).then_some(Guess::new((), Proof::FunctionDiverges))
}

/// What is known about the type of a value.
#[derive(Clone, Copy, PartialEq)]
pub enum Shape {
    /// A number, a `bool` or a `char`.
    Scalar,
    /// Something else that is small and has no destructor, such as a reference.
    Plain,
    /// A range that is being iterated, so its items are scalars.
    Counter,
    Unknown,
}

impl Shape {
    pub fn of_type(ty: &Type) -> Self {
        const SCALARS: &str =
            "bool char f32 f64 i8 i16 i32 i64 i128 isize u8 u16 u32 u64 u128 usize";
        match ty {
            Type::Reference(_) | Type::Ptr(_) | Type::FnPtr(_) => Self::Plain,
            Type::Group(inner) => Self::of_type(&inner.elem),
            Type::Paren(inner) => Self::of_type(&inner.elem),
            Type::Tuple(tuple) => Self::made_of(tuple.elems.iter().map(Self::of_type)),
            Type::Path(path) if path.qself.is_none() && path.path.segments.len() == 1 => {
                let name = &path.path.segments[0];
                match &name.arguments {
                    PathArguments::None if SCALARS.split(' ').any(|it| name.ident == it) => {
                        Self::Scalar
                    }
                    PathArguments::AngleBracketed(generics) if name.ident == "Option" => {
                        Self::made_of(generics.args.iter().map(|argument| match argument {
                            GenericArgument::Type(ty) => Self::of_type(ty),
                            _ => Self::Unknown,
                        }))
                    }
                    _ => Self::Unknown,
                }
            }
            _ => Self::Unknown,
        }
    }

    fn made_of(mut parts: impl Iterator<Item = Self>) -> Self {
        match parts.any(|part| part == Self::Unknown) {
            true => Self::Unknown,
            false => Self::Plain,
        }
    }
}

/// The second `x` of `x = x.with(1).and(2)`, if that may be moved, and nothing leaves halfway.
pub fn rebuilt<'a>(place: &Expr, value: &'a Expr) -> Option<&'a Expr> {
    let (mut call, mut old) = (value, value.method()?.1);
    while let Some((_, receiver)) = old.method() {
        (call, old) = (old, receiver);
    }
    let may_leave = value.can_suspend()
        || value.has(&|part| matches!(part.kind, Kind::Jump(_)) || part.unknown_macro().is_some());
    (old.local()? == place.local()? && !is(call, BORROWS) && !may_leave).then(|| old.bare())
}

/// `words`, given `&words` or `words.iter().map(…)`, which borrow it if it is a standard type.
pub fn lender(value: &Expr) -> Option<&Expr> {
    let lent = match (value.borrowed(), value.method()) {
        (Some((place, _)), _) => match place.op() {
            Some((syn::Expr::Index(_), [whole, _])) => whole,
            _ => place,
        },
        (_, Some((_, receiver))) if is(value, VIEWS) => receiver,
        (_, Some((_, receiver))) if is(value, ADAPTS) => return lender(receiver),
        _ => return None,
    };
    lent.local().map(|_| lent.bare())
}

/// A loop that yields cannot run over a borrow of a local. So in `x.iter_mut()`, `x` must be a
/// reference, and `x.lines()` must be the kind that consumes `x`.
pub fn source_of_loop(source: &Expr) -> Option<(&Expr, Use)> {
    let Some((method, receiver)) = source.method() else {
        return yielded(source).or_else(|| {
            let (place, _) = source.borrowed()?;
            lent_through(place).filter(|_| place.is_projection())
        });
    };
    match () {
        _ if is(source, EDITS) => Some((receiver.place_root(), Use::SPEND)),
        _ if is(source, DRAINS_READER) => Some((receiver.bare(), Use::consumed_by(source))),
        _ if method.method == "collect" => None,
        _ if is(source, VIEWS) && receiver.place_root().local().is_some() => lent_through(receiver),
        _ => source_of_loop(receiver),
    }
}

fn lent_through(place: &Expr) -> Option<(&Expr, Use)> {
    let is_dereferenced = |part: &Expr| matches!(part.op(), Some((syn::Expr::Unary(_), _)));
    (!place.has(&is_dereferenced)).then(|| (place.place_root(), Use::LEND))
}

/// In `yield &mut x.field`, `x` must be a reference.
pub fn yielded(item: &Expr) -> Option<(&Expr, Use)> {
    let (place, is_mutable) = item.borrowed()?;
    is_mutable.then(|| (place.place_root(), Use::SPEND))
}

/// The locals that the value of `expr` may go on borrowing.
pub fn lenders(expr: &Expr) -> Vec<LocalId> {
    let mut lenders = Vec::new();
    expr.each(
        &mut |part| match (&part.kind, part.borrowed(), part.method()) {
            (Kind::Closure(_, false, body), ..) => lenders.extend(body.locals()),
            (_, Some((place, _)), _) => lenders.extend(place.place_root().local()),
            (.., Some((_, place))) if is(part, LENDS) => lenders.extend(place.place_root().local()),
            _ => {}
        },
    );
    lenders
}

/// Whether a path is in the style of a tuple struct or a variant: `Some`, and not `new` or `MAX`.
pub fn is_constructor(expr: &Expr) -> bool {
    let name = expr.path().and_then(|path| path.segments.last());
    name.map(|it| it.ident.to_string()).is_some_and(|name| {
        name.starts_with(char::is_uppercase)
            && (name.len() == 1 || name.contains(char::is_lowercase))
    })
}

/// Whether a macro seems to return an error from its caller.
pub fn may_fail(expr: &Expr) -> bool {
    (expr.unknown_macro()).is_some_and(|it| ["bail", "ensure"].contains(&&*macros::name(&it.call)))
}

fn says(tokens: &impl ToTokens, words: &str) -> bool {
    let tokens: TokenStream = tokens.to_token_stream();
    (words.split(' ')).any(|word| find_word(tokens.clone(), word).is_some())
}

/// Whether a number never changes, and can be used from a slot. What only looks like a number may
/// not be `Copy`, and then a method or a field could move it.
pub fn is_fixed(body: &Body, described: &[Description], local: LocalId) -> bool {
    let is_reached_into = |expr: &Expr| {
        (expr.method().is_some() || expr.is_projection())
            && expr.bare().children()[0].local() == Some(local)
    };
    !body.table.locals[local].is_mutable
        && (described[local].shape.proof == Proof::Evident || !body.block.has(&is_reached_into))
}
