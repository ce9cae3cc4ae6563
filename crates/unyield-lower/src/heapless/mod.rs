//! The heapless lowering: the body becomes an enum of states, and a `match` with an arm for each.
//!
//! Data flows one way, as [`Plan::of`] shows.
//!
//! | Stage | Makes |
//! |---|---|
//! | `graph` | the control-flow graph, with every use of a local |
//! | `states` | the points at which the machine can be entered |
//! | `plain` | which locals have no destructor, to go by their syntax |
//! | `saving` | what to keep at those points |
//! | `layout` | where to keep it |
//! | `variants` | the variants of the enum |
//! | `accept` | an error, unless the body is in the language that this lowering gets right |
//! | `obligations`, `order` | what the machine relies on, and only rustc can tell |
//! | `emit` | Rust: the machine, the proofs of the obligations, and a straight copy for `fold` |
//!
//! The stages before `accept` take any body, so that the viewer can draw any generator.

pub mod accept;
mod emit;
pub mod graph;
pub mod layout;
mod obligations;
mod order;
pub mod plain;
pub mod saving;
pub mod states;
pub mod variants;

use proc_macro2::TokenStream;
use syn::{Expr, Result};

use self::graph::{Graph, NodeId};
use self::layout::Layout;
use self::saving::{Home, Saving};
use self::states::States;
use self::variants::Variants;
use crate::body::{Body, LocalId, Node, bare};
use crate::names::Runtime;
use crate::syntax::{Function, Lowering};

/// What the analyses have found. The later stages only read it.
pub struct Plan {
    pub function: Function,
    pub body: Body,
    pub graph: Graph,
    pub states: States,
    pub saving: Saving,
    pub layout: Layout,
    pub variants: Variants,
    /// Whether a dropped machine has a `finally` to run, or several locals to drop in order.
    cleans_up: bool,
}

impl Plan {
    pub fn of(function: Function) -> Result<Self> {
        let body = Body::of(&function, Lowering::Heapless);
        let graph = graph::build(&body, function.is_fallible);
        let states = States::of(&graph)?;
        let shapes = plain::shapes(&body);
        let saving = Saving::of(&body, &graph, &states, &shapes);
        let layout = Layout::of(&body, &graph, &saving);
        // `Debug` shows the name of the state, which should be the one in the diagram.
        let variants = Variants::of(&graph, &states, &saving, !function.returned.is_debug);
        Ok(Self {
            cleans_up: saving.needs_clean_up(&graph, &states),
            function,
            body,
            graph,
            states,
            saving,
            layout,
            variants,
        })
    }

    /// Without its proofs, a machine is only for reading.
    pub fn lower(&self, runtime: &Runtime, has_proofs: bool) -> Result<TokenStream> {
        accept::check(self)?;
        let obligations = has_proofs.then(|| obligations::find(self));
        Ok(emit::function(self, obligations.as_ref(), runtime))
    }

    /// Whether a statement, a block or an expression has a suspension point in it.
    pub fn can_suspend(&self, code: &impl Node) -> bool {
        let mut stops = self.states.stops_in(&self.graph.nodes_of(code.id())).iter();
        stops.any(|stop| !self.states.joins.contains(stop))
    }

    /// The local that `path` names and the node of that use, if the local is in its slot by then.
    fn slot_use(&self, path: &Expr) -> Option<(LocalId, NodeId)> {
        let local = self.body.local(path)?;
        let node = *self.graph.mentions.get(&bare(path).id())?;
        let is_in_slot =
            self.saving.home(local) == Home::Slot && node > self.graph.lives[local].scope.start;
        is_in_slot.then_some((local, node))
    }
}
