//! Prepares a loop or a labelled block for being entered in the middle.
//!
//! A resumed machine is not inside a real loop, only inside blocks that stand for it. So every
//! jump becomes a `break` with a label, which works in both.
//!
//! ```text
//! loop {                          'exit: loop {
//!     if a { continue; }              'next: {
//!     if b { break; }         →           if a { break 'next; }
//!     yield;                              if b { break 'exit; }
//! }                                       yield;
//!                                     }
//!                                 }
//! ```

use proc_macro2::Ident;
use syn::visit_mut::{self, VisitMut};
use syn::{Block, Expr, ExprBlock, Item, Label, Lifetime, Stmt, parse_quote};

use super::{block_expr, block_of, fill};
use crate::names::Names;
use crate::syntax::macros;
use crate::syntax::query::is_own_body;

/// Relabels the jumps of a loop. The value of a `break` is assigned to `result`, if there is one.
pub fn relabel_loop(
    label: &mut Option<Label>,
    body: &mut Block,
    result: Option<&Ident>,
    names: &mut Names,
) {
    let mut jumps = Jumps::new(label.as_ref(), result, names);
    jumps.owns_unlabelled = true;
    jumps.visit_block_mut(body);

    if let (None, Some(exit)) = (&label, jumps.exit) {
        *label = Some(parse_quote!(#exit:));
    }
    if let Some(next) = jumps.next {
        let round = Expr::Block(ExprBlock {
            attrs: Vec::new(),
            label: Some(parse_quote!(#next:)),
            block: std::mem::replace(body, block_of(Vec::new())),
        });
        body.stmts.push(Stmt::Expr(round, None));
    }
}

pub fn assign_break_values(block: &mut ExprBlock, result: Option<&Ident>, names: &mut Names) {
    if block.label.is_some() {
        Jumps::new(block.label.as_ref(), result, names).visit_block_mut(&mut block.block);
    }
}

struct Jumps<'a> {
    /// The label as written, unless an inner one hides it.
    written: Option<Lifetime>,
    /// False inside an inner loop.
    owns_unlabelled: bool,
    result: Option<&'a Ident>,
    exit: Option<Lifetime>,
    next: Option<Lifetime>,
    names: &'a mut Names,
}

impl<'a> Jumps<'a> {
    fn new(label: Option<&Label>, result: Option<&'a Ident>, names: &'a mut Names) -> Self {
        let written = label.map(|label| label.name.clone());
        Self {
            exit: written.clone(),
            written,
            owns_unlabelled: false,
            result,
            next: None,
            names,
        }
    }

    fn owns(&self, label: &Option<Lifetime>) -> bool {
        if label.is_some() {
            *label == self.written
        } else {
            self.owns_unlabelled
        }
    }

    fn next(&mut self) -> Lifetime {
        self.next
            .get_or_insert_with(|| self.names.label("next"))
            .clone()
    }

    fn visit_inner(&mut self, label: Option<Lifetime>, is_loop: bool, expr: &mut Expr) {
        let outer = (self.written.clone(), self.owns_unlabelled);
        self.written
            .take_if(|written| Some(&*written) == label.as_ref());
        self.owns_unlabelled &= !is_loop;
        visit_mut::visit_expr_mut(self, expr);
        (self.written, self.owns_unlabelled) = outer;
    }
}

impl VisitMut for Jumps<'_> {
    fn visit_expr_mut(&mut self, expr: &mut Expr) {
        let name = |label: &Option<Label>| label.as_ref().map(|label| label.name.clone());
        match expr {
            Expr::Loop(inner) => return self.visit_inner(name(&inner.label), true, expr),
            Expr::While(inner) => return self.visit_inner(name(&inner.label), true, expr),
            Expr::Block(inner) => return self.visit_inner(name(&inner.label), false, expr),
            Expr::ForLoop(inner) => {
                // What a `for` runs over is outside it.
                let mut source = crate::syntax::take(&mut inner.expr);
                self.visit_expr_mut(&mut source);
                self.visit_inner(name(&inner.label), true, expr);
                if let Expr::ForLoop(inner) = expr {
                    *inner.expr = source;
                }
                return;
            }
            _ if is_own_body(expr) => return,
            _ => visit_mut::visit_expr_mut(self, expr),
        }
        match expr {
            Expr::Continue(jump) if self.owns(&jump.label) => {
                let next = self.next();
                *expr = parse_quote!(break #next);
            }
            Expr::Break(jump) if self.owns(&jump.label) => {
                let exit = self.exit.get_or_insert_with(|| self.names.label("exit"));
                jump.label = Some(exit.clone());
                if let Some(result) = self.result {
                    let value = jump.expr.take().map_or(parse_quote!(()), |value| *value);
                    *expr = block_expr(vec![
                        fill(parse_quote!(#result = HOLE;), value),
                        parse_quote!(break #exit;),
                    ]);
                }
            }
            // rustc refuses a jump with no label inside a labelled block. That stops one which
            // a macro hides, and which the graph would therefore lack.
            Expr::Call(call) if self.owns_unlabelled && macros::is_unknown(call) => {
                self.next();
            }
            _ => {}
        }
    }

    fn visit_item_mut(&mut self, _: &mut Item) {}
}
