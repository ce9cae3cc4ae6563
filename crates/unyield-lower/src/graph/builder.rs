//! Walks the body in the order in which it runs: nodes, scopes and names.

use std::mem;

use proc_macro2::Ident;
use syn::{Block, Expr, Lifetime, Stmt};

use super::{BlockSite, Event, Graph, Key, LocalId, Mention, Node, NodeId, Position, Usage};
use crate::names::spelling;
use crate::syntax::Parameter;
use crate::syntax::query::{Search, as_name, bare, is_conditional};

#[derive(Default)]
pub struct Builder {
    pub graph: Graph,
    /// The nodes that lead to the next one. Empty where control cannot reach.
    pub frontier: Vec<NodeId>,
    /// The locals in scope, oldest first.
    pub visible: Vec<(String, LocalId)>,
    pub targets: Vec<Target>,
    pub closures: Vec<Closure>,
    pub pinned: Vec<LocalId>,
    /// Inside a `finally`: the locals below this number were declared outside it.
    pub outside_finally: LocalId,
    /// A mention whose usage follows from where the whole expression stands.
    pub overruled: Option<(Key, Usage)>,
}

/// An enclosing construct that matters to a jump.
pub enum Target {
    Breakable {
        label: Option<Lifetime>,
        /// `None` for a labelled block.
        head: Option<NodeId>,
        exits: Vec<NodeId>,
    },
    /// A `try`. These are the last nodes of its `finally`.
    Finally(Vec<NodeId>),
}

pub struct Closure {
    /// The locals below this number were declared outside it.
    pub outside: LocalId,
    pub captured: Vec<(LocalId, Usage)>,
}

impl Builder {
    pub fn build(body: &Block, parameters: &[Parameter]) -> Graph {
        let mut builder = Self::default();
        builder.add(Event::Nothing);
        builder.scoped(|builder, start| {
            builder.parameters(parameters);
            builder.block_from(start, body);
        });
        builder.add(Event::End);
        builder.graph
    }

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
            self.graph.nodes[from].next.push(target);
            self.graph.nodes[target].previous.push(from);
        }
    }

    /// Walks code that may not run.
    pub fn optional(&mut self, walk: impl FnOnce(&mut Self)) {
        let skipped = self.add(Event::Nothing);
        walk(self);
        self.frontier.push(skipped);
    }

    /// Walks a scope. `walk` is given the node at which it starts.
    pub fn scoped<T>(&mut self, walk: impl FnOnce(&mut Self, NodeId) -> T) -> T {
        let outer = self.visible.len();
        let result = walk(self, self.next_id());
        let end = self.next_id();
        for (_, local) in self.visible.drain(outer..) {
            self.graph.locals[local].scope.end = end;
        }
        result
    }

    pub fn block(&mut self, block: &Block) {
        self.block_from(self.next_id(), block);
    }

    /// Walks a block whose scope began at `start`.
    pub fn block_from(&mut self, start: NodeId, block: &Block) {
        let entry = self.ready(start);
        let holds_yield = block.holds_yield();
        if holds_yield {
            self.graph
                .sites
                .blocks
                .insert(Key::of(block), BlockSite { start, entry });
        }
        self.scoped(|builder, _| {
            for stmt in &block.stmts {
                if holds_yield {
                    let node = builder.add(Event::Statement);
                    builder.graph.sites.statements.insert(Key::of(stmt), node);
                }
                match stmt {
                    Stmt::Local(local) => builder.local(local),
                    Stmt::Expr(expr, _) if is_conditional(stmt) => {
                        builder.optional(|it| it.value(expr))
                    }
                    Stmt::Expr(expr, _) => builder.value(expr),
                    Stmt::Item(_) | Stmt::Macro(_) => {}
                }
            }
        });
    }

    /// The local that `expr` names, if it names one.
    pub fn resolve(&self, expr: &Expr) -> Option<LocalId> {
        self.resolve_name(as_name(expr)?)
    }

    fn resolve_name(&self, name: &Ident) -> Option<LocalId> {
        let name = spelling(name);
        let innermost = self.visible.iter().rfind(|(visible, _)| *visible == name);
        innermost.map(|&(_, local)| local)
    }

    /// The same, for a name that is about to be rewritten. rustc will confirm the answer.
    fn resolve_mention(&mut self, expr: &Expr) -> Option<LocalId> {
        let name = as_name(expr)?;
        let local = self.resolve_name(name)?;
        self.graph.locals[local].mentions.push(name.clone());
        Some(local)
    }

    pub fn mention(&mut self, expr: &Expr, usage: Usage) -> Option<Mention> {
        let key = Key::of(bare(expr));
        let usage = self
            .overruled
            .filter(|it| it.0 == key)
            .map_or(usage, |it| it.1);
        let local = self.resolve_mention(expr)?;
        let mention = self.use_local(local, usage);
        self.graph.sites.mentions.insert(key, mention);
        Some(mention)
    }

    pub fn use_local(&mut self, local: LocalId, usage: Usage) -> Mention {
        let position = self.position(local);
        let usage = if position == Position::Pinned {
            Usage::Borrow
        } else {
            usage
        };
        let node = match self.closures.last_mut() {
            Some(closure) if local < closure.outside => {
                closure.captured.push((local, usage));
                None
            }
            _ => Some(self.add(Event::Use(local, usage))),
        };
        self.graph.locals[local].uses.extend(node);
        Mention {
            local,
            node,
            position,
        }
    }

    fn position(&self, local: LocalId) -> Position {
        if self.pinned.contains(&local) {
            Position::Pinned
        } else if self.graph.locals[local].ready == NodeId::MAX {
            Position::Early
        } else {
            Position::Ordinary
        }
    }

    /// Whether the code being walked has the local itself, and not a borrow of it.
    pub fn is_own(&self, local: LocalId) -> bool {
        let outside_closure = self.closures.last().map_or(0, |closure| closure.outside);
        local >= outside_closure.max(self.outside_finally)
            && self.position(local) == Position::Ordinary
    }

    /// `target = …`, once the value has been computed.
    pub fn assign(&mut self, target: &Expr) {
        match self.resolve_mention(target) {
            Some(local) if self.is_own(local) => {
                let node = self.add(Event::Assign);
                self.graph.locals[local].assignments.push(node);
                let mention = Mention {
                    local,
                    node: Some(node),
                    position: Position::Ordinary,
                };
                self.graph
                    .sites
                    .mentions
                    .insert(Key::of(bare(target)), mention);
            }
            // A closure or a `finally` assigns through a borrow.
            _ => self.expr(target, Usage::Borrow),
        }
    }
}
