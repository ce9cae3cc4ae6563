//! Walks the body in the order in which it runs: nodes, scopes and the uses of locals.

use std::mem;

use syn::spanned::Spanned;
use syn::{Block, Expr, Stmt};

use super::{Event, Graph, Life, Node, NodeId, Open};
use crate::body::{
    Body, Id, LocalId, Node as _, Part, Usage, bare, holds_yield, macro_calls, operands, place_of,
};
use crate::syntax::{Operator, as_variable, finally, macros};

pub struct Builder<'a> {
    pub body: &'a Body,
    is_fallible: bool,
    pub graph: Graph,
    /// The nodes that lead to the next one. Empty where control cannot reach.
    pub frontier: Vec<NodeId>,
    /// The locals in scope, oldest first.
    visible: Vec<LocalId>,
    /// The enclosing loops and blocks, from the body's own inwards.
    pub targets: Vec<Target>,
    /// The locals that the `finally` of an enclosing `try` uses.
    pub shared: Vec<LocalId>,
    /// Nothing here is a last use. A guard can run once for each alternative of its pattern, and
    /// the left side of `+=` runs before or after the right, as their types decide.
    is_unordered: bool,
}

pub struct Target {
    pub id: Id,
    pub head: Option<NodeId>,
    pub breaks: Vec<NodeId>,
}

pub fn build(body: &Body, is_fallible: bool) -> Graph {
    let mut builder = Builder {
        body,
        is_fallible,
        graph: Graph::default(),
        frontier: Vec::new(),
        visible: Vec::new(),
        targets: Vec::new(),
        shared: Vec::new(),
        is_unordered: false,
    };
    builder.graph.lives = vec![Life::default(); body.locals.len()];
    builder.add(Event::Nothing);
    builder.scoped(|builder| {
        for parameter in 0..body.parameters {
            builder.declare(parameter, true);
        }
        builder.value(&body.root);
    });
    builder.add(Event::End);
    builder.graph.scopes.sort_by_key(|(_, scope)| scope.start);
    builder.graph
}

impl Builder<'_> {
    pub fn next_id(&self) -> NodeId {
        self.graph.nodes.len()
    }

    pub fn add(&mut self, event: Event) -> NodeId {
        let node = self.next_id();
        self.graph.nodes.push(Node {
            event,
            next: Vec::new(),
            previous: Vec::new(),
        });
        self.jump_to(node);
        self.frontier.push(node);
        node
    }

    pub fn jump_to(&mut self, target: NodeId) {
        for from in mem::take(&mut self.frontier) {
            if self.graph.is_reachable(from) {
                self.graph.nodes[from].next.push(target);
                self.graph.nodes[target].previous.push(from);
            }
        }
    }

    /// Walks code that may not run.
    fn optional(&mut self, walk: impl FnOnce(&mut Self)) {
        let skipped = self.add(Event::Nothing);
        walk(self);
        self.frontier.push(skipped);
    }

    pub fn unordered<T>(&mut self, walk: impl FnOnce(&mut Self) -> T) -> T {
        let was_unordered = mem::replace(&mut self.is_unordered, true);
        let result = walk(self);
        self.is_unordered = was_unordered;
        result
    }

    pub fn scoped(&mut self, walk: impl FnOnce(&mut Self)) {
        let outer = self.visible.len();
        walk(self);
        let end = self.next_id();
        for local in self.visible.drain(outer..) {
            let scope = &mut self.graph.lives[local].scope;
            scope.end = end;
            self.graph.scopes.push((Open::Local(local), scope.clone()));
        }
    }

    pub fn declare(&mut self, local: LocalId, has_value: bool) {
        let node = self.add(match has_value {
            true => Event::Assign(local),
            false => Event::Nothing,
        });
        self.visible.push(local);
        let life = &mut self.graph.lives[local];
        life.scope.start = node;
        life.assignments.extend(has_value.then_some(node));
    }

    /// Walks a block or the body of an arm, in the scope of what has been bound for it.
    pub fn branch(&mut self, code: Part) {
        self.scoped(|builder| {
            for &local in builder.body.bound(code.id()) {
                builder.declare(local, true);
            }
            match code {
                Part::Expr(expr) => builder.value(expr),
                Part::Block(block) => builder.block(block),
            }
        });
    }

    fn block(&mut self, block: &Block) {
        let start = self.next_id();
        for stmt in &block.stmts {
            self.stmt(stmt);
        }
        self.graph.note_nodes(block.id(), start);
    }

    fn stmt(&mut self, stmt: &Stmt) {
        let start = self.add(match stmt {
            // Paths that meet here can meet at the head of the loop instead.
            Stmt::Expr(repeat @ (Expr::Loop(_) | Expr::While(_)), _) if holds_yield(repeat) => {
                Event::Nothing
            }
            _ => Event::Statement(stmt.span()),
        });
        match stmt {
            Stmt::Local(declaration) => self.declaration(stmt.id(), declaration),
            Stmt::Expr(expr, _) => self.value(expr),
            Stmt::Item(_) | Stmt::Macro(_) => {}
        }
        self.graph.note_nodes(stmt.id(), start);
    }

    fn declaration(&mut self, id: Id, declaration: &syn::Local) {
        if let Some(init) = &declaration.init {
            let usage = as_variable(&declaration.pat).map_or(Usage::Place, |_| Usage::Value);
            self.expr(&init.expr, usage);
            if let Some((_, otherwise)) = &init.diverge {
                let failed = self.fork(id);
                let matched = mem::replace(&mut self.frontier, vec![failed]);
                self.value(otherwise);
                self.frontier = matched;
            }
        }
        for &local in self.body.bound(id) {
            self.declare(local, declaration.init.is_some());
        }
    }

    pub fn value(&mut self, expr: &Expr) {
        self.expr(expr, Usage::Value);
    }

    pub fn expr(&mut self, expr: &Expr, usage: Usage) {
        let start = self.next_id();
        match expr {
            Expr::Path(_) => self.mention(expr, usage),
            Expr::Closure(_) | Expr::Async(_) => _ = self.borrow_all(Part::Expr(expr)),
            Expr::Block(inner) => self.breakable(expr.id(), None, |builder| {
                builder.branch(Part::Block(&inner.block));
            }),
            Expr::Unsafe(inner) => self.branch(Part::Block(&inner.block)),
            Expr::If(choice) => match finally::blocks(expr) {
                Some((body, finally)) => self.try_finally(expr.id(), body, finally),
                None => self.if_else(choice),
            },
            Expr::Match(choice) => self.arms(choice),
            Expr::Loop(_) | Expr::While(_) | Expr::ForLoop(_) => self.repeat(expr),
            _ => {
                self.operation(expr, usage);
                self.transfer(expr);
            }
        }
        self.graph.note_nodes(expr.id(), start);
    }

    fn operation(&mut self, expr: &Expr, usage: Usage) {
        if let Expr::Assign(assign) = expr
            && let Some(local) = self.body.local(&assign.left)
            && self.owns(local)
        {
            self.value(&assign.right);
            let node = self.add(Event::Assign(local));
            self.graph.lives[local].assignments.push(node);
            self.graph.mentions.insert(bare(&assign.left).id(), node);
            return;
        }
        let is_assertion = macro_calls::kind(expr) == Some(macros::Kind::Assert);
        for (index, (operand, usage)) in operands(self.body, expr, usage).into_iter().enumerate() {
            let walk = |builder: &mut Self| builder.expr(operand, usage);
            match (Operator::of(expr), index) {
                (Some(Operator::CompoundAssignment), 1) => self.unordered(walk),
                (Some(Operator::Lazy), 1) => self.optional(walk),
                _ if is_assertion => self.optional(walk),
                _ => walk(self),
            }
        }
    }

    /// What a jump or a suspension does, once its operand is computed.
    fn transfer(&mut self, expr: &Expr) {
        match expr {
            Expr::Break(_) | Expr::Continue(_) => self.jump(expr),
            Expr::Return(_) => self.targets[0].breaks.append(&mut self.frontier),
            Expr::Yield(_) => _ = self.add(Event::Yield(place_of(expr))),
            Expr::Try(_) => self.optional(|builder| {
                builder.add(match builder.is_fallible {
                    true => Event::ReturnFailure,
                    false => Event::YieldFailure(place_of(expr)),
                });
                builder.frontier.clear();
            }),
            _ if macro_calls::kind(expr) == Some(macros::Kind::Panic) => self.frontier.clear(),
            _ => {}
        }
    }

    /// Whether the code being walked can move a local, or give it a new value, just once.
    fn owns(&self, local: LocalId) -> bool {
        !self.is_unordered && !self.shared.contains(&local)
    }

    fn mention(&mut self, path: &Expr, usage: Usage) {
        if let Some(local) = self.body.local(path) {
            let node = self.add_use(local, usage == Usage::Value && self.owns(local));
            self.graph.mentions.insert(path.id(), node);
        }
    }

    pub fn add_use(&mut self, local: LocalId, is_move: bool) -> NodeId {
        let node = self.add(match is_move {
            true => Event::Move(local),
            false => Event::Use(local),
        });
        self.graph.lives[local].uses.push(node);
        node
    }

    /// Code that runs at another time is not walked. It borrows the locals from outside it.
    pub fn borrow_all(&mut self, code: Part) -> Vec<LocalId> {
        let mut borrowed = Vec::new();
        for expr in code.expressions() {
            if let Some(&local) = self.body.mentions.get(&expr.id())
                && self.visible.contains(&local)
            {
                self.mention(expr, Usage::Place);
                borrowed.push(local);
            }
        }
        borrowed
    }
}
