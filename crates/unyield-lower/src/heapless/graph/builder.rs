//! Walks the body in the order in which it runs: nodes, scopes and the uses of locals.

use std::{collections::BTreeSet, mem};

use proc_macro2::Span;
use syn::spanned::Spanned;
use syn::{Block, Expr, Stmt};

use super::{Event, Graph, Level, Life, Node, NodeId, Open, Position};
use crate::body::Usage::{Place, Value};
use crate::body::{
    Body, Id, LocalId, Node as _, Part, Usage, bare, holds_yield, macro_calls, operands, place_of,
    results,
};
use crate::syntax::{Operator, as_variable, finally, has_ref, is_complete, macros, written_type};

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
    /// That of the next node.
    pub position: Position,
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
        position: Position {
            span: Span::call_site(),
            level: Level::Statement,
            statement: None,
        },
    };
    builder.graph.lives = vec![Life::default(); body.locals.len()];
    builder.add(Event::Nothing);
    builder.scoped(|builder| {
        for parameter in 0..body.parameters {
            builder.declare(parameter);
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
        match event {
            Event::Statement
            | Event::Assign(_)
            | Event::Move(_)
            | Event::Use(_)
            | Event::ReturnFailure => {}
            _ => self.position.statement = None,
        }
        let node = self.next_id();
        self.graph.nodes.push(Node {
            event,
            position: self.position,
            next: Vec::new(),
            previous: Vec::new(),
        });
        self.jump_to(node);
        self.frontier.push(node);
        node
    }

    pub fn add_at(&mut self, span: Span, event: Event) -> NodeId {
        self.position.span = span;
        self.add(event)
    }

    pub fn jump_to(&mut self, target: NodeId) {
        for from in mem::take(&mut self.frontier) {
            if self.graph.is_reachable(from) {
                self.graph.nodes[from].next.push(target);
                self.graph.nodes[target].previous.push(from);
            }
        }
    }

    /// Walks code that is at least this deep.
    pub fn at<T>(&mut self, level: Level, walk: impl FnOnce(&mut Self) -> T) -> T {
        let outer = self.position.level;
        self.position.level = level.max(outer);
        let result = walk(self);
        self.position.level = outer;
        result
    }

    /// Walks a statement or the body of a `match` arm. One inside an operand does not count.
    fn statement(&mut self, id: Id, walk: impl FnOnce(&mut Self)) {
        if self.position.level >= Level::Operand {
            return walk(self);
        }
        self.position.statement = Some(id);
        walk(self);
        self.position.statement = None;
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

    pub fn declare(&mut self, local: LocalId) {
        let declared = &self.body.locals[local];
        let node = self.add_at(declared.name.span(), Event::Assign(local));
        let has_value = declared.value.is_some() || local < self.body.parameters;
        self.visible.push(local);
        let life = &mut self.graph.lives[local];
        life.scope.start = node;
        life.assignments.extend(has_value.then_some(node));
    }

    /// Walks a block or the body of an arm, in the scope of what has been bound for it.
    pub fn branch(&mut self, code: Part) {
        self.scoped(|builder| {
            for &local in builder.body.bound(code.id()) {
                builder.declare(local);
            }
            match code {
                Part::Expr(expr) => builder.statement(expr.id(), |builder| builder.value(expr)),
                Part::Block(block) => builder.block(block),
            }
        });
    }

    fn block(&mut self, block: &Block) {
        let start = self.next_id();
        for stmt in &block.stmts {
            self.statement(stmt.id(), |builder| builder.stmt(stmt));
        }
        self.graph.note_nodes(block.id(), start);
    }

    fn stmt(&mut self, stmt: &Stmt) {
        let event = match stmt {
            // Paths that meet here can meet at the head of the loop instead.
            Stmt::Expr(repeat @ (Expr::Loop(_) | Expr::While(_)), _) if holds_yield(repeat) => {
                Event::Nothing
            }
            _ => Event::Statement,
        };
        let start = self.add_at(stmt.span(), event);
        match stmt {
            Stmt::Local(declaration) => self.declaration(stmt.id(), declaration),
            Stmt::Expr(expr, Some(_)) if self.has_branches(expr) => self.operand(expr, Value),
            Stmt::Expr(tail, None) if assigns_list(tail) => self.operand(tail, Value),
            Stmt::Expr(expr, _) => self.value(expr),
            Stmt::Item(_) | Stmt::Macro(_) => {}
        }
        self.graph.note_nodes(stmt.id(), start);
    }

    fn declaration(&mut self, id: Id, declaration: &syn::Local) {
        if let Some(init) = &declaration.init {
            let usage = as_variable(&declaration.pat).map_or(Place, |_| Value);
            let level = match written_type(&declaration.pat).map(is_complete) {
                Some(true) if usage == Value && init.diverge.is_none() => Level::Statement,
                Some(true) if !has_ref(&declaration.pat) => Level::Value,
                Some(true) | None if !self.has_branches(&init.expr) => Level::Value,
                _ => Level::Operand,
            };
            self.at(level, |builder| builder.expr(&init.expr, usage));
            if let Some((_, otherwise)) = &init.diverge {
                let failed = self.fork(id);
                let matched = mem::replace(&mut self.frontier, vec![failed]);
                self.value(otherwise);
                self.frontier = matched;
            }
        }
        for &local in self.body.bound(id) {
            self.declare(local);
        }
    }

    /// With no type to expect, rustc coerces branches to each other, outside any braces of an arm's.
    fn has_branches(&self, value: &Expr) -> bool {
        results(self.body, value).len() > 1
    }

    pub fn value(&mut self, expr: &Expr) {
        self.expr(expr, Value);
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
                Some((body, finally)) => self.try_finally(expr, body, finally),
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
            self.operand(&assign.right, Value);
            let node = self.add_at(assign.left.span(), Event::Assign(local));
            self.graph.lives[local].assignments.push(node);
            self.graph.mentions.insert(bare(&assign.left).id(), node);
            return;
        }
        let is_assertion = macro_calls::kind(expr) == Some(macros::Kind::Assert);
        for (index, (operand, usage)) in operands(self.body, expr, usage).into_iter().enumerate() {
            let operator = Operator::of(expr).filter(|_| index == 1);
            let level = match expr {
                Expr::Yield(_) | Expr::Paren(_) | Expr::Group(_) => Level::Value,
                _ if operator == Some(Operator::CompoundAssignment) => Level::Unordered,
                _ => Level::Operand,
            };
            let is_optional = is_assertion || operator == Some(Operator::Lazy);
            let skipped = is_optional.then(|| self.add(Event::Nothing));
            self.at(level, |builder| builder.expr(operand, usage));
            self.frontier.extend(skipped);
        }
    }

    pub fn operand(&mut self, expr: &Expr, usage: Usage) {
        self.at(Level::Operand, |builder| builder.expr(expr, usage));
    }

    /// What a jump or a suspension does, once its operand is computed.
    fn transfer(&mut self, expr: &Expr) {
        match expr {
            Expr::Break(_) | Expr::Continue(_) => self.jump(expr),
            Expr::Return(jump) => {
                self.add_at(jump.return_token.span, Event::Return);
                self.targets[0].breaks.append(&mut self.frontier);
            }
            Expr::Yield(_) => _ = self.add_at(place_of(expr), Event::Yield),
            Expr::Try(_) => {
                let before = self.frontier.clone();
                match self.is_fallible {
                    true => self.add_at(place_of(expr), Event::ReturnFailure),
                    false => self.add_at(place_of(expr), Event::YieldFailure),
                };
                self.frontier = before;
            }
            _ if macro_calls::kind(expr) == Some(macros::Kind::Panic) => self.frontier.clear(),
            _ => {}
        }
    }

    /// Whether the code being walked can move a local, or give it a new value, just once.
    fn owns(&self, local: LocalId) -> bool {
        self.position.level < Level::Unordered && !self.shared.contains(&local)
    }

    fn mention(&mut self, path: &Expr, usage: Usage) {
        if let Some(local) = self.body.local(path) {
            let event = match usage == Value && self.owns(local) {
                true => Event::Move(local),
                false => Event::Use(local),
            };
            let node = self.add_at(path.span(), event);
            self.graph.lives[local].uses.push(node);
            self.graph.mentions.insert(path.id(), node);
        }
    }

    /// Code that runs at another time is not walked. It borrows the locals from outside it.
    pub fn borrow_all(&mut self, code: Part) -> BTreeSet<LocalId> {
        let mut borrowed = BTreeSet::new();
        for expr in code.expressions() {
            if let Some(&local) = self.body.mentions.get(&expr.id())
                && self.visible.contains(&local)
            {
                self.mention(expr, Place);
                borrowed.insert(local);
            }
        }
        borrowed
    }
}

/// As a tail, that drops its elements among its temporaries, and a call that fills a slot does not.
fn assigns_list(expr: &Expr) -> bool {
    let is_list = |value| matches!(bare(value), Expr::Tuple(_) | Expr::Array(_));
    matches!(bare(expr), Expr::Assign(assign) if is_list(&assign.right))
}
