//! Stage 2: rewrites the body into a smaller language.
//!
//! Afterwards, whatever can be alive at a suspension is a named local, and each `yield` is a
//! statement, inside nothing but blocks, `if`, `match`, loops, `try` and `let … else`.

mod fields;
mod handover;
mod hidden;
mod jumps;
mod operands;
mod statements;
mod temporaries;

use syn::{Block, Expr, ExprBlock, Result, Stmt};

use crate::names::Names;
use crate::syntax::Parameter;

pub use hidden::iterated;

pub fn body(body: &mut Block, parameters: &[Parameter], names: &mut Names) -> Result<()> {
    fields::split_parameters(body, parameters, names);
    temporaries::name_extended(body, names)?;
    hidden::name_in_loops(body, names);
    body.stmts
        .splice(0..0, hidden::bind_parameters(parameters, names));
    handover::to_finally(body, parameters);
    statements::Flattener { names }.block(body, None)
}

fn block_of(stmts: Vec<Stmt>) -> Block {
    Block {
        brace_token: syn::token::Brace::default(),
        stmts,
    }
}

fn block_expr(stmts: Vec<Stmt>) -> Expr {
    Expr::Block(ExprBlock {
        attrs: Vec::new(),
        label: None,
        block: block_of(stmts),
    })
}

fn statement(expr: Expr) -> Stmt {
    Stmt::Expr(expr, Some(syn::token::Semi::default()))
}

/// Puts `inner` where a template has `HOLE`. Printing and parsing `inner` again would be slow,
/// and would not keep its opened macros.
fn fill(mut template: Stmt, inner: Expr) -> Stmt {
    struct Filler(Option<Expr>);
    impl syn::visit_mut::VisitMut for Filler {
        fn visit_expr_mut(&mut self, expr: &mut Expr) {
            match expr {
                Expr::Path(path)
                    if path.path.is_ident("HOLE")
                        && let Some(inner) = self.0.take() =>
                {
                    *expr = inner
                }
                _ => syn::visit_mut::visit_expr_mut(self, expr),
            }
        }
    }
    syn::visit_mut::VisitMut::visit_stmt_mut(&mut Filler(Some(inner)), &mut template);
    template
}

/// Like [`fill`], for a template that is an expression.
fn fill_expr(template: Expr, inner: Expr) -> Expr {
    match fill(Stmt::Expr(template, None), inner) {
        Stmt::Expr(expr, _) => expr,
        _ => unreachable!("filling does not change the kind of statement"),
    }
}
