//! Stage 8: where each slot is, so that a value is stored once and scopes share their room.
//!
//! The slots are nested tuples. Locals whose scopes nest lie side by side. Scopes that lie side by
//! side in the source share one room. A local that is made from another, as an iterator is from
//! its source, is that one's *heir*, and takes over its slot.

use std::collections::HashMap;

use crate::graph::{Graph, Open};
use crate::guess::Description;
use crate::ir::LocalId;
use crate::saving::{Action, Home, Saving};
use crate::states::States;

/// Every arm that enters a shared room names its type, so that type has to stay small.
const MOST_SHARED: usize = 16;

#[derive(Default)]
pub struct Layout {
    pub top: Vec<Room>,
    /// By the first local of each group of rooms that is not always there.
    pub groups: HashMap<LocalId, Group>,
    pub heirs: HashMap<LocalId, Vec<LocalId>>,
    /// Each loop's iterator that has a slot to itself, and the local whose slot that was.
    pub sole_heirs: HashMap<LocalId, LocalId>,
    pub shared_rooms: usize,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Room {
    Slot(LocalId),
    Shared(usize),
}

pub struct Group {
    /// A shared room, or the slot that is inherited.
    pub within: Room,
    /// Which of how many sharers it is.
    pub place: (usize, usize),
    pub rooms: Vec<Room>,
    /// The locals that are in it, at any depth.
    pub locals: Vec<LocalId>,
}

/// The locals whose scopes are just inside that of each.
type Nesting = HashMap<Option<LocalId>, Vec<LocalId>>;

impl Layout {
    pub fn of(graph: &Graph, states: &States, saving: &Saving, described: &[Description]) -> Self {
        let (mut layout, mut nesting, mut enclosing) =
            (Self::default(), Nesting::new(), Vec::new());
        for (open, scope) in &graph.scopes {
            let &Open::Local(local) = open else { continue };
            if saving.locals[local].home == Home::Variable || !states.is_reachable(scope.start) {
                continue;
            }
            let is_vacant = |&old: &LocalId| {
                let (life, heirs) = (&graph.lives[old], layout.heirs.get(&old));
                saving.locals[old].home != Home::Variable
                    && !saving.locals[old].is_brief
                    && life.scope.contains(&scope.start)
                    && !described[old].is_lent
                    && !life.is_contested
                    && graph.lives[local].ready.is_some_and(|ready| {
                        let mut events = life.uses.iter().chain(&life.assignments);
                        !saving.locals[old].is_held(ready)
                            && events.all(|it| !(ready..scope.end).contains(it))
                    })
                    && heirs
                        .into_iter()
                        .flatten()
                        .all(|&it| graph.lives[it].scope.end <= scope.start)
            };
            if let Some(old) = described[local].sources.iter().copied().find(is_vacant) {
                layout.heirs.entry(old).or_default().push(local);
                continue;
            }
            enclosing.retain(|&outer: &LocalId| graph.lives[outer].scope.contains(&scope.start));
            nesting
                .entry(enclosing.last().copied())
                .or_default()
                .push(local);
            enclosing.push(local);
        }

        layout.top = layout.rooms_inside(None, &nesting);
        let only_lends_items = |local: LocalId| {
            let (facts, mut uses) = (&saving.locals[local], graph.lives[local].uses.iter());
            described[local].is_iterated
                && facts.home == Home::Slot
                && !facts.is_brief
                && !layout.heirs.contains_key(&local)
                && uses.all(|&it| facts.action(graph, local, it) == Action::Borrow)
        };
        for (&old, heirs) in &layout.heirs {
            if let [heir] = heirs[..]
                && only_lends_items(heir)
            {
                layout.sole_heirs.insert(heir, old);
                continue;
            }
            for (which, &heir) in heirs.iter().enumerate() {
                let (within, place) = (Room::Slot(old), (which, heirs.len()));
                let (rooms, locals) = (vec![Room::Slot(heir)], vec![heir]);
                layout.groups.insert(
                    heir,
                    Group {
                        within,
                        place,
                        rooms,
                        locals,
                    },
                );
            }
        }
        layout
    }

    fn rooms_inside(&mut self, outer: Option<LocalId>, nesting: &Nesting) -> Vec<Room> {
        let (mut rooms, mut pending) = (Vec::new(), vec![outer]);
        while let Some(outer) = pending.pop() {
            rooms.extend(outer.map(Room::Slot));
            let inner = nesting.get(&outer).map_or(&[][..], Vec::as_slice);
            let may_share =
                |it: &LocalId| inner.len() > 1 && family(*it, nesting).len() <= MOST_SHARED;
            let (sharers, apart): (Vec<LocalId>, Vec<LocalId>) =
                inner.iter().copied().partition(may_share);
            pending.extend(apart.into_iter().map(Some));
            for sharers in sharers.chunks(MOST_SHARED) {
                let within = Room::Shared(self.shared_rooms);
                self.shared_rooms += 1;
                rooms.push(within);
                for (which, &first) in sharers.iter().enumerate() {
                    let (place, locals) = ((which, sharers.len()), family(first, nesting));
                    let rooms = self.rooms_inside(Some(first), nesting);
                    self.groups.insert(
                        first,
                        Group {
                            within,
                            place,
                            rooms,
                            locals,
                        },
                    );
                }
            }
        }
        rooms
    }
}

/// A local and those in its scope, as far as needed to tell that there are too many.
fn family(first: LocalId, nesting: &Nesting) -> Vec<LocalId> {
    let (mut family, mut next) = (vec![first], 0);
    while next < family.len() && family.len() <= MOST_SHARED {
        family.extend(nesting.get(&Some(family[next])).into_iter().flatten());
        next += 1;
    }
    family
}
