//! Takes out the brackets that make no difference. A machine has many, one pair for each stand-in.

use syn::visit_mut::{self, VisitMut};
use syn::{Block, Expr, Stmt};

use crate::syntax::macros;

pub struct Tidy;

impl VisitMut for Tidy {
    /// The printer puts back the parentheses that are needed.
    fn visit_expr_mut(&mut self, expr: &mut Expr) {
        visit_mut::visit_expr_mut(self, expr);
        if let Expr::Paren(inner) = expr
            && let Expr::Unary(_) | Expr::Match(_) | Expr::MethodCall(_) | Expr::Path(_) =
                *inner.expr
        {
            *expr = std::mem::replace(&mut inner.expr, Expr::PLACEHOLDER);
        }
    }

    fn visit_block_mut(&mut self, block: &mut Block) {
        visit_mut::visit_block_mut(self, block);
        block.stmts.retain(
            |stmt| !matches!(stmt, Stmt::Expr(Expr::Verbatim(nothing), _) if nothing.is_empty()),
        );
        let count = block.stmts.len();
        for (index, stmt) in std::mem::take(&mut block.stmts).into_iter().enumerate() {
            match stmt {
                Stmt::Expr(Expr::Block(mut inner), semicolon)
                    if inner.label.is_none()
                        && inner.attrs.is_empty()
                        && can_merge(&inner.block, index + 1 == count) =>
                {
                    if let Some(Stmt::Expr(_, end @ None)) = inner.block.stmts.last_mut() {
                        *end = semicolon.or((index + 1 < count).then(Default::default));
                    }
                    block.stmts.extend(inner.block.stmts);
                }
                other => block.stmts.push(other),
            }
        }
    }
}

/// What a block declares must go out of scope at the same point, and must hide nothing earlier.
fn can_merge(inner: &Block, is_last: bool) -> bool {
    inner.stmts.iter().all(|stmt| match stmt {
        Stmt::Expr(..) => true,
        Stmt::Local(_) => is_last,
        Stmt::Macro(call) => is_last || macros::kind(&call.mac) != macros::Kind::Unknown,
        Stmt::Item(_) => false,
    })
}
