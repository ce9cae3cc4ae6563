//! The language of a heapless generator. `DESIGN.md` says why each construct in it is right.

use proc_macro2::Span;
use syn::spanned::Spanned;
use syn::visit::{self, Visit};
use syn::{Attribute, Error, Expr, Item, Macro, Pat, PatSlice, Result, Safety, Stmt};

use super::Plan;
use super::graph::{Event, Level, NodeId};
use crate::body::{Node, Part, Usage, bare, holds_yield, macro_calls, operands, parts, results};
use crate::syntax::finally::is_try;
use crate::syntax::macros::{self, Arguments, Kind};
use crate::syntax::{as_variable, bindings, combined, is_complete, is_rest, written_type};

/// Each arm opens the scope of every saved local, so this keeps the build time linear.
const MOST_SAVED: usize = 64;

/// A local moves between its slot and an arm, which a raw pointer to it would not notice.
const UNSAFE: &str = "hold `unsafe` code: move it to a function";
const SAVED_BORROW: &str = "keep a borrow of its own local across a `yield`: \
    use it by value or by index";
const NESTED_YIELD: &str = "have a `yield` or a `try` inside a larger expression: \
    make it a statement, or the value of a `let` with a written type";
const NESTED_CHANGE: &str = "return or set a saved local inside a larger expression: \
    make it a statement, or the value of a `let` with a written type";
const UNORDERED_JUMP: &str = "jump or use `?` in a guard or on the left of an operator like `+=`: \
    compute that part first";

pub fn check(plan: &Plan) -> Result<()> {
    let errors = Vec::new();
    let mut checker = Checker { plan, errors };
    checker.signature();
    checker.visit_expr(&plan.body.root);
    // Hygiene could make them two labels, and a macro cannot ask.
    for &label in &plan.body.ambiguous_labels {
        checker.refuse(label, "tell which label of this name is meant: rename one");
    }
    checker.events();
    let is_saved = |&local: &usize| plan.saving.is_saved(local);
    if let Some(local) = (0..plan.body.locals.len()).filter(is_saved).nth(MOST_SAVED) {
        let cannot = format!("save more than {MOST_SAVED} locals: split it");
        checker.refuse(plan.body.locals[local].name.span(), &cannot);
    }
    combined(checker.errors)
}

struct Checker<'a> {
    plan: &'a Plan,
    errors: Vec<Error>,
}

impl Visit<'_> for Checker<'_> {
    fn visit_expr(&mut self, expr: &Expr) {
        use Expr::*;
        let body = &self.plan.body;
        match expr {
            // rustc would refuse this too, but in terms of the generated code.
            Reference(borrow) if body.local(&borrow.expr).is_some() && self.is_kept(expr) => {
                self.refuse(borrow.expr.span(), SAVED_BORROW);
            }
            // Each arm that begins in the `try` has a copy of the `finally`, so nesting would multiply them.
            If(_) if is_try(expr) => {
                let mut finally = parts(expr).skip(2).flat_map(Part::expressions);
                if let Some(inner) = finally.find(|part| is_try(part)) {
                    let cannot = "have a `try` in a `finally`: move it to a function";
                    self.refuse(inner.span(), cannot);
                }
            }
            Lit(_) | Path(_) | Infer(_) | Paren(_) | Group(_) | Const(_) | Macro(_) => {}
            Array(_) | Repeat(_) | Tuple(_) | Struct(_) | Range(_) | Call(_) | MethodCall(_) => {}
            Field(_) | Index(_) | Unary(_) | Reference(_) | RawAddr(_) | Assign(_) => {}
            Block(_) | If(_) | Match(_) | Loop(_) | While(_) | ForLoop(_) | Let(_) => {}
            Binary(_) | Cast(_) | Break(_) | Continue(_) | Return(_) | Try(_) | Yield(_) => {}
            Unsafe(_) => return self.refuse(expr.span(), UNSAFE),
            Closure(_) | Async(_) => {
                let cannot = "hold a closure or an `async` block: name a function, or write a loop";
                return self.refuse(expr.span(), cannot);
            }
            _ => return self.refuse(expr.span(), "read this syntax: move it to a function"),
        }
        let expects_type = match expr {
            Repeat(array) => !matches!(*array.expr, Const(_)),
            Call(_) | MethodCall(_) | Struct(_) | Tuple(_) | Array(_) | Unary(_) | Break(_) => true,
            _ => false,
        };
        for (operand, usage) in operands(body, expr, Usage::Value) {
            if matches!(operand, Let(_)) && !matches!(expr, If(_) | While(_)) {
                let cannot = "have a `let` in a chain or a guard: give it an `if` of its own";
                return self.refuse(operand.span(), cannot);
            } else if expects_type && usage == Usage::Value {
                self.no_block(operand);
            }
        }
        match (expr, macro_calls::opened(expr)) {
            (Call(call), Some((written, arguments))) if is_read(written) => {
                for attr in &call.attrs {
                    self.visit_attribute(attr);
                }
                arguments.into_iter().for_each(|one| self.visit_expr(one));
            }
            (Call(call), Some(_)) => self.visit_expr(&call.func),
            _ => visit::visit_expr(self, expr),
        }
    }

    fn visit_local(&mut self, declaration: &syn::Local) {
        let Some(init) = &declaration.init else {
            let cannot = "declare a local without a value: give it one here";
            return self.refuse(declaration.pat.span(), cannot);
        };
        if written_type(&declaration.pat).is_some_and(|ty| !is_complete(ty)) {
            self.no_block(&init.expr);
        }
        if let Some((_, otherwise)) = &init.diverge {
            self.no_value(otherwise);
        }
        visit::visit_local(self, declaration);
    }

    /// Without a semicolon it is a `()`, in every arm.
    fn visit_stmt(&mut self, stmt: &Stmt) {
        use Expr::{Block, If, Loop, Match};
        if let Stmt::Expr(expr @ (Block(_) | If(_) | Match(_) | Loop(_)), Some(end)) = stmt
            && holds_yield(expr)
        {
            let cannot = "discard the value of a statement that yields: delete this semicolon";
            self.refuse(end.span, cannot);
        }
        visit::visit_stmt(self, stmt);
    }

    fn visit_item(&mut self, item: &Item) {
        self.refuse(item.span(), "hold an item: put it outside the function");
    }

    fn visit_attribute(&mut self, attr: &Attribute) {
        let name = &attr.path().segments[0].ident;
        let inert = ["allow", "expect", "warn", "deny", "doc", "rustfmt"];
        if !inert.iter().any(|inert| name == inert) {
            let cannot =
                "hold `#[cfg]`, or any attribute but a lint's: use `cfg!` or two functions";
            self.refuse(attr.span(), cannot);
        }
    }

    /// rustc does not declare the names after a `..` in the order in which they are written.
    fn visit_pat_slice(&mut self, slice: &PatSlice) {
        let after = slice.elems.iter().skip_while(|part| !is_rest(part)).skip(1);
        if let Some(second) = after.filter(|part| !bindings(part).is_empty()).nth(1) {
            let cannot = "bind two elements after a `..`: use `last_chunk`";
            self.refuse(second.span(), cannot);
        }
        visit::visit_pat_slice(self, slice);
    }

    /// One whose arguments are not read. That is so for any in a type, a pattern or a constant.
    fn visit_macro(&mut self, call: &Macro) {
        if macros::kind(call) != Kind::Inert || macros::name(call) == "generator" {
            let cannot = "see what this macro does: move it to a function";
            self.refuse(call.path.span(), cannot);
        }
    }
}

impl Checker<'_> {
    /// `cannot` says what is refused, and then what to write.
    fn refuse(&mut self, span: Span, cannot: &str) {
        let message =
            format!("a heapless generator cannot {cannot}, or remove `#[heapless]` (or `+ Clone`)");
        self.errors.push(Error::new(span, message));
    }

    fn signature(&mut self) {
        let Plan { body, function, .. } = self.plan;
        if let Safety::Unsafe(keyword) = function.signature.safety {
            self.refuse(keyword.span, UNSAFE);
        }
        // The `yield`s would decide it, in the order of the arms.
        if let Some(hidden) = &function.returned.hidden_item {
            self.refuse(hidden.span(), "hide the type of its items: write it");
        }
        for parameter in &function.parameters {
            let pattern = &parameter.pattern;
            if as_variable(pattern).is_none() && !matches!(pattern, Pat::Wild(_)) {
                let cannot = "take a parameter apart: give it a name, and use a `let`";
                self.refuse(pattern.span(), cannot);
            }
            for attr in &parameter.attrs {
                self.visit_attribute(attr);
            }
        }
        if function.is_fallible {
            self.no_value(tail(&body.root));
        }
    }

    /// Where rustc expects no type, one branch would tell the next its own, from another arm.
    fn no_value(&mut self, branches: &Expr) {
        let values = results(&self.plan.body, branches);
        if let Some(value) = values.last().filter(|_| holds_yield(branches)) {
            let cannot = "end in a value among branches that yield: write `return` or a semicolon";
            self.refuse(value.span(), cannot);
        }
    }

    /// rustc coerces these to a half-decided type with no bound solved first, and an arm may have solved one.
    fn no_block(&mut self, value: &Expr) {
        if let Expr::Block(_) | Expr::Loop(_) | Expr::Const(_) = bare(value) {
            self.refuse(value.span(), "compute this here: give it a `let`");
        }
    }

    /// Only the first is reported, since one mistake can put many events out of place.
    fn events(&mut self) {
        use Event::*;
        let Plan { graph, saving, .. } = self.plan;
        for (id, node) in graph.nodes.iter().enumerate() {
            let (level, is_dead) = (node.position.level, !graph.is_reachable(id));
            let cannot = match node.event {
                Statement | Loop | Yield | YieldFailure | Assign(_) | Move(_) | Use(_)
                    if is_dead =>
                {
                    "have code that can never run: delete it"
                }
                Yield | Try if level > Level::Statement => NESTED_YIELD,
                Return if level > Level::Value => NESTED_CHANGE,
                Assign(local) if level > Level::Value && saving.is_saved(local) => NESTED_CHANGE,
                Jump | YieldFailure | ReturnFailure if level == Level::Unordered => UNORDERED_JUMP,
                _ => continue,
            };
            return self.refuse(node.position.span, cannot);
        }
    }

    /// Whether a local that is read after a stop has this for its value, or is the iterator of it.
    fn is_kept(&self, value: &Expr) -> bool {
        let Plan { body, graph, .. } = self.plan;
        body.locals.iter().enumerate().any(|(id, local)| {
            let is_live = |&stop: &NodeId| self.plan.saving.locals[id].live[stop];
            let stops = || self.plan.states.stops_in(&graph.lives[id].scope).iter();
            local.is_whole && local.value == Some(value.id()) && stops().any(is_live)
        })
    }
}

/// The last expression, inside any plain block or `try`.
fn tail(expr: &Expr) -> &Expr {
    let last = match expr {
        Expr::Block(inner) if inner.label.is_none() => inner.block.stmts.last(),
        Expr::If(pair) if is_try(expr) => pair.then_branch.stmts.last(),
        _ => None,
    };
    match last {
        Some(Stmt::Expr(last, None)) => tail(last),
        _ => expr,
    }
}

/// `dbg!` quotes its argument, and `pin!` keeps it in a hidden local.
fn is_read(call: &Macro) -> bool {
    match macros::kind(call) {
        Kind::Unknown | Kind::Matches | Kind::Inert => false,
        Kind::Values if macros::name(call) != "vec" => false,
        _ => Arguments::of(call).rest.is_empty(),
    }
}
