//! Questions about expressions that several stages ask.

use proc_macro2::{Ident, TokenTree};
use quote::ToTokens;
use syn::visit::{self, Visit};
use syn::{BinOp, Block, Expr, Item, Stmt, UnOp};

/// Looks through parentheses, and the invisible ones that a `macro_rules!` adds.
pub fn bare(expr: &Expr) -> &Expr {
    match expr {
        Expr::Paren(inner) => bare(&inner.expr),
        Expr::Group(inner) => bare(&inner.expr),
        _ => expr,
    }
}

pub fn bare_mut(expr: &mut Expr) -> &mut Expr {
    match expr {
        Expr::Paren(inner) => bare_mut(&mut inner.expr),
        Expr::Group(inner) => bare_mut(&mut inner.expr),
        _ => expr,
    }
}

/// The name, if the expression is one name and no more.
pub fn as_name(expr: &Expr) -> Option<&Ident> {
    match bare(expr) {
        Expr::Path(path) if path.qself.is_none() => path.path.get_ident(),
        _ => None,
    }
}

/// `a`, given `a.b.c`.
pub fn field_root(expr: &Expr) -> &Expr {
    match bare(expr) {
        Expr::Field(field) => field_root(&field.base),
        root => root,
    }
}

/// `a`, given `&*a.b[0]`.
pub fn place_root(expr: &Expr) -> &Expr {
    match bare(expr) {
        Expr::Field(field) => place_root(&field.base),
        Expr::Index(index) => place_root(&index.expr),
        Expr::Unary(unary) if matches!(unary.op, UnOp::Deref(_)) => place_root(&unary.expr),
        root => root,
    }
}

pub fn is_compound_assignment(op: &BinOp) -> bool {
    use BinOp::*;
    matches!(
        op,
        AddAssign(_)
            | SubAssign(_)
            | MulAssign(_)
            | DivAssign(_)
            | RemAssign(_)
            | BitXorAssign(_)
            | BitAndAssign(_)
            | BitOrAssign(_)
            | ShlAssign(_)
            | ShrAssign(_)
    )
}

pub fn is_comparison(op: &BinOp) -> bool {
    use BinOp::*;
    matches!(op, Eq(_) | Ne(_) | Lt(_) | Le(_) | Gt(_) | Ge(_))
}

pub fn is_lazy(op: &BinOp) -> bool {
    matches!(op, BinOp::And(_) | BinOp::Or(_))
}

/// Whether a `#[cfg]` may take the statement out of the program.
pub fn is_conditional(stmt: &Stmt) -> bool {
    let tokens: Vec<TokenTree> = stmt.to_token_stream().into_iter().collect();
    let mut attributes = tokens
        .chunks(2)
        .take_while(|pair| super::is_punct(&pair[0], '#'));
    attributes.any(|pair| match pair {
        [_, TokenTree::Group(inside)] => inside.stream().to_string().starts_with("cfg"),
        _ => false,
    })
}

/// A piece of syntax that can be searched for an expression.
pub trait Search {
    fn accept<'a>(&'a self, visitor: &mut impl Visit<'a>);

    /// Whether `wanted` holds for an expression in here, closures included.
    fn has(&self, wanted: impl FnMut(&Expr) -> bool) -> bool {
        Finder::run(self, wanted, true)
    }

    fn mentions(&self, name: &Ident) -> bool {
        self.has(|expr| as_name(expr) == Some(name))
    }

    fn holds_yield(&self) -> bool {
        self.has(|expr| matches!(expr, Expr::Yield(_)))
    }

    /// Whether the machine can stop in here, at a `yield` or a `?`.
    fn can_suspend(&self) -> bool {
        Finder::run(
            self,
            |expr| matches!(expr, Expr::Yield(_) | Expr::Try(_)),
            false,
        )
    }
}

impl Search for Expr {
    fn accept<'a>(&'a self, visitor: &mut impl Visit<'a>) {
        visitor.visit_expr(self);
    }
}

impl Search for Stmt {
    fn accept<'a>(&'a self, visitor: &mut impl Visit<'a>) {
        visitor.visit_stmt(self);
    }
}

impl Search for Block {
    fn accept<'a>(&'a self, visitor: &mut impl Visit<'a>) {
        visitor.visit_block(self);
    }
}

struct Finder<F> {
    wanted: F,
    enter_closures: bool,
    found: bool,
}

impl<F: FnMut(&Expr) -> bool> Finder<F> {
    fn run(syntax: &(impl Search + ?Sized), wanted: F, enter_closures: bool) -> bool {
        let mut finder = Self {
            wanted,
            enter_closures,
            found: false,
        };
        syntax.accept(&mut finder);
        finder.found
    }
}

impl<F: FnMut(&Expr) -> bool> Visit<'_> for Finder<F> {
    fn visit_expr(&mut self, expr: &Expr) {
        self.found = self.found || (self.wanted)(expr);
        if !self.found && (self.enter_closures || !is_own_body(expr)) {
            visit::visit_expr(self, expr);
        }
    }

    fn visit_item(&mut self, _: &Item) {}
}

/// Whether `return` and `?` inside the expression belong to it, and not to the generator.
pub fn is_own_body(expr: &Expr) -> bool {
    matches!(expr, Expr::Closure(_) | Expr::Async(_) | Expr::Const(_))
}
