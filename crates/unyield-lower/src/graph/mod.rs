//! Stage 3: the control-flow graph.
//!
//! Unlike a graph that code is generated from, this one holds no code. Its nodes are the events
//! that matter for saving locals, and tables lead from the syntax tree to them. The code stays in
//! the tree, as it was written.
//!
//! Nodes are numbered in source order. So a scope is a range of nodes, and only the edge that
//! closes a loop leads to a lower number.

mod builder;
mod control;
mod declarations;
mod describe;
mod expressions;

use std::collections::HashMap;
use std::ops::Range;

use proc_macro2::{Ident, Span};
use syn::{Block, Expr, Pat, Type};

use crate::guess::Shape;
use crate::syntax::Parameter;

pub type NodeId = usize;
pub type LocalId = usize;

pub const ENTRY: NodeId = 0;

#[derive(Default)]
pub struct Graph {
    pub nodes: Vec<Node>,
    /// In order of declaration, from the parameters on.
    pub locals: Vec<Local>,
    pub tries: Vec<Try>,
    pub sites: Sites,
}

impl Graph {
    pub fn of(body: &Block, parameters: &[Parameter]) -> Self {
        builder::Builder::build(body, parameters)
    }
}

pub struct Node {
    pub event: Event,
    pub next: Vec<NodeId>,
    pub previous: Vec<NodeId>,
}

pub enum Event {
    Nothing,
    /// A statement begins, in a block that holds a `yield`.
    Statement,
    /// The branch that was taken. Only diagrams need this.
    Branch(#[cfg_attr(not(feature = "view"), expect(dead_code))] Box<Condition>),
    /// `let x;`
    Declare,
    Assign,
    Use(LocalId, Usage),
    Yield(Span),
    /// A `?` yields its failure.
    Fail(Span),
    End,
}

#[cfg_attr(not(feature = "view"), expect(dead_code))]
pub enum Condition {
    Is(Expr, bool),
    Matches(Pat, bool),
    HasItem(Pat, bool),
}

/// What an expression does with a local.
#[derive(Clone, Copy, PartialEq)]
pub enum Usage {
    Borrow,
    /// Borrows one field.
    BorrowPart,
    /// Moves it, or copies it. Either way, if this is its last use, no destructor is left to run.
    Move,
    /// The same, inside a closure that is not `move`.
    Capture,
    /// Calls a method that seems to take it by value.
    Consume,
    /// Seems to need it for longer than a slot can lend it, so it is taken to have no destructor.
    Spend,
    /// Matches it against a pattern that binds by value.
    TakeApart {
        is_guarded: bool,
    },
    /// May move it or borrow it.
    Unclear,
    /// The same, in `x = x.method()`, where it has a new value before the machine can stop.
    Rebuild,
}

pub struct Local {
    pub name: Ident,
    /// The tokens that were taken to mean it.
    pub mentions: Vec<Ident>,
    pub written_type: Option<Type>,
    pub is_mutable: bool,
    pub shape: Shape,
    /// It begins with the node that declares the local.
    pub scope: Range<NodeId>,
    /// Where the statements in its scope begin. A guard can use it before that.
    pub ready: NodeId,
    pub uses: Vec<NodeId>,
    pub assignments: Vec<NodeId>,
    pub hints: Hints,
}

/// What the declaration of a local suggests about its type.
#[derive(Clone, Copy, Default)]
pub struct Hints {
    pub borrows_a_local: bool,
    /// Later code decides the type, so nothing can depend on it yet.
    pub is_open_ended: bool,
    pub is_reader: bool,
    /// A value built from a borrow of it may well clone it.
    pub is_handle: bool,
    pub is_small: bool,
    /// A macro may want its name, where a slot can only offer an expression.
    pub is_named_by_macro: bool,
    pub is_enumerated: bool,
    /// What a call does to it.
    pub when_called: Option<Usage>,
    /// The shape is a guess.
    pub is_unconfirmed: bool,
}

impl Local {
    /// Whether it is small and has no destructor.
    pub fn is_plain(&self) -> bool {
        self.shape != Shape::Unknown
    }
}

pub struct Try {
    pub body: Range<NodeId>,
    /// No edge leads in: a guard runs the block, from wherever the `try` is left.
    pub finally: Range<NodeId>,
    /// The outer locals that the `finally` uses. The `try` can only borrow them.
    pub pinned: Vec<LocalId>,
}

/// A piece of syntax, known by its address. The tree must stay where it is until it is rewritten.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Key(usize);

impl Key {
    pub fn of<T>(syntax: &T) -> Self {
        Self(std::ptr::from_ref(syntax).addr())
    }
}

/// From syntax to the graph.
#[derive(Default)]
pub struct Sites {
    /// Expressions that name a local.
    pub mentions: HashMap<Key, Mention>,
    /// Field expressions that may move out of a local.
    pub moved_fields: HashMap<Key, Mention>,
    /// Names that a loop borrows its items from, each with the loop's hidden iterator.
    pub lenders: HashMap<Key, LocalId>,
    /// What each closure or `async` block captures.
    pub captures: HashMap<Key, Vec<Mention>>,
    /// `yield` and `?` expressions.
    pub suspensions: HashMap<Key, NodeId>,
    pub tries: HashMap<Key, usize>,
    pub patterns: HashMap<Key, PatternSite>,
    /// The statements of blocks that hold a `yield`.
    pub statements: HashMap<Key, NodeId>,
    pub blocks: HashMap<Key, BlockSite>,
}

#[derive(Clone, Copy)]
pub struct Mention {
    pub local: LocalId,
    /// `None` inside a closure, where only the capture is an event.
    pub node: Option<NodeId>,
    pub position: Position,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Position {
    Ordinary,
    /// In a guard or a `let` chain, before the local is ready.
    Early,
    /// In a `try` whose `finally` uses the local.
    Pinned,
}

pub struct PatternSite {
    pub locals: Range<LocalId>,
    /// The use by which the pattern takes a local apart.
    pub takes_apart: Option<NodeId>,
    /// The local that it picks some fields from, leaving the rest to `..`.
    pub picks_from: Option<Mention>,
}

#[derive(Clone, Copy)]
pub struct BlockSite {
    /// Where its scope begins, which is at the pattern if it has one.
    pub start: NodeId,
    pub entry: NodeId,
}
