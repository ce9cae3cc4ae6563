//! Where each slot is, so that scopes share their room and a source is stored once.
//!
//! The slots are nested tuples. Locals whose scopes nest lie side by side. Scopes that lie side by
//! side in the source share one room. The iterator that a loop makes of a parameter reuses that
//! parameter's slot, or else a pipeline of generators would double in size at each stage.

use std::collections::HashMap;

use super::graph::{Graph, Open};
use super::saving::{Home, Saving};
use crate::body::{Body, LocalId};

#[derive(Default)]
pub struct Layout {
    pub top: Vec<Room>,
    /// By the first local of each scope that has a share of a room.
    pub shares: HashMap<LocalId, Share>,
    /// For each iterator that reuses a slot, the parameter whose slot that is.
    pub reuses: HashMap<LocalId, LocalId>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Room {
    Slot(LocalId),
    /// By the first of the locals that share it.
    Shared(LocalId),
}

pub struct Share {
    /// The first local of each scope that has a share of the same room.
    pub sharers: Vec<LocalId>,
    /// What the room holds while this scope is open.
    pub rooms: Vec<Room>,
}

/// The locals whose scopes are just inside that of each.
type Nesting = HashMap<Option<LocalId>, Vec<LocalId>>;

impl Layout {
    pub fn of(body: &Body, graph: &Graph, saving: &Saving) -> Self {
        let mut layout = Self::default();
        layout.reuse_slots(body, graph, saving);
        let mut nesting = Nesting::new();
        let mut enclosing: Vec<LocalId> = Vec::new();
        for (open, scope) in &graph.scopes {
            if let Open::Local(local) = *open
                && saving.home(local) == Home::Slot
                && !layout.reuses.contains_key(&local)
            {
                enclosing.retain(|&outer| graph.lives[outer].scope.contains(&scope.start));
                let parent = enclosing.last().copied();
                nesting.entry(parent).or_default().push(local);
                enclosing.push(local);
            }
        }
        layout.top = layout.rooms_from(None, &nesting);
        layout
    }

    pub fn is_reused(&self, parameter: LocalId) -> bool {
        self.reuses.values().any(|&reused| reused == parameter)
    }

    /// The rooms of `first`, and of every local in its scope.
    fn rooms_from(&mut self, first: Option<LocalId>, nesting: &Nesting) -> Vec<Room> {
        let mut rooms: Vec<Room> = first.map(Room::Slot).into_iter().collect();
        match nesting.get(&first).map_or(&[][..], Vec::as_slice) {
            [] => {}
            [only] => rooms.extend(self.rooms_from(Some(*only), nesting)),
            siblings => {
                rooms.push(Room::Shared(siblings[0]));
                for &sibling in siblings {
                    let sharers = siblings.to_vec();
                    let rooms = self.rooms_from(Some(sibling), nesting);
                    self.shares.insert(sibling, Share { sharers, rooms });
                }
            }
        }
        rooms
    }

    fn reuse_slots(&mut self, body: &Body, graph: &Graph, saving: &Saving) {
        for (each, iterator) in body.suspending_loops() {
            // By the head of the loop, the parameter must be gone for good.
            let head = graph.lives[iterator].scope.start + 1;
            let is_vacant = |&(_, local): &(_, LocalId)| {
                let facts = &saving.locals[local];
                let is_gone = !facts.held[head] && !facts.mentioned[head];
                local < body.parameters
                    && facts.home == Home::Slot
                    && is_gone
                    && !self.is_reused(local)
            };
            let vacant = body.mentions_in(&each.expr).into_iter().find(is_vacant);
            if let (Some((_, parameter)), Home::Slot) = (vacant, saving.home(iterator)) {
                self.reuses.insert(iterator, parameter);
            }
        }
    }
}
