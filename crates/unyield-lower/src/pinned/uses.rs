//! How each local is used, and what surrounds each `try`.
//!
//! Only `finally` needs this. If a `Usage` or an `Access` is wrong, the borrows conflict.

use std::collections::{HashMap, HashSet};

use syn::{Attribute, Block, Expr, Ident, Member, Pat, Stmt, Token, Type};

use crate::body::{self, Body, Id, LocalId, Node, Part, macro_calls, operands, parts};
use crate::syntax::macros::{self, Kind};
use crate::syntax::{Operator, Parameter, as_name, as_variable, is_cfg, ungrouped, without_guard};

#[derive(Clone, Copy, PartialEq)]
pub enum Usage {
    /// Moved or copied, whole.
    Value,
    Read,
    /// Perhaps changed.
    Write,
    /// Named in a macro call that may quote it, so it cannot be rewritten.
    Quoted,
}

/// How a local can be changed.
#[derive(Clone, Copy, PartialEq)]
pub enum Access {
    ReadOnly,
    /// It is declared `mut`.
    Mutable,
    /// It seems to be a `&mut`.
    Reference,
}

/// A local, or one of its fields.
#[derive(Clone, PartialEq)]
pub struct Place {
    pub local: LocalId,
    pub field: Option<Member>,
}

impl Place {
    pub fn whole(local: LocalId) -> Self {
        Self { local, field: None }
    }

    /// `other` is a place in the same local.
    pub fn overlaps(&self, other: &Self) -> bool {
        self.field.is_none() || other.field.is_none() || self.field == other.field
    }
}

pub struct Use<'a> {
    pub name: &'a Ident,
    pub place: Place,
    pub usage: Usage,
}

/// A statement, an initializer, the body of a match arm or that of a closure.
#[derive(Clone, Copy)]
pub enum Root {
    Value,
    /// A statement that is not a tail, and its semicolon. If it is a macro, it may declare locals.
    Statement(Option<Token![;]>),
    /// The initializer of a pattern, which may borrow from it.
    Matched,
}

#[derive(Default)]
pub struct Uses<'a> {
    /// By the expression that names the place.
    pub places: HashMap<Id, Use<'a>>,
    /// For each root, its kind and the words in it that a macro may quote.
    pub roots: HashMap<Id, (Root, Vec<&'a Expr>)>,
    /// For a `try`, the local that is the next thing to be dropped after it.
    pub ends: HashMap<Id, LocalId>,
    /// Every expression, in the order in which they finish.
    pub order: Vec<&'a Expr>,
    mut_references: HashSet<Option<Id>>,
}

impl<'a> Uses<'a> {
    pub fn of(body: &'a Body, parameters: &[Parameter]) -> Self {
        let mut finder = Finder {
            body,
            found: Self::default(),
            quoted: Vec::new(),
        };
        let is_plain = |last: &&Parameter| is_plain(&last.pattern, &last.attrs);
        let last = parameters.last().filter(is_plain);
        let youngest = last.map(|_| body.parameters - 1);
        if let Expr::Block(root) = &*body.root {
            finder.block(&root.block, youngest);
        }
        finder.found
    }

    pub fn access(&self, local: &body::Local) -> Access {
        let is_reference = local.pattern_type.iter().any(is_mut_reference)
            || self.mut_references.contains(&local.value);
        match (local.is_by_ref, local.is_mutable) {
            (false, true) => Access::Mutable,
            (true, true) => Access::Reference,
            (false, false) if is_reference => Access::Reference,
            _ => Access::ReadOnly,
        }
    }
}

struct Finder<'a> {
    body: &'a Body,
    found: Uses<'a>,
    /// Those of the roots that the walk is in.
    quoted: Vec<&'a Expr>,
}

impl<'a> Finder<'a> {
    /// `youngest` is the last local to have been declared, if it ends with this block.
    fn block(&mut self, block: &'a Block, mut youngest: Option<LocalId>) {
        for (stmt, number) in block.stmts.iter().zip(1..) {
            match stmt {
                Stmt::Local(declaration) => {
                    if let Some(init) = &declaration.init {
                        match as_variable(&declaration.pat) {
                            Some(_) => self.root(&init.expr, Root::Value),
                            None => self.root(&init.expr, Root::Matched),
                        }
                        if let Some((_, otherwise)) = &init.diverge {
                            self.expr(otherwise, Usage::Value);
                        }
                    }
                    let is_plain = is_plain(&declaration.pat, &declaration.attrs);
                    youngest = is_plain.then(|| self.body.bound(stmt.id())[0]);
                }
                Stmt::Expr(expr, end) => {
                    let is_last = number == block.stmts.len();
                    match (end, is_last) {
                        (None, true) => self.root(expr, Root::Value),
                        _ => self.root(expr, Root::Statement(*end)),
                    }
                    youngest = youngest.filter(|_| !may_declare(expr));
                    // After a `;`, the value of the statement is dropped first.
                    if let (Some(local), true, None) = (youngest, is_last, end) {
                        self.found.ends.insert(expr.id(), local);
                    }
                }
                Stmt::Item(_) | Stmt::Macro(_) => {}
            }
        }
    }

    fn root(&mut self, expr: &'a Expr, kind: Root) {
        let outer = self.quoted.len();
        match kind {
            Root::Value => self.expr(expr, Usage::Value),
            _ => self.expr(expr, Usage::Write),
        }
        let quoted = self.quoted.split_off(outer);
        self.found.roots.insert(expr.id(), (kind, quoted));
    }

    fn expr(&mut self, expr: &'a Expr, usage: Usage) {
        let (path, field) = match expr {
            Expr::Field(field) => (&*field.base, Some(field.member.clone())),
            _ => (expr, None),
        };
        if let Some((&local, name)) = self.body.mentions.get(&path.id()).zip(as_name(path)) {
            let place = Place { local, field };
            let used = Use { name, place, usage };
            self.found.places.insert(expr.id(), used);
            self.quoted.extend((usage == Usage::Quoted).then_some(expr));
            return self.found.order.push(expr);
        }
        if seems_mut_reference(expr) {
            self.found.mut_references.insert(Some(expr.id()));
        }
        match expr {
            Expr::Match(choice) => {
                self.expr(&choice.expr, Usage::Write);
                for arm in &choice.arms {
                    if let (_, Some(guard)) = without_guard(&arm.pat) {
                        self.expr(guard, Usage::Value);
                    }
                    self.root(&arm.body, Root::Value);
                }
            }
            Expr::Closure(closure) => self.root(&closure.body, Root::Value),
            _ if parts(expr).any(|part| matches!(part, Part::Block(_))) => {
                for part in parts(expr) {
                    match part {
                        Part::Expr(operand) => self.expr(operand, Usage::Value),
                        Part::Block(block) => self.block(block, None),
                    }
                }
            }
            _ => {
                for (operand, general) in operands(self.body, expr, body::Usage::Value) {
                    self.expr(operand, usage_of_operand(expr, usage, general));
                }
                for word in macro_calls::quoted(expr) {
                    self.expr(word, Usage::Quoted);
                }
            }
        }
        self.found.order.push(expr);
    }
}

/// A pattern may keep a value with no name, and a `#[cfg]` may remove it.
fn is_plain(pattern: &Pat, attrs: &[Attribute]) -> bool {
    as_variable(pattern).is_some() && !attrs.iter().any(is_cfg)
}

/// Methods that seem not to change their receiver, so that the guard need not hold it.
const READERS: &str =
    "as_ref as_slice as_str clone contains first get is_empty iter last len to_string";

/// `general` is what `operation` does with the operand, and `whole` is how its own result is used.
fn usage_of_operand(operation: &Expr, whole: Usage, general: body::Usage) -> Usage {
    let write_if = |is_written| match is_written {
        true => Usage::Write,
        false => Usage::Read,
    };
    if let Some(kind) = macro_calls::kind(operation) {
        return write_if(matches!(kind, Kind::Write | Kind::Values));
    }
    match operation {
        Expr::Paren(_) | Expr::Group(_) => whole,
        _ if general == body::Usage::Value => Usage::Value,
        Expr::Field(_) | Expr::Index(_) | Expr::Unary(_) => write_if(whole == Usage::Write),
        Expr::Reference(borrow) => write_if(borrow.mutability.is_some()),
        Expr::Binary(_) => write_if(Operator::of(operation) != Some(Operator::Comparison)),
        Expr::MethodCall(call) => write_if(!READERS.split(' ').any(|name| call.method == name)),
        Expr::Struct(_) => Usage::Read,
        _ => Usage::Write,
    }
}

/// As a statement, a macro that only gives a value is likely to be someone's own.
fn may_declare(statement: &Expr) -> bool {
    macro_calls::opened(statement).is_some_and(|(written, _)| match macros::kind(written) {
        Kind::Format | Kind::Panic | Kind::Assert | Kind::Write => false,
        _ => macros::name(written) != "dbg",
    })
}

fn is_mut_reference(ty: &Type) -> bool {
    matches!(ungrouped(ty), Type::Reference(reference) if reference.mutability.is_some())
}

/// Whether `expr` is like `&mut x` or `x.last_mut().unwrap()`.
fn seems_mut_reference(expr: &Expr) -> bool {
    match expr {
        Expr::Reference(borrow) => borrow.mutability.is_some(),
        Expr::MethodCall(call) if call.method == "unwrap" || call.method == "expect" => {
            seems_mut_reference(&call.receiver)
        }
        // `borrow_mut` gives a guard.
        Expr::MethodCall(call) => {
            let name = call.method.to_string();
            name.contains("_mut") && !name.contains("borrow")
        }
        _ => false,
    }
}
