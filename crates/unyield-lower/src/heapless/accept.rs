//! The language of a heapless generator. `DESIGN.md` says why each construct in it is right.

use proc_macro2::Span;
use syn::spanned::Spanned;
use syn::visit::{self, Visit};
use syn::{Attribute, Expr, ExprCall, Item, Macro, Pat, PatSlice, Result, Safety, Stmt, UnOp};

use super::Plan;
use super::graph::Event;
use super::saving::Home;
use crate::body::{
    LocalId, Node, Part, Usage, bare, declarations, expressions, first_jump, holds_yield,
    macro_calls, operands, parts, place_of, results,
};
use crate::syntax::finally::is_try;
use crate::syntax::macros::{self, Arguments, Kind};
use crate::syntax::{
    Errors, Operator, as_variable, bindings, is_complete, is_rest, without_guard, written_type,
};

/// Each arm opens the scope of every saved local, so this keeps the build time linear.
const MOST_SAVED: usize = 64;

const OR_REMOVE: &str = "or remove `#[heapless]` (or `+ Clone`)";
const USE_A_FUNCTION: &str = "move it to a function";
/// A local moves between its slot and an arm, which a raw pointer to it would not notice.
const UNSAFE: &str = "hold `unsafe` code";

pub fn check(plan: &Plan) -> Result<()> {
    let errors = Errors::default();
    let mut checker = Checker { plan, errors };
    checker.signature();
    checker.visit_expr(&plan.body.root);
    // Hygiene could make them two labels, and a macro cannot ask.
    for &label in &plan.body.ambiguous_labels {
        let cannot = "tell which label of this name is meant";
        checker.refuse(label, cannot, "rename one");
    }
    checker.dead_code();
    checker.saved_locals();
    checker.errors.into_result()
}

struct Checker<'a> {
    plan: &'a Plan,
    errors: Errors,
}

impl Visit<'_> for Checker<'_> {
    fn visit_expr(&mut self, expr: &Expr) {
        use Expr::*;
        match expr {
            Call(call)
                if macro_calls::opened(expr).is_some_and(|(written, _)| !is_read(written)) =>
            {
                return self.visit_expr(&call.func);
            }
            Lit(_) | Path(_) | Infer(_) | Paren(_) | Group(_) | Const(_) | Macro(_) => {}
            Array(_) | Repeat(_) | Tuple(_) | Struct(_) | Range(_) | Call(_) | MethodCall(_) => {}
            Field(_) | Index(_) | Unary(_) | Reference(_) | RawAddr(_) | Assign(_) => {}
            Block(inner) if inner.label.is_some() => self.labelled_block(expr),
            Block(_) | Loop(_) | While(_) | ForLoop(_) | Let(_) => {}
            // With no type to expect, rustc would take one from an earlier `break`, in another arm.
            Break(jump) if jump.expr.iter().any(|value| is_outcome(self.plan, value)) => {
                self.refuse(expr.span(), "end with this value", "write `return`");
            }
            Break(_) | Continue(_) | Return(_) | Try(_) | Yield(_) => {}
            Binary(binary) if Operator::of(expr) == Some(Operator::CompoundAssignment) => {
                self.runs_to_its_end(&binary.left, "on the left of this operator");
            }
            Match(choice) => {
                for guard in choice.arms.iter().flat_map(|arm| without_guard(&arm.pat).1) {
                    self.runs_to_its_end(guard, "in a guard");
                }
            }
            // Each arm that begins in the `try` has a copy of the `finally`, so nesting would multiply them.
            If(_) if is_try(expr) => {
                let finally = parts(expr).skip(2).flat_map(Part::expressions);
                for inner in finally.filter(|part| is_try(part)).take(1) {
                    self.refuse(inner.span(), "have a `try` in a `finally`", USE_A_FUNCTION);
                }
            }
            Cast(_) | Binary(_) | If(_) => {}
            Unsafe(_) => return self.refuse(expr.span(), UNSAFE, USE_A_FUNCTION),
            Closure(_) | Async(_) => {
                let way_out = "name a function, or write a loop";
                return self.refuse(expr.span(), "hold a closure or an `async` block", way_out);
            }
            _ => return self.refuse(expr.span(), "read this syntax", USE_A_FUNCTION),
        }
        if self.operands_are_plain(expr) {
            self.blocks_as_operands(expr);
            visit::visit_expr(self, expr);
        }
    }

    fn visit_stmt(&mut self, stmt: &Stmt) {
        use Expr::{Block, If, Loop, Match};
        let body = &self.plan.body;
        match stmt {
            Stmt::Local(syn::Local { pat, init, .. }) => match init {
                None => {
                    let cannot = "declare a local without a value";
                    self.refuse(pat.span(), cannot, "give it one here");
                }
                Some(init) if init.diverge.is_none() && is_typed_variable(pat) => {}
                Some(init) if !self.is_plain(&init.expr) => return,
                Some(init)
                    if written_type(pat).is_some_and(|ty| !is_complete(ty))
                        && self.plan.calls_before_coercion(&init.expr) =>
                {
                    self.refuse(pat.span(), "infer part of this type", "write all of it");
                }
                // rustc expects no type of an `else`, so one branch could tell the others theirs.
                Some(init) => {
                    let cut = init.diverge.iter().filter(|(_, block)| holds_yield(block));
                    for last in cut.flat_map(|(_, block)| results(body, block)) {
                        self.refuse(last.span(), "end with this value", "add a semicolon");
                    }
                }
            },
            // Without the semicolon it is a `()`, in every arm.
            Stmt::Expr(expr @ (Block(_) | If(_) | Match(_) | Loop(_)), Some(end))
                if holds_yield(expr) =>
            {
                let cannot = "discard the value of a statement that yields";
                self.refuse(end.span, cannot, "delete this semicolon");
            }
            _ => {}
        }
        visit::visit_stmt(self, stmt);
    }

    fn visit_item(&mut self, item: &Item) {
        self.refuse(item.span(), "hold an item", "put it outside the function");
    }

    fn visit_attribute(&mut self, attr: &Attribute) {
        let name = &attr.path().segments[0].ident;
        let inert = ["allow", "expect", "warn", "deny", "doc", "rustfmt"];
        if !inert.iter().any(|inert| name == inert) {
            let cannot = "hold `#[cfg]`, or any attribute but a lint's";
            self.refuse(attr.span(), cannot, "use `cfg!` or two functions");
        }
    }

    /// rustc does not declare the names after a `..` in the order in which they are written.
    fn visit_pat_slice(&mut self, slice: &PatSlice) {
        let after = slice.elems.iter().skip_while(|part| !is_rest(part)).skip(1);
        if let Some(second) = after.filter(|part| !bindings(part).is_empty()).nth(1) {
            let cannot = "bind two elements after a `..`";
            self.refuse(second.span(), cannot, "use `last_chunk`");
        }
        visit::visit_pat_slice(self, slice);
    }

    /// Passes over a macro whose arguments are in the tree.
    fn visit_expr_call(&mut self, call: &ExprCall) {
        let callee = Some(&*call.func).filter(|callee| !matches!(callee, Expr::Macro(_)));
        for attr in &call.attrs {
            self.visit_attribute(attr);
        }
        for operand in callee.into_iter().chain(&call.args) {
            self.visit_expr(operand);
        }
    }

    /// One whose arguments are not read. That is so for any in a type, a pattern or a constant.
    fn visit_macro(&mut self, call: &Macro) {
        if macros::kind(call) != Kind::Inert || macros::name(call) == "generator" {
            self.refuse(call.path.span(), "see what this macro does", USE_A_FUNCTION);
        }
    }
}

impl Checker<'_> {
    fn refuse(&mut self, span: Span, cannot: &str, way_out: &str) {
        let message = format!("a heapless generator cannot {cannot}: {way_out}, {OR_REMOVE}");
        self.errors.add(span, &message);
    }

    fn signature(&mut self) {
        if let Safety::Unsafe(keyword) = self.plan.function.signature.safety {
            self.refuse(keyword.span, UNSAFE, USE_A_FUNCTION);
        }
        // The `yield`s would decide it, in the order of the arms.
        if let Some(hidden) = &self.plan.function.returned.hidden_item {
            self.refuse(hidden.span(), "hide the type of its items", "write it");
        }
        for parameter in &self.plan.function.parameters {
            let pattern = &parameter.pattern;
            if as_variable(pattern).is_none() && !matches!(pattern, Pat::Wild(_)) {
                let way_out = "give it a name, and use a `let`";
                self.refuse(pattern.span(), "take a parameter apart", way_out);
            }
            for attr in &parameter.attrs {
                self.visit_attribute(attr);
            }
        }
    }

    /// A `yield` or a `try` may be in a block, an `else` or an arm, and a `let` may be a condition.
    fn operands_are_plain(&mut self, expr: &Expr) -> bool {
        let is_branch = |operand: &Expr| match expr {
            Expr::If(choice) => operand.id() != choice.cond.id(),
            Expr::Match(choice) => choice.arms.iter().any(|arm| arm.body.id() == operand.id()),
            _ => false,
        };
        parts(expr).all(|part| match part {
            Part::Expr(Expr::Let(test)) if !matches!(expr, Expr::If(_) | Expr::While(_)) => {
                let cannot = "have a `let` in a chain or a guard";
                self.refuse(test.span(), cannot, "give it an `if` of its own");
                false
            }
            Part::Expr(operand) => is_branch(operand) || self.is_plain(operand),
            Part::Block(_) => true,
        })
    }

    /// rustc may expect a type of an operand, and an arm's own calls and braces could change what that does.
    fn blocks_as_operands(&mut self, expr: &Expr) {
        use Expr::*;
        for (operand, usage) in operands(&self.plan.body, expr, Usage::Value) {
            let is_expected = match expr {
                Unary(sign) => !matches!(sign.op, UnOp::Deref(_)),
                Binary(_) => Operator::of(expr) != Some(Operator::Lazy),
                Reference(_) | Break(_) => true,
                Assign(assign) => self.plan.body.local(&assign.left).is_none(),
                Call(_) | MethodCall(_) | Struct(_) | Index(_) => usage == Usage::Value,
                _ => matches!(expr, Tuple(_) | Array(_) | Repeat(_) | Range(_)),
            };
            // These are coerced with no bound solved first, so an earlier operand could do the harm.
            let is_bare_block = match (expr, bare(operand)) {
                (Binary(_), _) | (Repeat(_), Const(_)) => false,
                (_, operand) => matches!(operand, Block(_) | Loop(_) | Const(_)),
            };
            if is_expected && (is_bare_block || self.plan.calls_before_coercion(operand)) {
                self.refuse(operand.span(), "compute this here", "give it a `let`");
            }
        }
    }

    /// Its `break`s tell rustc what to expect of its tail, unless a `let` does.
    fn labelled_block(&mut self, block: &Expr) {
        let gives_value = |part: &Expr| matches!(part, Expr::Break(jump) if jump.expr.is_some());
        let mut typed = declarations(&self.plan.body.root);
        typed.retain(|(_, declaration)| is_typed_variable(&declaration.pat));
        let mut values = typed.iter().flat_map(|(_, declaration)| &declaration.init);
        if expressions(block).any(gives_value)
            && self.plan.calls_before_coercion(block)
            && values.all(|init| bare(&init.expr).id() != block.id())
        {
            let way_out = "give it a `let` with a written type";
            self.refuse(block.span(), "infer the type of this block", way_out);
        }
    }

    /// Refuses it if it holds a `yield` or a `try`.
    fn is_plain(&mut self, operand: &Expr) -> bool {
        let found =
            expressions(operand).find(|part| matches!(part, Expr::Yield(_)) || is_try(part));
        if let Some(part) = found {
            let cannot = "have a `yield` or a `try` inside a larger expression";
            let way_out = "make it a statement, or the value of a `let` with a written type";
            self.refuse(place_of(part), cannot, way_out);
        }
        found.is_none()
    }

    /// For code that may run twice, or before or after its neighbour.
    fn runs_to_its_end(&mut self, expr: &Expr, place: &str) {
        if let Some(part) = first_jump(expr) {
            let cannot = format!("jump or use `?` {place}");
            self.refuse(place_of(part), &cannot, "compute that part first");
        }
    }

    fn dead_code(&mut self) {
        let graph = &self.plan.graph;
        let mut place = self.plan.body.root.span();
        for (id, node) in graph.nodes.iter().enumerate() {
            match node.event {
                Event::Statement(span) | Event::Loop(span) => place = span,
                Event::Yield(_) | Event::YieldFailure(_) | Event::Use(_) | Event::Move(_) => {}
                _ => continue,
            }
            if !graph.is_reachable(id) {
                return self.refuse(place, "have code that can never run", "delete it");
            }
        }
    }

    fn saved_locals(&mut self) {
        let Plan { body, saving, .. } = self.plan;
        let mut saved =
            (0..body.locals.len()).filter(|&local| saving.home(local) != Home::Variable);
        if let Some(local) = saved.nth(MOST_SAVED) {
            let cannot = format!("save more than {MOST_SAVED} locals");
            self.refuse(body.locals[local].name.span(), &cannot, "split it");
        }
        for (id, declaration) in declarations(&body.root) {
            if let (Some(init), Some(_)) = (&declaration.init, as_variable(&declaration.pat)) {
                self.no_saved_borrow(body.bound(id)[0], &init.expr);
            }
        }
        for (each, iterator) in body.suspending_loops() {
            self.no_saved_borrow(iterator, &each.expr);
        }
    }

    /// rustc would refuse to save `&local` too, but in terms of the generated code.
    fn no_saved_borrow(&mut self, holder: LocalId, value: &Expr) {
        let Plan { body, graph, .. } = self.plan;
        let mut stops = self.plan.states.stops_in(&graph.lives[holder].scope).iter();
        if let Expr::Reference(borrow) = bare(value)
            && body.local(&borrow.expr).is_some()
            && stops.any(|&stop| self.plan.saving.locals[holder].live[stop])
        {
            let cannot = "keep a borrow of its own local across a `yield`";
            self.refuse(borrow.expr.span(), cannot, "use it by value or by index");
        }
    }
}

fn is_outcome(Plan { body, .. }: &Plan, value: &Expr) -> bool {
    Vec::from_iter(results(body, &body.root).into_iter().map(Node::id)).contains(&value.id())
}

/// rustc expects the written type of each branch, which it would not if the pattern had a `ref`.
fn is_typed_variable(pat: &Pat) -> bool {
    as_variable(pat).is_some() && written_type(pat).is_some_and(is_complete)
}

/// `dbg!` quotes its argument, and `pin!` keeps it in a hidden local.
fn is_read(call: &Macro) -> bool {
    match macros::kind(call) {
        Kind::Unknown | Kind::Matches | Kind::Inert => false,
        Kind::Values if macros::name(call) != "vec" => false,
        _ => Arguments::of(call).rest.is_empty(),
    }
}
