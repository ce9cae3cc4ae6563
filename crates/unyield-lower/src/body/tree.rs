//! Going through syn's tree, and the questions that several stages ask of it.

use std::vec::IntoIter;

use proc_macro2::Span;
use syn::spanned::Spanned;
use syn::visit::{self, Visit};
use syn::{BinOp, Block, Expr, Pat, Stmt, UnOp};

/// Nothing changes the tree once its names are resolved, so an address can stand for a node.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Id {
    Expr(*const Expr),
    Block(*const Block),
    Stmt(*const Stmt),
}

pub trait Node {
    fn id(&self) -> Id;
}

impl Node for Expr {
    fn id(&self) -> Id {
        Id::Expr(self)
    }
}

impl Node for Block {
    fn id(&self) -> Id {
        Id::Block(self)
    }
}

impl Node for Stmt {
    fn id(&self) -> Id {
        Id::Stmt(self)
    }
}

/// What stands just inside an expression or a statement.
#[derive(Clone, Copy)]
pub enum Part<'a> {
    Expr(&'a Expr),
    Block(&'a Block),
}

impl<'a> Part<'a> {
    pub fn id(self) -> Id {
        match self {
            Self::Expr(expr) => expr.id(),
            Self::Block(block) => block.id(),
        }
    }

    /// Every expression in it, outermost first.
    pub fn expressions(self) -> IntoIter<&'a Expr> {
        let mut all = Vec::new();
        let mut pending = vec![self];
        while let Some(part) = pending.pop() {
            let inside = match part {
                Self::Expr(expr) => {
                    all.push(expr);
                    parts(expr).collect()
                }
                Self::Block(block) => Vec::from_iter(block.stmts.iter().flat_map(statement_parts)),
            };
            pending.extend(inside.into_iter().rev());
        }
        all.into_iter()
    }
}

/// In source order. Constants are left out, since they cannot name a local.
pub fn parts(expr: &Expr) -> IntoIter<Part<'_>> {
    let mut parts = Parts(Vec::new());
    visit::visit_expr(&mut parts, expr);
    parts.0.into_iter()
}

pub fn statement_parts(stmt: &Stmt) -> IntoIter<Part<'_>> {
    let mut parts = Parts(Vec::new());
    parts.visit_stmt(stmt);
    parts.0.into_iter()
}

/// `print::Fill` visits the same.
struct Parts<'a>(Vec<Part<'a>>);

impl<'a> Visit<'a> for Parts<'a> {
    fn visit_expr(&mut self, expr: &'a Expr) {
        self.0.push(Part::Expr(expr));
    }

    fn visit_block(&mut self, block: &'a Block) {
        self.0.push(Part::Block(block));
    }

    fn visit_pat(&mut self, pattern: &'a Pat) {
        if let Pat::Guard(guarded) = pattern {
            self.visit_expr(&guarded.guard);
        }
    }

    fn visit_expr_repeat(&mut self, array: &'a syn::ExprRepeat) {
        self.visit_expr(&array.expr);
    }

    fn visit_attribute(&mut self, _: &syn::Attribute) {}
    fn visit_expr_const(&mut self, _: &syn::ExprConst) {}
    fn visit_generic_argument(&mut self, _: &syn::GenericArgument) {}
    fn visit_item(&mut self, _: &syn::Item) {}
    fn visit_type(&mut self, _: &syn::Type) {}
}

pub fn expressions(expr: &Expr) -> IntoIter<&Expr> {
    Part::Expr(expr).expressions()
}

/// Every `let` statement in `expr`, with its id. One comes after all that are in scope at it.
pub fn declarations(expr: &Expr) -> Vec<(Id, &syn::Local)> {
    let mut all = Vec::new();
    for part in expressions(expr).flat_map(parts) {
        if let Part::Block(block) = part {
            all.extend(block.stmts.iter().filter_map(|stmt| match stmt {
                Stmt::Local(declaration) => Some((stmt.id(), declaration)),
                _ => None,
            }));
        }
    }
    all
}

pub fn holds_yield(expr: &Expr) -> bool {
    expressions(expr).any(|part| matches!(part, Expr::Yield(_)))
}

pub fn first_jump(expr: &Expr) -> Option<&Expr> {
    use Expr::{Break, Continue, Return, Try};
    expressions(expr).find(|part| matches!(part, Break(_) | Continue(_) | Return(_) | Try(_)))
}

pub fn loop_body(expr: &Expr) -> Option<&Block> {
    match expr {
        Expr::Loop(inner) => Some(&inner.body),
        Expr::While(inner) => Some(&inner.body),
        Expr::ForLoop(inner) => Some(&inner.body),
        _ => None,
    }
}

/// Looks through parentheses, and the invisible ones that a `macro_rules!` adds.
pub fn bare(expr: &Expr) -> &Expr {
    match expr {
        Expr::Paren(inner) => bare(&inner.expr),
        Expr::Group(inner) => bare(&inner.expr),
        _ => expr,
    }
}

/// `a`, given `*a.b[0]`.
pub fn place_root(expr: &Expr) -> &Expr {
    match bare(expr) {
        Expr::Field(field) => place_root(&field.base),
        Expr::Index(index) => place_root(&index.expr),
        Expr::Unary(unary) if matches!(unary.op, UnOp::Deref(_)) => place_root(&unary.expr),
        root => root,
    }
}

/// The links of a condition that is a chain of `&&`, or else the condition itself.
pub fn links(condition: &Expr) -> Vec<&Expr> {
    match condition {
        Expr::Binary(both) if matches!(both.op, BinOp::And(_)) => {
            [links(&both.left), links(&both.right)].concat()
        }
        _ => vec![condition],
    }
}

/// The token to blame for an expression.
pub fn place_of(expr: &Expr) -> Span {
    match expr {
        Expr::MethodCall(call) => call.method.span(),
        Expr::ForLoop(each) if each.label.is_some() => each.label.span(),
        Expr::ForLoop(each) => each.for_token.span,
        Expr::Try(point) => point.question_token.span,
        Expr::Yield(point) => point.yield_token.span,
        _ => expr.span(),
    }
}
