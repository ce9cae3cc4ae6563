//! What the analyses have found. The emitters and the viewer only read it.

use crate::graph::{ENTRY, Graph, NodeId, Open};
use crate::guess::Description;
use crate::ir::{Body, LocalId};
use crate::layout::Layout;
use crate::saving::{Action, Home, Saving};
use crate::states::States;
use crate::syntax::Function;

pub struct Plan {
    pub function: Function,
    /// The body before it was desugared.
    pub written: Body,
    pub body: Body,
    pub described: Vec<Description>,
    pub graph: Graph,
    pub states: States,
    pub saving: Saving,
    pub layout: Layout,
}

impl Plan {
    pub fn home(&self, local: LocalId) -> Home {
        self.saving.locals[local].home
    }

    pub fn action(&self, local: LocalId, node: Option<NodeId>) -> Action {
        node.map_or(Action::Borrow, |node| {
            self.saving.locals[local].action(&self.graph, local, node)
        })
    }

    /// What the machine has when it stops here, oldest first.
    pub fn kept(&self, stop: NodeId) -> Vec<Open> {
        let is_kept = |open: &Open| match *open {
            Open::Local(local) => {
                self.saving.locals[local].is_kept(stop) || self.graph.is_shared_at(local, stop)
            }
            Open::Try(_) => true,
        };
        match stop {
            ENTRY => (0..self.function.parameters.len())
                .map(Open::Local)
                .collect(),
            _ => self.graph.open_at(0..stop, stop).filter(is_kept).collect(),
        }
    }

    pub fn kept_locals(&self, stop: NodeId) -> impl Iterator<Item = LocalId> {
        self.kept(stop).into_iter().filter_map(|open| match open {
            Open::Local(local) => Some(local),
            Open::Try(_) => None,
        })
    }

    /// What a reader calls a local.
    #[cfg(feature = "view")]
    pub fn label(&self, local: LocalId) -> String {
        match self.function.parameters.get(local) {
            Some(parameter) if parameter.is_self() => "self".to_owned(),
            _ => crate::names::spelling(&self.body.table.locals[local].name),
        }
    }
}
