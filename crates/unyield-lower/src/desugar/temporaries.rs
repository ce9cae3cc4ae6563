//! Names the temporaries that a `let` keeps alive to the end of its block.
//!
//! ```text
//! let guard = &lock();   →   let temporary = lock();
//!                            let guard = &temporary;
//! ```

use std::mem;

use proc_macro2::Ident;
use syn::spanned::Spanned;
use syn::visit_mut::{self, VisitMut};
use syn::{Block, Error, Expr, Item, Local, Result, Stmt, UnOp, parse_quote};

use super::{fill, fill_expr};
use crate::guess::is_constructor;
use crate::names::Names;
use crate::syntax::macros;
use crate::syntax::patterns::bindings;
use crate::syntax::query::{Search, bare, bare_mut, is_own_body};

pub fn name_extended(body: &mut Block, names: &mut Names) -> Result<()> {
    let mut namer = Namer { names, error: None };
    namer.visit_block_mut(body);
    namer.error.map_or(Ok(()), Err)
}

struct Namer<'a> {
    names: &'a mut Names,
    error: Option<Error>,
}

impl VisitMut for Namer<'_> {
    fn visit_block_mut(&mut self, block: &mut Block) {
        visit_mut::visit_block_mut(self, block);
        let last_suspension = block.stmts.iter().rposition(Stmt::can_suspend);
        for (index, mut stmt) in mem::take(&mut block.stmts).into_iter().enumerate() {
            if let Stmt::Local(local) = &mut stmt
                && last_suspension.is_some_and(|last| {
                    index < last
                        || local
                            .init
                            .as_ref()
                            .is_some_and(|init| init.expr.holds_yield())
                })
            {
                block.stmts.extend(self.declarations_for(local));
            }
            // As a statement, a macro could declare a local that would not be saved.
            if let Stmt::Expr(call, semicolon) = &mut stmt
                && Some(index) < last_suspension
                && matches!(call, Expr::Call(call) if call.attrs.is_empty() && macros::is_unknown(call))
            {
                *call = fill_expr(parse_quote!((HOLE)), crate::syntax::take(call));
                semicolon.get_or_insert_default();
            }
            block.stmts.push(stmt);
        }
    }

    fn visit_expr_mut(&mut self, expr: &mut Expr) {
        if !is_own_body(expr) {
            visit_mut::visit_expr_mut(self, expr);
        }
    }

    fn visit_item_mut(&mut self, _: &mut Item) {}
}

impl Namer<'_> {
    fn declarations_for(&mut self, local: &mut Local) -> Vec<Stmt> {
        let binds_by_reference = bindings(&local.pat)
            .iter()
            .any(|binding| binding.by_ref.is_some());
        let Some(init) = &mut local.init else {
            return Vec::new();
        };
        let mut declarations = Vec::new();
        let borrowed = match bare_mut(&mut init.expr) {
            Expr::Reference(reference) => &mut *reference.expr,
            value if binds_by_reference => value,
            value => {
                self.name_within(value, &mut declarations);
                return declarations;
            }
        };
        if let Some((temporary, value)) = self.name(borrowed, &mut declarations) {
            declarations.push(fill(parse_quote!(let mut #temporary = HOLE;), value));
        }
        declarations
    }

    /// Replaces the temporary that `place` is part of by a new name, and returns both.
    fn name(&mut self, place: &mut Expr, declarations: &mut Vec<Stmt>) -> Option<(Ident, Expr)> {
        match bare_mut(place) {
            Expr::Field(field) => self.name(&mut field.base, declarations),
            Expr::Index(index) => self.name(&mut index.expr, declarations),
            Expr::Unary(unary) if matches!(unary.op, UnOp::Deref(_)) => {
                self.name(&mut unary.expr, declarations)
            }
            value if is_place_or_constant(value) => None,
            value => {
                self.name_within(value, declarations);
                let temporary = self.names.fresh("temporary", value.span());
                let value = mem::replace(value, parse_quote!(#temporary));
                Some((temporary, value))
            }
        }
    }

    /// Follows the positions in which Rust extends a temporary. To keep the order of evaluation,
    /// `&lock()` becomes `(temporary = lock(), &temporary).1`.
    fn name_within(&mut self, expr: &mut Expr, declarations: &mut Vec<Stmt>) {
        let parts: Vec<&mut Expr> = match bare_mut(expr) {
            Expr::Reference(reference) => {
                if let Some((temporary, value)) = self.name(&mut reference.expr, declarations) {
                    declarations.push(parse_quote!(let mut #temporary;));
                    let mut pair: syn::ExprTuple = parse_quote!((HOLE, HOLE));
                    pair.elems[0] = fill_expr(parse_quote!(#temporary = HOLE), value);
                    pair.elems[1] = crate::syntax::take(expr);
                    *expr = fill_expr(parse_quote!(HOLE.1), Expr::Tuple(pair));
                }
                return;
            }
            Expr::Call(call)
                if macros::opened(call).is_some_and(|mac| macros::name(mac) == "pin") =>
            {
                let message = "a generator can move, so it cannot keep a pinned local: use \
                 `Box::pin`, or end this in a block before the `yield`";
                self.error
                    .get_or_insert(Error::new(call.func.span(), message));
                return;
            }
            Expr::Call(call) if is_constructor(&call.func) => call.args.iter_mut().collect(),
            Expr::Tuple(tuple) => tuple.elems.iter_mut().collect(),
            Expr::Array(array) => array.elems.iter_mut().collect(),
            Expr::Struct(fields) => fields
                .fields
                .iter_mut()
                .map(|field| &mut field.expr)
                .collect(),
            Expr::Cast(cast) => vec![&mut cast.expr],
            Expr::Block(inner) => tail(&mut inner.block).into_iter().collect(),
            Expr::Unsafe(inner) => tail(&mut inner.block).into_iter().collect(),
            Expr::Match(matched) => matched.arms.iter_mut().map(|arm| &mut *arm.body).collect(),
            Expr::If(branch) => {
                let otherwise = branch
                    .else_branch
                    .as_mut()
                    .map(|(_, otherwise)| &mut **otherwise);
                tail(&mut branch.then_branch)
                    .into_iter()
                    .chain(otherwise)
                    .collect()
            }
            _ => Vec::new(),
        };
        parts
            .into_iter()
            .for_each(|part| self.name_within(part, declarations));
    }
}

fn tail(block: &mut Block) -> Option<&mut Expr> {
    match block.stmts.last_mut()? {
        Stmt::Expr(tail, None) => Some(tail),
        _ => None,
    }
}

/// A borrow of a constant is `'static`, and must stay so.
fn is_place_or_constant(expr: &Expr) -> bool {
    match bare(expr) {
        Expr::Path(_) => !is_constructor(expr),
        Expr::Array(array) => array.elems.iter().all(is_constant),
        other => is_constant(other),
    }
}

fn is_constant(expr: &Expr) -> bool {
    !expr.has(|part| match part {
        Expr::Path(path) => path
            .path
            .segments
            .last()
            .is_some_and(|name| name.ident.to_string().contains(char::is_lowercase)),
        _ => !matches!(
            part,
            Expr::Lit(_)
                | Expr::Array(_)
                | Expr::Repeat(_)
                | Expr::Tuple(_)
                | Expr::Unary(_)
                | Expr::Binary(_)
                | Expr::Reference(_)
                | Expr::Paren(_)
                | Expr::Group(_)
        ),
    })
}
