//! Questions about expressions.

use proc_macro2::Ident;
use syn::{BinOp, Expr, ExprPath, Lifetime};

/// `x`, or `x::<>`, which means the same.
pub fn as_name(expr: &Expr) -> Option<&Ident> {
    let Expr::Path(ExprPath { qself, path, .. }) = expr else {
        return None;
    };
    let first = &path.segments[0];
    let is_alone = qself.is_none() && path.leading_colon.is_none() && path.segments.len() == 1;
    (is_alone && first.arguments.is_empty()).then_some(&first.ident)
}

/// The label of a loop or a block.
pub fn label(expr: &Expr) -> Option<&Lifetime> {
    let label = match expr {
        Expr::Block(inner) => &inner.label,
        Expr::Loop(inner) => &inner.label,
        Expr::While(inner) => &inner.label,
        Expr::ForLoop(inner) => &inner.label,
        _ => &None,
    };
    label.as_ref().map(|label| &label.name)
}

/// A binary operator, unless it only moves both of its operands.
#[derive(Clone, Copy, PartialEq)]
pub enum Operator {
    /// `&&` or `||`, which may not evaluate its right side.
    Lazy,
    /// Borrows both sides.
    Comparison,
    /// Borrows the left side, and moves the right.
    CompoundAssignment,
}

impl Operator {
    pub fn of(expr: &Expr) -> Option<Self> {
        use BinOp::*;
        let Expr::Binary(binary) = expr else {
            return None;
        };
        Some(match binary.op {
            And(_) | Or(_) => Self::Lazy,
            Eq(_) | Ne(_) | Lt(_) | Le(_) | Gt(_) | Ge(_) => Self::Comparison,
            Add(_) | Sub(_) | Mul(_) | Div(_) | Rem(_) => return None,
            BitXor(_) | BitAnd(_) | BitOr(_) | Shl(_) | Shr(_) => return None,
            _ => Self::CompoundAssignment,
        })
    }
}
