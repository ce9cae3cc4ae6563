//! Finds the *plain* locals: those whose syntax shows that they have no destructor.
//!
//! A plain local can be left behind as soon as it is dead. All this rests on the rules of the
//! language, but for the names of the primitive types, which the proofs have rustc confirm.

use syn::{Expr, Type};

use crate::body::{Body, Local, Node, bare, declarations};
use crate::syntax::{as_variable, ungrouped, written_type};

const PRIMITIVES: [&str; 16] = [
    "bool", "char", "f32", "f64", "i8", "i16", "i32", "i64", "i128", "isize", "u8", "u16", "u32",
    "u64", "u128", "usize",
];

#[derive(Clone, Copy, PartialEq)]
pub enum Shape {
    Unknown,
    /// A reference, a range that is being iterated, or the like.
    Plain,
    /// A number, a `bool`, a `char`, a `&str` or a `&[T]`. It is plain, and also `Copy`.
    Scalar,
}

/// The shape of each local.
pub fn shapes(body: &Body) -> Vec<Shape> {
    let written = |local: &Local| local.written_type().map_or(Shape::Unknown, shape_of_type);
    let mut shapes: Vec<Shape> = body.locals.iter().map(written).collect();
    for (each, iterator) in body.suspending_loops() {
        if let Expr::Range(_) = bare(&each.expr) {
            shapes[iterator] = Shape::Plain;
            // Only numbers and the like are its items: `Step` cannot be implemented on stable Rust.
            if as_variable(&each.pat).is_some() {
                shapes[body.bound(each.body.id())[0]] = Shape::Scalar;
            }
        }
    }
    for (id, declaration) in declarations(&body.root) {
        // With a written type, the value may be coerced to something else.
        if let (Some(init), None) = (&declaration.init, written_type(&declaration.pat)) {
            let shape = match shape_of_value(body, &init.expr, &shapes) {
                Shape::Scalar if as_variable(&declaration.pat).is_none() => Shape::Plain,
                shape => shape,
            };
            // What a pattern takes from behind a reference is a reference or a copy.
            for &local in body.bound(id) {
                shapes[local] = shape;
            }
        }
    }
    shapes
}

pub fn is_primitive(ty: &Type) -> bool {
    let is_listed = |path: &syn::Path| PRIMITIVES.iter().any(|name| path.is_ident(name));
    matches!(ungrouped(ty), Type::Path(ty) if ty.qself.is_none() && is_listed(&ty.path))
}

fn shape_of_type(ty: &Type) -> Shape {
    match ungrouped(ty) {
        Type::Reference(shared) if shared.mutability.is_none() => match &*shared.elem {
            Type::Slice(_) => Shape::Scalar,
            Type::Path(text) if text.path.is_ident("str") => Shape::Scalar,
            _ => Shape::Plain,
        },
        Type::Reference(_) | Type::Ptr(_) | Type::FnPtr(_) => Shape::Plain,
        _ if is_primitive(ty) => Shape::Scalar,
        _ => Shape::Unknown,
    }
}

fn shape_of_value(body: &Body, value: &Expr, shapes: &[Shape]) -> Shape {
    let is_plain = |part| shape_of_value(body, part, shapes) != Shape::Unknown;
    let of_local = body.local(value).map(|local| shapes[local]);
    match bare(value) {
        Expr::Lit(_) => Shape::Scalar,
        Expr::Unary(sign) if matches!(bare(&sign.expr), Expr::Lit(_)) => Shape::Scalar,
        Expr::Reference(_) | Expr::RawAddr(_) => Shape::Plain,
        Expr::Tuple(tuple) if tuple.elems.iter().all(is_plain) => Shape::Plain,
        _ => of_local.unwrap_or(Shape::Unknown),
    }
}
