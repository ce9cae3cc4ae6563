//! Branches, loops, jumps, `try` and closures.

use std::mem;

use syn::{BinOp, Block, Expr, ExprForLoop, ExprIf, ExprMatch, ExprWhile, Label, Lifetime};

use super::builder::{Builder, Closure, Target};
use super::{Condition, Event, Key, LocalId, NodeId, Try, Usage};
use crate::syntax::patterns::without_guard;
use crate::syntax::query::{Search, as_name};

impl Builder {
    /// Adds a node for each outcome. Goes on from the true one, and returns the other.
    pub fn fork(&mut self, condition: impl Fn(bool) -> Condition) -> NodeId {
        let before = self.frontier.clone();
        let otherwise = self.add(Event::Branch(Box::new(condition(false))));
        self.frontier = before;
        self.add(Event::Branch(Box::new(condition(true))));
        otherwise
    }

    /// Goes on from where the condition holds. Returns the nodes at which it has failed.
    fn condition(&mut self, condition: &Expr) -> Vec<NodeId> {
        self.link_of_chain(condition, true)
    }

    fn link_of_chain(&mut self, condition: &Expr, is_last: bool) -> Vec<NodeId> {
        match condition {
            Expr::Binary(both) if matches!(both.op, BinOp::And(_)) => {
                let mut failed = self.link_of_chain(&both.left, false);
                failed.extend(self.link_of_chain(&both.right, is_last));
                failed
            }
            Expr::Let(test) => {
                let subject = self.subject(&test.expr, &[&test.pat]);
                let failed = self.fork(|holds| Condition::Is(condition.clone(), holds));
                self.bind(&test.pat, &subject);
                self.take_apart(&test.pat, &subject);
                if is_last {
                    self.pick_fields(&test.pat, &subject);
                }
                vec![failed]
            }
            _ => {
                self.expr(condition, Usage::Borrow);
                vec![self.fork(|holds| Condition::Is(condition.clone(), holds))]
            }
        }
    }

    fn guarded_block(&mut self, condition: &Expr, block: &Block) -> Vec<NodeId> {
        self.scoped(|builder, start| {
            let failed = builder.condition(condition);
            builder.block_from(start, block);
            failed
        })
    }

    pub fn branch(&mut self, branch: &ExprIf) {
        let failed = self.guarded_block(&branch.cond, &branch.then_branch);
        let ends = mem::replace(&mut self.frontier, failed);
        if let Some((_, otherwise)) = &branch.else_branch {
            self.value(otherwise);
        }
        self.frontier.extend(ends);
    }

    pub fn matched(&mut self, matched: &ExprMatch) {
        let patterns: Vec<_> = matched.arms.iter().map(|arm| &arm.pat).collect();
        let mut subject = self.subject(&matched.expr, &patterns);
        let guards: Vec<_> = patterns
            .iter()
            .filter_map(|pat| without_guard(pat).1)
            .collect();
        subject.is_guarded = !guards.is_empty();
        // A guard that uses the local needs it where it is, and a `finally` has nowhere to put it.
        let is_in_guard = as_name(&matched.expr)
            .is_some_and(|name| guards.iter().any(|guard| guard.mentions(name)));
        if is_in_guard || subject.is_guarded && subject.local < Some(self.outside_finally) {
            subject.local = None;
        }

        let mut untried = self.add(Event::Nothing);
        let mut ends = Vec::new();
        for arm in &matched.arms {
            self.scoped(|builder, start| {
                let (pattern, guard) = without_guard(&arm.pat);
                builder.frontier = vec![untried];
                builder.add(Event::Branch(Box::new(Condition::Matches(
                    arm.pat.clone(),
                    true,
                ))));
                builder.bind(pattern, &subject);
                if let Some(guard) = guard {
                    let failed = builder.condition(guard);
                    let passed = mem::replace(&mut builder.frontier, failed);
                    builder.frontier.push(untried);
                    untried = builder.add(Event::Nothing);
                    builder.frontier = passed;
                }
                builder.take_apart(pattern, &subject);
                builder.pick_fields(pattern, &subject);
                match &*arm.body {
                    Expr::Block(body) if body.label.is_none() => {
                        builder.block_from(start, &body.block)
                    }
                    body => {
                        builder.ready(start);
                        builder.value(body);
                    }
                }
            });
            ends.append(&mut self.frontier);
        }
        self.frontier = ends;
    }

    /// The head of a loop that is a statement is the node at which that statement begins.
    fn head(&mut self) -> NodeId {
        match self.frontier[..] {
            [node] if matches!(self.graph.nodes[node].event, Event::Statement) => node,
            _ => self.add(Event::Nothing),
        }
    }

    /// Walks a loop or a labelled block. `walk` returns the exits that are not a `break`.
    fn breakable(
        &mut self,
        label: &Option<Label>,
        head: Option<NodeId>,
        walk: impl FnOnce(&mut Self) -> Vec<NodeId>,
    ) {
        self.targets.push(Target::Breakable {
            label: label.as_ref().map(|label| label.name.clone()),
            head,
            exits: Vec::new(),
        });
        let finished = walk(self);
        head.into_iter().for_each(|head| self.jump_to(head));
        self.frontier.extend(finished);
        if let Some(Target::Breakable { exits, .. }) = self.targets.pop() {
            self.frontier.extend(exits);
        }
    }

    pub fn labelled_block(&mut self, label: &Option<Label>, block: &Block) {
        self.breakable(label, None, |builder| {
            builder.block(block);
            Vec::new()
        });
    }

    pub fn endless_loop(&mut self, label: &Option<Label>, body: &Block) {
        let head = self.head();
        self.breakable(label, Some(head), |builder| {
            builder.block(body);
            Vec::new()
        });
    }

    pub fn while_loop(&mut self, looped: &ExprWhile) {
        let head = self.head();
        self.breakable(&looped.label, Some(head), |builder| {
            builder.guarded_block(&looped.cond, &looped.body)
        });
    }

    pub fn for_loop(&mut self, looped: &ExprForLoop) {
        let item = self.item_of(&looped.expr);
        // A resumed machine enters such a loop afresh, by borrowing its hidden iterator again.
        let reentered = looped.body.holds_yield().then(|| self.head());
        self.value(&looped.expr);
        let head = reentered.unwrap_or_else(|| self.add(Event::Nothing));
        self.breakable(&looped.label, Some(head), |builder| {
            let exhausted = builder.fork(|holds| Condition::HasItem((*looped.pat).clone(), holds));
            builder.scoped(|builder, start| {
                builder.bind_item(&looped.pat, &item, &looped.expr);
                builder.block_from(start, &looped.body);
            });
            vec![exhausted]
        });
    }

    /// `break`, or `continue` if it goes `to_head`.
    pub fn jump(&mut self, wanted: Option<&Lifetime>, to_head: bool) {
        for index in (0..self.targets.len()).rev() {
            match &mut self.targets[index] {
                Target::Finally(ends) => self.frontier.extend(&*ends),
                Target::Breakable { label, head, exits } => {
                    if wanted.map_or(head.is_some(), |wanted| label.as_ref() == Some(wanted)) {
                        match head.filter(|_| to_head) {
                            Some(head) => self.jump_to(head),
                            None => exits.append(&mut self.frontier),
                        }
                        break;
                    }
                }
            }
        }
        self.frontier.clear();
    }

    /// A macro may hide a `break` or a `continue`. Inside a labelled block, rustc refuses those.
    pub fn hidden_jumps(&mut self) {
        let mut breakables = self.targets.iter().filter_map(|target| match target {
            Target::Breakable { head, .. } => Some(head.is_some()),
            Target::Finally(_) => None,
        });
        if breakables.next_back() == Some(true) {
            self.optional(|builder| builder.jump(None, true));
            self.optional(|builder| builder.jump(None, false));
        }
    }

    pub fn try_finally(&mut self, key: Key, body: &Block, finally: &Block) {
        let before = mem::take(&mut self.frontier);
        let (outside, finally_start) = (self.graph.locals.len(), self.next_id());
        let outer = mem::replace(&mut self.outside_finally, outside);
        self.block(finally);
        self.outside_finally = outer;
        let finally = finally_start..self.next_id();
        let finally_ends = mem::replace(&mut self.frontier, before);

        let is_used = |local: &LocalId| {
            self.graph.locals[*local]
                .uses
                .last()
                .is_some_and(|node| finally.contains(node))
        };
        let pinned: Vec<LocalId> = (0..outside).filter(is_used).collect();
        for &local in &pinned {
            self.use_local(local, Usage::Borrow);
        }

        let (index, start) = (self.graph.tries.len(), self.next_id());
        self.graph.sites.tries.insert(key, index);
        let outer = self.pinned.len();
        self.pinned.extend(&pinned);
        self.graph.tries.push(Try {
            body: start..start,
            finally,
            pinned,
        });
        self.targets.push(Target::Finally(finally_ends.clone()));
        self.block(body);
        self.targets.pop();
        self.pinned.truncate(outer);
        self.graph.tries[index].body.end = self.next_id();
        self.frontier.extend(finally_ends);
    }

    /// A closure or an `async` block. Its body is a graph apart, and its captures are the events.
    pub fn closure(&mut self, key: Key, is_move: bool, walk: impl FnOnce(&mut Self)) {
        let outer = (mem::take(&mut self.frontier), mem::take(&mut self.targets));
        self.closures.push(Closure {
            outside: self.graph.locals.len(),
            captured: Vec::new(),
        });
        self.scoped(|builder, _| walk(builder));
        (self.frontier, self.targets) = outer;

        let mut captured = self
            .closures
            .pop()
            .map(|closure| closure.captured)
            .unwrap_or_default();
        captured.sort_by_key(|&(local, _)| local);
        let captures = captured.chunk_by(|a, b| a.0 == b.0).map(|uses| {
            let is_moved = uses
                .iter()
                .any(|&(_, usage)| matches!(usage, Usage::Move | Usage::Capture));
            let is_in_part = uses
                .iter()
                .all(|&(_, usage)| matches!(usage, Usage::BorrowPart | Usage::TakeApart { .. }));
            let usage = match (is_move, is_in_part) {
                (true, true) => Usage::Spend,
                (true, false) => Usage::Move,
                (false, true) => Usage::BorrowPart,
                (false, false) if is_moved && uses[0].0 >= self.outside_finally => Usage::Capture,
                (false, false) => Usage::Borrow,
            };
            self.use_local(uses[0].0, usage)
        });
        let captures = captures.collect();
        self.graph.sites.captures.insert(key, captures);
    }
}
