//! Gives a `finally` the local that would be dropped straight after it.
//!
//! The block may consume that local or only borrow it. Once it is a variable of the block, rustc
//! can see which, and either way the local ends when it would have.
//!
//! ```text
//! let file = open();                       let file = open();
//! try { … } finally { file.close(); }  →   try { … } finally { let mut file = file; file.close(); }
//! ```

use proc_macro2::Ident;
use syn::visit_mut::{self, VisitMut};
use syn::{Block, Expr, Item, Local, Stmt, parse_quote};

use super::{block_expr, statement};
use crate::guess::{self, Shape};
use crate::syntax::patterns::{as_variable, written_type};
use crate::syntax::query::{Search, as_name, is_own_body};
use crate::syntax::{Parameter, finally};

pub fn to_finally(body: &mut Block, parameters: &[Parameter]) {
    visit_mut::visit_block_mut(&mut InnerBlocks, body);
    hand_over(body, parameters);
}

struct InnerBlocks;

impl VisitMut for InnerBlocks {
    fn visit_block_mut(&mut self, block: &mut Block) {
        to_finally(block, &[]);
    }

    fn visit_expr_mut(&mut self, expr: &mut Expr) {
        if !is_own_body(expr) {
            visit_mut::visit_expr_mut(self, expr);
        }
    }

    fn visit_item_mut(&mut self, _: &mut Item) {}
}

fn hand_over(block: &mut Block, parameters: &[Parameter]) {
    if let [before @ .., Stmt::Expr(last, _)] = &mut block.stmts[..]
        && let Some((_, finally)) = finally::blocks_mut(last)
        && let Some(name) = first_to_drop(before, parameters)
        && finally.has(|expr| may_consume(expr, name))
    {
        let written = block_expr(std::mem::take(&mut finally.stmts));
        finally.stmts = vec![parse_quote!(let mut #name = #name;), statement(written)];
    }
}

/// The youngest of these locals that may have a destructor.
fn first_to_drop<'a>(stmts: &'a [Stmt], parameters: &'a [Parameter]) -> Option<&'a Ident> {
    let youngest = stmts.iter().rev().find_map(|stmt| match stmt {
        Stmt::Local(local) if !is_plain(local) => Some(local),
        _ => None,
    });
    match youngest {
        Some(local) => as_variable(&local.pat),
        None => (parameters.iter())
            .rfind(|parameter| Shape::of_type(&parameter.ty) == Shape::Unknown)
            .map(|parameter| &parameter.name),
    }
}

fn is_plain(local: &Local) -> bool {
    match (written_type(&local.pat), &local.init) {
        (Some(ty), _) => Shape::of_type(ty) != Shape::Unknown,
        (None, Some(init)) => matches!(*init.expr, Expr::Lit(_)),
        (None, None) => false,
    }
}

fn may_consume(expr: &Expr, name: &Ident) -> bool {
    matches!(expr, Expr::MethodCall(call)
        if as_name(&call.receiver) == Some(name) && !guess::borrows(call))
}
