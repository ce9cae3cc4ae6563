//! Everything that the macro infers from names and shapes, for want of types.
//!
//! None of it is trusted. If a local is taken to be borrowed and is really moved, rustc refuses
//! to move it out of its slot. If it is taken to be moved, or to need no drop, `emit::checks`
//! has rustc confirm that.

use proc_macro2::TokenStream;
use quote::ToTokens;
use syn::{Expr, ExprAssign, ExprMethodCall, GenericArgument, Lit, PathArguments, Type};

use crate::names::find_word;
use crate::syntax::macros::{self, Kind};
use crate::syntax::query::{Search, as_name, bare};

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
                    PathArguments::None if is_among(&name.ident.to_string(), SCALARS) => {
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

    pub fn made_of(mut parts: impl Iterator<Item = Self>) -> Self {
        if parts.any(|part| part == Self::Unknown) {
            Self::Unknown
        } else {
            Self::Plain
        }
    }
}

fn is_among(name: &str, names: &str) -> bool {
    names.split_whitespace().any(|known| known == name)
}

fn has_prefix(name: &str, prefixes: &str) -> bool {
    prefixes
        .split_whitespace()
        .any(|prefix| name.starts_with(prefix))
}

/// Whether a method seems to take `self` by value.
pub fn consumes(call: &ExprMethodCall) -> bool {
    const ALWAYS: &str = "
        and and_then array_chunks build chain cloned collect commit copied cycle enumerate err
        filter filter_map finalize finish flat_map flatten fold for_each fuse inspect map map_err
        map_or map_or_else map_while max_by max_by_key min_by min_by_key ok ok_or ok_or_else or
        or_else partition peekable product reduce rev rollback scan skip_while step_by sum
        take_while transpose try_into unzip zip";
    let name = call.method.to_string();
    match (name.as_str(), call.args.len()) {
        ("count" | "max" | "min" | "join", 0) | ("take" | "skip", 1) => true,
        _ => is_among(&name, ALWAYS) || unwraps(call),
    }
}

/// Whether a method is one that consumes a reader, though it only borrows a `String`.
pub fn consumes_reader(call: &ExprMethodCall) -> bool {
    is_among(&call.method.to_string(), "lines bytes") && call.args.is_empty()
}

/// Whether a type, or the path of a function, seems to be that of a reader.
pub fn is_reader(tokens: &TokenStream) -> bool {
    let mut words = "Read BufRead BufReader Cursor File Stdin StdinLock stdin".split(' ');
    words.any(|word| find_word(tokens.clone(), word).is_some())
}

/// Whether a type and its bounds leave no way to call a value but by moving it.
pub fn is_fn_once(tokens: &TokenStream) -> bool {
    let says = |word| find_word(tokens.clone(), word).is_some();
    says("FnOnce") && !says("FnMut") && !says("Fn") && !says("fn")
}

/// Whether a method takes `self` by value on every type that `copy_or_take` accepts.
pub fn unwraps(call: &ExprMethodCall) -> bool {
    let name = call.method.to_string();
    match (name.as_str(), call.args.first().map(bare)) {
        ("expect", Some(Expr::Lit(message))) => matches!(message.lit, Lit::Str(_)),
        _ => has_prefix(&name, "into unwrap ok_or"),
    }
}

/// Whether a method seems to take `&self`.
pub fn only_reads(call: &ExprMethodCall) -> bool {
    const NAMES: &str = "
        borrow bytes char_indices chars chunks clone cmp ends_with first get iter keys last len
        lines parse starts_with values windows";
    let name = call.method.to_string();
    is_among(&name, NAMES)
        || has_prefix(&name, "as_ contains is_ split trim to_")
            && !name.contains("_mut")
            && name != "split_off"
}

/// Whether a method seems to borrow its receiver, shared or mutably.
pub fn borrows(call: &ExprMethodCall) -> bool {
    const PREFIXES: &str = "clear drain extend insert lock next peek pop push remove retain sort";
    let name = call.method.to_string();
    only_reads(call) && !name.starts_with("is_")
        || name == "is_empty"
        || has_prefix(&name, PREFIXES)
}

/// The second `x` of `x = x.with(1).and(2)`, if that may be moved, and nothing leaves halfway.
pub fn rebuilt(assign: &ExprAssign) -> Option<&Expr> {
    let mut call = as_method_call(&assign.right)?;
    while let Some(earlier) = as_method_call(&call.receiver) {
        call = earlier;
    }
    let may_leave = assign.right.can_suspend()
        || assign.right.has(|expr| match expr {
            Expr::Call(call) => macros::opened(call).map(macros::kind) == Some(Kind::Unknown),
            _ => matches!(expr, Expr::Break(_) | Expr::Continue(_)),
        });
    let is_same = as_name(&call.receiver)? == as_name(&assign.left)?;
    (is_same && !borrows(call) && !may_leave).then(|| bare(&call.receiver))
}

fn as_method_call(expr: &Expr) -> Option<&ExprMethodCall> {
    match bare(expr) {
        Expr::MethodCall(call) => Some(call),
        _ => None,
    }
}

/// Whether the result of a method seems to borrow from its receiver.
pub fn lends(call: &ExprMethodCall) -> bool {
    const PREFIXES: &str =
        "as_ bytes char chunks drain first get iter keys last lines split trim values windows";
    has_prefix(&call.method.to_string(), PREFIXES)
}

/// `words`, given `&words` or `words.iter().map(…)`, which borrow it if it is a standard type.
pub fn lender(source: &Expr) -> Option<&Expr> {
    const CURSORS: &str = "bytes char_indices chars chunks drain iter iter_mut keys lines split \
     split_whitespace values values_mut windows";
    const ADAPTERS: &str =
        "chain cloned copied enumerate filter filter_map map rev skip step_by take zip";
    let lender = match bare(source) {
        Expr::Reference(reference) => bare(&reference.expr),
        Expr::MethodCall(call) if is_among(&call.method.to_string(), CURSORS) => {
            bare(&call.receiver)
        }
        Expr::MethodCall(call) if is_among(&call.method.to_string(), ADAPTERS) => {
            return lender(&call.receiver);
        }
        _ => return None,
    };
    matches!(lender, Expr::Path(_)).then_some(lender)
}

/// Whether a method seems to iterate over its receiver mutably.
pub fn iterates_mutably(call: &ExprMethodCall) -> bool {
    is_among(
        &call.method.to_string(),
        "iter_mut values_mut chunks_mut chunks_exact_mut",
    )
}

/// Whether a method seems to return a number.
pub fn counts(call: &ExprMethodCall) -> bool {
    is_among(&call.method.to_string(), "len len_utf8 count") && call.args.is_empty()
}

/// Whether a method seems to leave the type of its result to be inferred from later code.
pub fn is_open_ended(call: &ExprMethodCall) -> bool {
    const NAMES: &str = "collect into parse product sum try_into unzip";
    call.turbofish.is_none() && is_among(&call.method.to_string(), NAMES)
}

/// Whether a path is in the style of a tuple struct or a variant: `Some`, and not `new` or `MAX`.
pub fn is_constructor(expr: &Expr) -> bool {
    let Expr::Path(path) = bare(expr) else {
        return false;
    };
    let name = path.path.segments.last().map(|last| last.ident.to_string());
    name.is_some_and(|name| {
        name.starts_with(char::is_uppercase)
            && (name.len() == 1 || name.contains(char::is_lowercase))
    })
}

/// Whether a function seems to keep the references that it is given: `Parser::new` or `Words`.
pub fn builds_view(function: &Expr) -> bool {
    let Expr::Path(path) = function else {
        return false;
    };
    let mut names = path
        .path
        .segments
        .iter()
        .rev()
        .map(|segment| segment.ident.to_string());
    match (names.next(), names.next()) {
        (Some(name), Some(owner)) if name == "new" => !is_among(&owner, "Command Regex"),
        _ => is_constructor(function),
    }
}

/// Whether an expression seems to make something that is shared by cloning it.
pub fn makes_handle(expr: &Expr) -> bool {
    let tokens = expr.to_token_stream();
    ["Rc", "Arc", "channel", "clone", "default"]
        .iter()
        .any(|word| find_word(tokens.clone(), word).is_some())
}

pub fn never_returns(expr: &Expr) -> bool {
    let Expr::Call(call) = bare(expr) else {
        return false;
    };
    match &*call.func {
        Expr::Macro(function) => macros::kind(&function.mac) == Kind::Panic,
        Expr::Path(function) => {
            let mut path = function
                .path
                .segments
                .iter()
                .rev()
                .map(|segment| &segment.ident);
            path.next()
                .is_some_and(|name| name == "exit" || name == "abort")
                && path.next().is_some_and(|module| module == "process")
        }
        _ => false,
    }
}
