//! The control-flow graph.
//!
//! Unlike a graph that code is generated from, this one holds no code. Its nodes are the events
//! that matter for saving locals, and tables lead to them from the ids of the tree. It may have an
//! edge that no run takes, but it lacks none, other than those of a panic.
//!
//! Nodes are numbered in source order. So a scope is a range of nodes, and only the edge that
//! closes a loop leads to a lower number.

mod builder;
mod control;

use std::collections::{BTreeSet, HashMap};
use std::ops::Range;

use proc_macro2::Span;

use crate::body::{Id, LocalId};

pub use builder::build;

pub type NodeId = usize;
pub type Nodes = BTreeSet<NodeId>;
pub type Edges = fn(&Node) -> &[NodeId];

pub const ENTRY: NodeId = 0;
pub const FORWARDS: Edges = |node| &node.next;
pub const BACKWARDS: Edges = |node| &node.previous;

#[derive(Default)]
pub struct Graph {
    pub nodes: Vec<Node>,
    /// One for each local of the body. Those of closures and `finally` blocks stay empty.
    pub lives: Vec<Life>,
    /// For each `try`, the outer locals that its `finally` uses. Both blocks can only borrow them.
    pub shared: HashMap<Id, Vec<LocalId>>,
    /// Every local and `try`, with the nodes for which it is open, oldest first.
    pub scopes: Vec<(Open, Range<NodeId>)>,
    /// The nodes of each statement, block and expression.
    nodes_of: HashMap<Id, Range<NodeId>>,
    /// The node of each mention of a local.
    pub mentions: HashMap<Id, NodeId>,
    /// The node at which each round of a loop begins.
    pub heads: HashMap<Id, NodeId>,
}

impl Graph {
    fn note_nodes(&mut self, id: Id, start: NodeId) {
        self.nodes_of.insert(id, start..self.nodes.len());
    }

    /// There are none for what is in a closure or a `finally`.
    pub fn nodes_of(&self, id: Id) -> Range<NodeId> {
        self.nodes_of.get(&id).cloned().unwrap_or_default()
    }

    /// The locals and `try` blocks that begin at one of `starts`, and are open at `node`.
    pub fn open_at(&self, starts: Range<NodeId>, node: NodeId) -> impl Iterator<Item = Open> {
        let scopes = &self.scopes;
        let before = |start| scopes.partition_point(|(_, scope)| scope.start < start);
        let begun = &scopes[before(starts.start)..before(starts.end)];
        let open = begun.iter().filter(move |(_, scope)| scope.contains(&node));
        open.map(|&(open, _)| open)
    }

    /// Whether `node` is in a `try` whose `finally` uses the local.
    pub fn is_shared_at(&self, local: LocalId, node: NodeId) -> bool {
        let mut tries = self.lives[local].shared_in.iter();
        tries.any(|nodes| nodes.contains(&node))
    }

    /// `from`, and where `edges` lead from there, up to and with each node that `is_end`.
    pub fn walk(&self, from: &[NodeId], edges: Edges, is_end: impl Fn(NodeId) -> bool) -> Nodes {
        let mut reached = Nodes::new();
        let mut pending = from.to_vec();
        while let Some(node) = pending.pop() {
            if reached.insert(node) && !is_end(node) {
                pending.extend(edges(&self.nodes[node]));
            }
        }
        reached
    }

    pub fn is_reachable(&self, node: NodeId) -> bool {
        node == ENTRY || !self.nodes[node].previous.is_empty()
    }
}

pub struct Node {
    pub event: Event,
    pub position: Position,
    pub next: Vec<NodeId>,
    pub previous: Vec<NodeId>,
}

/// Where an event is written.
#[derive(Clone, Copy)]
pub struct Position {
    pub span: Span,
    pub level: Level,
    /// The statement or `match` arm that is sure to come here once, unless the body ends first.
    pub statement: Option<Id>,
}

/// How deep in an expression something is.
///
/// rustc solves what bounds it can at every call. Among operands, a call that the user did not
/// write could make it decide a type too soon. So an arm writes its own code between statements.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Level {
    /// An arm may begin or end here.
    Statement,
    /// In the value of a `let` or a `yield`, of which rustc expects a whole type or none.
    Value,
    Operand,
    /// Nothing here is a last use. A guard can run once for each alternative of its pattern, and
    /// the left side of `+=` runs before or after the right, as their types decide.
    Unordered,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Event {
    Nothing,
    Statement,
    /// The head of a loop with a `yield` in it.
    Loop,
    /// A condition or a pattern, and whether it holds. Only diagrams need this.
    Branch(Id, bool),
    Assign(LocalId),
    /// The syntax moves the whole local, or copies it.
    Move(LocalId),
    /// Any other use.
    Use(LocalId),
    Try,
    /// `break` or `continue`.
    Jump,
    Return,
    Yield,
    /// A `?` yields its failure.
    YieldFailure,
    /// A `?` returns its failure.
    ReturnFailure,
    End,
}

impl Event {
    pub fn suspends(self) -> bool {
        matches!(self, Self::Yield | Self::YieldFailure)
    }
}

/// Something that has a scope.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Open {
    Local(LocalId),
    Try(Id),
}

/// Where a local is declared, assigned and used.
#[derive(Clone, Default)]
pub struct Life {
    /// It begins with the node that declares the local. A guard can use the local before that.
    pub scope: Range<NodeId>,
    pub uses: Vec<NodeId>,
    pub assignments: Vec<NodeId>,
    /// The nodes of each `try` whose `finally` uses it.
    pub shared_in: Vec<Range<NodeId>>,
}
