//! What the machine relies on, and only rustc can tell. `emit::proofs` has it tell.
//!
//! When an arm ends at a stop, only named locals are saved. So nothing else that has a destructor
//! may be alive there: no temporary, no operand that waits for another, and nothing that a pattern
//! has left behind.

use std::collections::HashMap;

use syn::{Block, Expr, ExprIf, ExprMatch, Pat, Stmt, UnOp, parse_quote};

use super::Plan;
use crate::body::{
    Id, Node, Usage, bare, first_jump, loop_body, macro_calls, operands, place_root, results,
};
use crate::syntax::{Operator, as_variable, finally, has_ref, macros, without_guard, without_type};

pub enum Obligation {
    /// This value has no destructor.
    NoDestructor,
    /// This `-` or `!` gives a number. A proof coerces its operand to the type that is expected of it.
    Number,
    /// This method call consumes its receiver, or that has no destructor.
    ReceiverConsumed,
    /// Each of these patterns leaves nothing of this value that has a destructor.
    NothingLeft(Vec<Pat>),
    /// The same, for each item of this iterator.
    NothingLeftOfItems(Box<Pat>),
    /// This operation does not move out of the slot that the operand at this index is in. The
    /// borrow checker would catch that too, but in terms of the generated code.
    OperandStays(usize),
    /// Nor do these patterns.
    SubjectStays(Vec<Pat>),
    /// Nor does reading this value.
    ValueStays,
}

pub type Obligations = HashMap<Id, Vec<Obligation>>;

pub fn find(plan: &Plan) -> Obligations {
    let found = Obligations::new();
    let mut finder = Finder { plan, found };
    finder.value(&plan.body.root, false);
    finder.found
}

/// Where `is_before_stop`, a stop may come after the expression and before the end of its statement.
struct Finder<'a> {
    plan: &'a Plan,
    found: Obligations,
}

impl Finder<'_> {
    fn add(&mut self, expr: &Expr, obligation: Obligation) {
        let id = bare(expr).id();
        self.found.entry(id).or_default().push(obligation);
    }

    fn block(&mut self, block: &Block, is_before_stop: bool) {
        let can_stop = |stmt| self.plan.can_suspend(stmt);
        let last_stop = block.stmts.iter().rposition(can_stop);
        for (index, stmt) in block.stmts.iter().enumerate() {
            match stmt {
                Stmt::Local(declaration) => self.declaration(declaration, Some(index) <= last_stop),
                Stmt::Expr(tail, None) if index + 1 == block.stmts.len() => {
                    self.value(tail, is_before_stop);
                }
                Stmt::Expr(expr, _) => self.value(expr, false),
                Stmt::Item(_) | Stmt::Macro(_) => {}
            }
        }
    }

    fn declaration(&mut self, declaration: &syn::Local, is_open_at_stop: bool) {
        let pattern = without_type(&declaration.pat);
        let init = declaration.init.as_ref().expect("one with none is refused");
        if is_open_at_stop {
            self.extended(&init.expr, has_ref(pattern));
        }
        match as_variable(pattern) {
            Some(_) => self.value(&init.expr, false),
            None => self.subject(&init.expr, vec![pattern.clone()], Vec::new()),
        }
        if let Some((_, otherwise)) = &init.diverge {
            self.value(otherwise, false);
        }
    }

    /// A `let` can keep a temporary until the end of its block. This finds all those that it may.
    fn extended(&mut self, value: &Expr, is_borrowed: bool) {
        use Expr::*;
        if is_borrowed && self.is_temporary(place_root(value)) {
            self.require_no_destructor(place_root(value));
        }
        for part in results(&self.plan.body, place_root(value)) {
            let borrows = match (part, macro_calls::opened(part)) {
                (_, Some((written, _))) if macros::name(written) == "format_args" => true,
                (Reference(_) | RawAddr(_), _) => true,
                // A call may be that of a tuple struct or a variant.
                (Call(_) | Tuple(_) | Struct(_) | Cast(_) | Range(_), None) => false,
                _ => continue,
            };
            for (operand, _) in operands(&self.plan.body, part, Usage::Value) {
                self.extended(operand, borrows);
            }
        }
    }

    fn value(&mut self, expr: &Expr, is_before_stop: bool) {
        self.expr(expr, Usage::Value, is_before_stop);
    }

    fn expr(&mut self, expr: &Expr, usage: Usage, is_before_stop: bool) {
        self.parts(bare(expr), is_before_stop);
        if is_before_stop && usage == Usage::Place && self.is_temporary(expr) {
            self.require_no_destructor(expr);
        } else if usage == Usage::Value && self.is_read_in_slot(bare(expr)) {
            self.add(expr, Obligation::ValueStays);
        }
    }

    fn parts(&mut self, expr: &Expr, is_before_stop: bool) {
        if let Some((body, finally)) = finally::blocks(expr) {
            self.block(body, is_before_stop);
            return self.block(finally, false);
        }
        match expr {
            Expr::Block(inner) => self.block(&inner.block, is_before_stop),
            Expr::If(choice) => self.if_else(choice, is_before_stop),
            Expr::Match(choice) => self.arms(choice, is_before_stop),
            Expr::While(repeat) => {
                self.condition(&repeat.cond, self.plan.can_suspend(&repeat.body), false)
            }
            Expr::ForLoop(each) => {
                let can_stop = self.plan.can_suspend(&each.body);
                if can_stop {
                    self.add(&each.expr, Obligation::NothingLeftOfItems(each.pat.clone()));
                }
                self.value(&each.expr, is_before_stop || can_stop);
            }
            _ => self.operation(expr, is_before_stop),
        }
        if let Some(body) = loop_body(expr) {
            self.block(body, false);
        }
    }

    fn if_else(&mut self, choice: &ExprIf, is_before_stop: bool) {
        let otherwise = choice.else_branch.as_ref().map(|(_, branch)| &**branch);
        let can_then_stop = is_before_stop || self.plan.can_suspend(&choice.then_branch);
        let can_else_stop =
            is_before_stop || otherwise.is_some_and(|branch| self.plan.can_suspend(branch));
        self.condition(&choice.cond, can_then_stop, can_else_stop);
        self.block(&choice.then_branch, is_before_stop);
        if let Some(otherwise) = otherwise {
            self.value(otherwise, is_before_stop);
        }
    }

    /// The temporaries of a `let` last through the branch, and in edition 2021 through the `else`.
    fn condition(&mut self, condition: &Expr, can_then_stop: bool, can_else_stop: bool) {
        let Expr::Let(test) = condition else {
            return self.value(condition, false);
        };
        let matched = can_then_stop.then(|| (*test.pat).clone());
        let unmatched = can_else_stop.then(|| complement(&test.pat));
        let stopping = matched.into_iter().chain(unmatched).collect();
        self.subject(&test.expr, vec![(*test.pat).clone()], stopping);
    }

    fn arms(&mut self, choice: &ExprMatch, is_before_stop: bool) {
        let (mut patterns, mut stopping) = (Vec::new(), Vec::new());
        for arm in &choice.arms {
            let (pattern, guard) = without_guard(&arm.pat);
            patterns.push(pattern.clone());
            if is_before_stop || self.plan.can_suspend(&*arm.body) {
                stopping.push(pattern.clone());
            }
            if let Some(guard) = guard {
                self.value(guard, false);
            }
            self.value(&arm.body, is_before_stop);
        }
        self.subject(&choice.expr, patterns, stopping);
    }

    /// `stopping` are the patterns that may have matched `subject` when the machine stops.
    fn subject(&mut self, subject: &Expr, patterns: Vec<Pat>, stopping: Vec<Pat>) {
        self.parts(bare(subject), !stopping.is_empty());
        if self.is_in_slot(subject) {
            self.add(subject, Obligation::SubjectStays(patterns));
        } else if self.is_temporary(subject) && !stopping.is_empty() {
            self.add(subject, Obligation::NothingLeft(stopping));
        }
    }

    fn operation(&mut self, expr: &Expr, mut is_before_stop: bool) {
        // These stop after their operands, and either side of `+=` may run first.
        let may_stop_later = matches!(expr, Expr::Yield(_) | Expr::Try(_))
            || Operator::of(expr) == Some(Operator::CompoundAssignment);
        is_before_stop |= may_stop_later && self.plan.can_suspend(expr);
        if let Expr::Unary(sign) = expr
            && !matches!(sign.op, UnOp::Deref(_))
            && let Expr::MethodCall(_) | Expr::Call(_) | Expr::Reference(_) = bare(&sign.expr)
            && is_before_stop
        {
            self.add(expr, Obligation::Number);
        }
        let mut operands = operands(&self.plan.body, expr, Usage::Value);
        let first_place = operands.iter().position(|used| used.1 == Usage::Place);
        let can_be_in_closure = |(operand, _): &(&Expr, Usage)| first_jump(operand).is_none();
        if let Expr::MethodCall(call) = expr
            && self.is_temporary(&call.receiver)
            && operands[1..].iter().all(can_be_in_closure)
        {
            if is_before_stop {
                self.add(expr, Obligation::ReceiverConsumed);
            }
            self.parts(bare(operands.remove(0).0), is_before_stop);
        } else if matches!(expr, Expr::MethodCall(_) | Expr::Call(_) | Expr::Struct(_))
            && macro_calls::kind(expr).is_none()
            && let Some(index) = first_place
            && self.may_be_last_use_of_slot(place_root(operands[index].0))
            && operands.iter().all(can_be_in_closure)
        {
            self.add(expr, Obligation::OperandStays(index));
        }

        let can_stop = |&(operand, _): &(&Expr, Usage)| self.plan.can_suspend(operand);
        let last_stop = operands.iter().rposition(can_stop);
        for (index, (operand, usage)) in operands.into_iter().enumerate() {
            let is_waiting = Some(index) < last_stop;
            if is_waiting && usage == Usage::Value {
                self.require_no_destructor(operand);
            }
            self.expr(operand, usage, is_before_stop || is_waiting);
        }
    }

    /// A proof about a whole list would hide what type rustc expects of its elements.
    fn require_no_destructor(&mut self, expr: &Expr) {
        for part in results(&self.plan.body, expr) {
            self.add(part, Obligation::NoDestructor);
        }
    }

    /// Whether it is a field of a saved local, or a last move of one that cannot empty the slot.
    fn is_read_in_slot(&self, value: &Expr) -> bool {
        let is_left = |(local, node): (usize, _)| {
            self.plan.saving.locals[local].moves.contains(&node)
                && !self.plan.saving.takes.contains_key(&node)
        };
        matches!(value, Expr::Field(_)) && self.is_in_slot(value)
            || self.plan.slot_use(value).is_some_and(is_left)
    }

    /// Whether `place` is in a slot, and a proof can name it in a closure.
    fn is_in_slot(&self, place: &Expr) -> bool {
        self.plan.slot_use(place_root(place)).is_some() && first_jump(place).is_none()
    }

    fn may_be_last_use_of_slot(&self, mention: &Expr) -> bool {
        let Plan { graph, saving, .. } = self.plan;
        self.plan.slot_use(mention).is_some_and(|(local, node)| {
            let is_dead = |&next: &usize| !saving.locals[local].live[next];
            !graph.lives[local].shared_in.is_empty() || graph.nodes[node].next.iter().all(is_dead)
        })
    }

    /// Whether, as a place, it would be a temporary. A path may be a constant or a unit struct.
    fn is_temporary(&self, expr: &Expr) -> bool {
        let expr = bare(expr);
        let is_place = place_root(expr).id() != expr.id() || self.plan.body.local(expr).is_some();
        !is_place && !matches!(expr, Expr::Lit(_))
    }
}

/// A pattern for what `pattern` does not match.
fn complement(pattern: &Pat) -> Pat {
    fn is_irrefutable(pattern: &Pat) -> bool {
        match pattern {
            Pat::Tuple(tuple) => tuple.elems.iter().all(is_irrefutable),
            Pat::Reference(reference) => is_irrefutable(&reference.pat),
            _ => matches!(pattern, Pat::Wild(_)) || as_variable(pattern).is_some(),
        }
    }
    match pattern {
        // If this `Some` is not the standard one, the proof has a type error.
        Pat::TupleStruct(some)
            if some.path.is_ident("Some") && some.elems.iter().all(is_irrefutable) =>
        {
            parse_quote!(::core::option::Option::None)
        }
        _ => parse_quote!(_),
    }
}
