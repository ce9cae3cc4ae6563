//! Branches, loops, jumps and `try`.

use std::mem;

use syn::spanned::Spanned;
use syn::{Block, Expr, ExprIf, ExprMatch};

use super::builder::{Builder, Target};
use super::{Event, Level, NodeId, Open};
use crate::body::{Id, Node, Part, Usage, holds_yield, links, loop_body};
use crate::syntax::without_guard;

impl Builder<'_> {
    /// Adds a node for each outcome. Goes on from the true one, and returns the other.
    pub fn fork(&mut self, test: Id) -> NodeId {
        let before = self.frontier.clone();
        let failed = self.add(Event::Branch(test, false));
        self.frontier = before;
        self.add(Event::Branch(test, true));
        failed
    }

    /// Goes on from where the condition holds. Returns the nodes at which it has failed.
    fn condition(&mut self, condition: &Expr) -> Vec<NodeId> {
        let test = |link: &Expr| {
            self.operand(link, Usage::Value);
            self.fork(link.id())
        };
        links(condition).into_iter().map(test).collect()
    }

    pub fn if_else(&mut self, choice: &ExprIf) {
        let failed = self.condition(&choice.cond);
        self.branch(Part::Block(&choice.then_branch));
        let ends = mem::replace(&mut self.frontier, failed);
        if let Some((_, otherwise)) = &choice.else_branch {
            self.value(otherwise);
        }
        self.frontier.extend(ends);
    }

    pub fn arms(&mut self, choice: &ExprMatch) {
        self.operand(&choice.expr, Usage::Place);
        let mut untried = self.add(Event::Nothing);
        let mut ends = Vec::new();
        for arm in &choice.arms {
            self.frontier = vec![untried];
            self.add(Event::Branch(arm.body.id(), true));
            if let (_, Some(guard)) = without_guard(&arm.pat) {
                let failed = self.at(Level::Unordered, |builder| builder.condition(guard));
                let passed = mem::replace(&mut self.frontier, failed);
                self.frontier.push(untried);
                untried = self.add(Event::Nothing);
                self.frontier = passed;
            }
            self.branch(Part::Expr(&arm.body));
            ends.append(&mut self.frontier);
        }
        self.frontier = ends;
    }

    /// Walks a block, or a loop if it has a head.
    pub fn breakable(&mut self, id: Id, head: Option<NodeId>, walk: impl FnOnce(&mut Self)) {
        let breaks = Vec::new();
        self.targets.push(Target { id, head, breaks });
        walk(self);
        let target = self.targets.pop().expect("it was pushed above");
        self.frontier.extend(target.breaks);
    }

    pub fn repeat(&mut self, expr: &Expr) {
        if let Expr::ForLoop(each) = expr {
            self.operand(&each.expr, Usage::Value);
        }
        self.scoped(|builder| {
            if let Some(&iterator) = builder.body.iterators.get(&expr.id()) {
                builder.declare(iterator);
            }
            let head = match holds_yield(expr) {
                true => builder.add_at(expr.span(), Event::Loop),
                false => builder.add(Event::Nothing),
            };
            builder.graph.heads.insert(expr.id(), head);
            builder.breakable(expr.id(), Some(head), |builder| builder.round(expr, head));
        });
    }

    /// Walks one round of a loop, and goes on from where there is none to run.
    fn round(&mut self, expr: &Expr, head: NodeId) {
        if let Some(&iterator) = self.body.iterators.get(&expr.id()) {
            let node = self.add(Event::Use(iterator));
            self.graph.lives[iterator].uses.push(node);
        }
        let finished = match expr {
            Expr::While(repeat) => self.condition(&repeat.cond),
            Expr::ForLoop(each) => vec![self.fork(each.body.id())],
            _ => Vec::new(),
        };
        self.branch(Part::Block(loop_body(expr).expect("it is a loop")));
        self.jump_to(head);
        self.frontier = finished;
    }

    pub fn jump(&mut self, jump: &Expr) {
        self.add_at(jump.span(), Event::Jump);
        let id = self.body.targets.get(&jump.id());
        match self.targets.iter_mut().find(|other| Some(&other.id) == id) {
            Some(target) => match (jump, target.head) {
                (Expr::Continue(_), Some(head)) => self.jump_to(head),
                _ => target.breaks.append(&mut self.frontier),
            },
            None => self.frontier.clear(),
        }
    }

    /// A guard runs the `finally`, from wherever the `try` is left. It borrows its locals before
    /// the `try` begins, and the `try` has only borrows of them too.
    pub fn try_finally(&mut self, pair: &Expr, body: &Block, finally: &Block) {
        let shared = Vec::from_iter(self.borrow_all(Part::Block(finally)));
        let outer = self.shared.len();
        self.shared.extend(&shared);
        let start = self.add_at(pair.span(), Event::Try);
        self.branch(Part::Block(body));
        self.shared.truncate(outer);

        let nodes = start..self.next_id();
        for &local in &shared {
            self.graph.lives[local].shared_in.push(nodes.clone());
        }
        self.graph.scopes.push((Open::Try(pair.id()), nodes));
        self.graph.shared.insert(pair.id(), shared);
    }
}
