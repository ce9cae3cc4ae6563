//! What the analyses found, and a name for everything that will be written.

use std::collections::{BTreeMap, HashMap};

use proc_macro2::{Ident, Span, TokenStream};
use quote::{format_ident, quote};
use syn::Type;

use super::layout::Layout;
use crate::graph::{ENTRY, Event, Graph, LocalId, NodeId, Usage};
use crate::names::{Names, spelling};
use crate::saving::{Action, Home, Saving};
use crate::states::States;
use crate::syntax::{Function, Parameter};

#[derive(Clone, Copy, PartialEq)]
#[cfg_attr(not(feature = "view"), expect(dead_code))]
pub enum Purpose {
    Build,
    /// The machine alone, without what is there only for rustc to check.
    Read,
    /// The same, with calls that report each suspension to the book's recorder.
    Trace,
}

pub struct Plan {
    pub purpose: Purpose,
    pub graph: Graph,
    pub states: States,
    pub saving: Saving,
    pub layout: Layout,
    pub parameters: Vec<Parameter>,
    pub item_type: Type,
    pub words: Words,
    pub local_names: Vec<LocalNames>,
    /// The variant of each state, and of each `?` that leaves something to drop.
    pub variants: BTreeMap<NodeId, Ident>,
    pub resumes_to_drop: bool,
    pub span: Span,
}

/// The names that every machine uses.
pub struct Words {
    pub rt: Ident,
    pub state_type: Ident,
    pub join_type: Ident,
    pub saved: Ident,
    pub entry: Ident,
    pub slots: Ident,
    pub scopes: Ident,
    pub item: Ident,
    pub whole: Ident,
    pub sink: Ident,
    pub dropping: Ident,
    pub finally: Ident,
}

pub struct LocalNames {
    /// The variable, or the borrow of the slot's value. Renamed if a state must see past a shadow.
    pub value: Ident,
    pub slot: Ident,
    /// The variable that it is released into.
    pub released: Ident,
    /// Its field among the slots.
    pub field: Ident,
    /// The parameter that stands for its type.
    pub generic: Ident,
}

/// Something whose scope is open at a stop.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Open {
    Local(LocalId),
    Try(usize),
}

impl Plan {
    pub fn new(function: &mut Function, purpose: Purpose) -> Self {
        let mut graph = Graph::of(&function.body, &function.parameters);
        let states = States::of(&graph);
        let saving = Saving::of(&mut graph, &states);
        let names = &mut function.names;
        let words = Words::new(names, function.signature.ident.span());
        let mut plan = Self {
            purpose,
            layout: Layout::of(&graph, &states, &saving, &words.slots, names),
            graph,
            states,
            saving,
            parameters: std::mem::take(&mut function.parameters),
            item_type: function.item_type.clone(),
            words,
            local_names: Vec::new(),
            variants: BTreeMap::new(),
            resumes_to_drop: false,
            span: function.signature.ident.span(),
        };
        plan.name_locals(names);
        plan.name_variants();
        plan.resumes_to_drop = plan.must_resume_to_drop();
        plan
    }

    fn name_locals(&mut self, names: &mut Names) {
        let mut fields = Names::default();
        for reserved in ["inner", "arguments"] {
            fields.fresh(reserved, Span::call_site());
        }
        for reserved in ["Inner", "Arguments"] {
            names.fresh(reserved, Span::call_site());
        }
        for (id, local) in self.graph.locals.iter().enumerate() {
            let (name, span) = (spelling(&local.name), local.name.span());
            let is_word = syn::parse_str::<Ident>(&name).is_ok();
            self.local_names.push(LocalNames {
                value: if self.is_ambiguous(id) {
                    names.fresh(&format!("{name}_saved"), span)
                } else {
                    local.name.clone()
                },
                slot: names.fresh(&format!("{name}_slot"), span),
                released: names.fresh(&format!("{name}_released"), span),
                field: fields.fresh(if is_word { &name } else { "local" }, span),
                generic: names.fresh(&camel_case(&name), span),
            });
        }
    }

    /// Whether the machine has to name the local where another of the same name hides it.
    fn is_ambiguous(&self, id: LocalId) -> bool {
        let (local, name) = (
            &self.graph.locals[id],
            spelling(&self.graph.locals[id].name),
        );
        let carried_at: Vec<&NodeId> = self
            .states
            .stops
            .iter()
            .filter(|&&stop| self.is_carried(id, stop))
            .collect();
        let mut others = self
            .graph
            .locals
            .iter()
            .enumerate()
            .filter(|&(other, _)| other != id);
        others.any(|(other_id, other)| {
            let is_younger = other_id > id;
            let is_in_same_chain = is_younger && other.ready == local.ready;
            let is_bound_later = is_younger || self.has_slot(other_id) || !other.is_plain();
            (is_in_same_chain
                || is_bound_later && carried_at.iter().any(|stop| other.scope.contains(stop)))
                && spelling(&other.name) == name
        })
    }

    fn name_variants(&mut self) {
        let mut counts: HashMap<&str, usize> = HashMap::new();
        let mut failures: HashMap<Vec<Open>, Ident> = HashMap::new();
        let mut idlers: HashMap<NodeId, Ident> = HashMap::new();
        let mut numbered = |kind| {
            let count = counts.entry(kind).or_default();
            *count += 1;
            format_ident!("{kind}{count}")
        };
        self.variants.insert(ENTRY, format_ident!("Start"));
        for &stop in &self.states.stops {
            let node = &self.graph.nodes[stop];
            let variant = match node.event {
                Event::Yield(_) => match self.idle_until(stop) {
                    Some(join) => idlers
                        .entry(join)
                        .or_insert_with(|| numbered("Yield"))
                        .clone(),
                    None => numbered("Yield"),
                },
                // All that is left to do is to close the scopes, so many failures share a state.
                Event::Fail(_) => match self.guards_at(stop) {
                    open if open.is_empty() => continue,
                    open => failures
                        .entry(open)
                        .or_insert_with(|| numbered("Failed"))
                        .clone(),
                },
                _ if node.previous.iter().any(|&from| from > stop) => numbered("Loop"),
                _ => numbered("Join"),
            };
            self.variants.insert(stop, variant);
        }
    }

    /// The join that the arm after a yield jumps to, if it does nothing on the way. Such yields can
    /// share a state, though they are kept apart for a reader.
    fn idle_until(&self, stop: NodeId) -> Option<NodeId> {
        let mut node = stop;
        while node == stop || matches!(self.graph.nodes[node].event, Event::Nothing) {
            let [next] = self.graph.nodes[node].next[..] else {
                return None;
            };
            node = next;
        }
        let is_idle = self.purpose == Purpose::Build
            && self.states.joins.contains(&node)
            && self.guards_at(stop) == self.guards_at(node)
            && self.carried(stop) == self.carried(node);
        is_idle.then_some(node)
    }

    pub fn state_name(&self, stop: NodeId) -> Ident {
        self.variants
            .get(&stop)
            .cloned()
            .unwrap_or_else(|| format_ident!("Done"))
    }

    pub fn has_slot(&self, local: LocalId) -> bool {
        self.saving.locals[local].home != Home::Variable
    }

    pub fn is_carried(&self, local: LocalId, stop: NodeId) -> bool {
        let facts = &self.saving.locals[local];
        let is_kept = !self.graph.locals[local].is_plain() && facts.is_held(stop);
        !self.has_slot(local) && (is_kept || facts.is_needed(stop))
    }

    /// The locals in a variant. The start holds the plain parameters, whether needed or not.
    pub fn carried(&self, state: NodeId) -> Vec<LocalId> {
        let is_carried = |&local: &LocalId| match state {
            ENTRY => local < self.parameters.len() && self.graph.locals[local].is_plain(),
            stop => self.is_carried(local, stop),
        };
        (0..self.graph.locals.len()).filter(is_carried).collect()
    }

    /// The locals and `try` blocks around a node, oldest first.
    pub fn open_at(&self, node: NodeId) -> Vec<Open> {
        let locals = self
            .graph
            .locals
            .iter()
            .enumerate()
            .filter(|(_, local)| local.scope.contains(&node));
        let tries = self
            .graph
            .tries
            .iter()
            .enumerate()
            .filter(|(_, it)| it.body.contains(&node));
        let mut open: Vec<Open> = (locals.map(|(id, _)| Open::Local(id)))
            .chain(tries.map(|(id, _)| Open::Try(id)))
            .collect();
        open.sort_by_key(|&open| self.start_of(open));
        open
    }

    /// Those of them that have something to do when their scope ends.
    fn guards_at(&self, node: NodeId) -> Vec<Open> {
        let mut open = self.open_at(node);
        open.retain(|&open| match open {
            Open::Local(local) => {
                self.saving.locals[local].is_held(node)
                    && (self.has_slot(local) || !self.graph.locals[local].is_plain())
            }
            Open::Try(_) => true,
        });
        open
    }

    pub fn start_of(&self, open: Open) -> NodeId {
        match open {
            Open::Local(local) => self.graph.locals[local].scope.start,
            Open::Try(index) => self.graph.tries[index].body.start,
        }
    }

    pub fn action(&self, node: NodeId) -> Action {
        self.saving.action(&self.graph, node)
    }

    pub fn usage(&self, node: NodeId) -> Option<Usage> {
        match self.graph.nodes[node].event {
            Event::Use(_, usage) => Some(usage),
            _ => None,
        }
    }

    /// Whether a dropped machine has a `finally` to run, or would drop a local of its state before
    /// a younger one in a slot.
    fn must_resume_to_drop(&self) -> bool {
        let is_out_of_order = |&stop: &NodeId| {
            let in_slot = |open: &Open| matches!(*open, Open::Local(local) if self.has_slot(local));
            !self.states.joins.contains(&stop)
                && !self.guards_at(stop).is_sorted_by_key(|open| !in_slot(open))
        };
        !self.graph.tries.is_empty() || self.states.stops.iter().any(is_out_of_order)
    }

    pub fn uses_scopes(&self) -> bool {
        !self.graph.tries.is_empty()
            || (0..self.graph.locals.len()).any(|local| self.has_slot(local))
    }

    pub fn moves_fields(&self) -> bool {
        self.graph
            .sites
            .moved_fields
            .values()
            .any(|mention| self.empties_field(mention))
    }

    /// The straight copy of the body gets the user's warnings. The machine must not add its own.
    pub fn quiet(&self) -> TokenStream {
        match self.purpose {
            Purpose::Build => {
                quote! {
                    #[allow(warnings, unused, semicolon_in_expressions_from_macros)]
                    #[allow(clippy::all, clippy::pedantic, clippy::nursery, clippy::restriction)]
                }
            }
            Purpose::Read | Purpose::Trace => quote!(),
        }
    }
}

impl Words {
    fn new(names: &mut Names, place: Span) -> Self {
        let mut word = |wish| names.fresh(wish, place);
        Self {
            rt: word("rt"),
            state_type: word("State"),
            join_type: word("Join"),
            saved: word("saved"),
            entry: word("entry"),
            slots: word("slots"),
            scopes: word("scopes"),
            item: word("yielded"),
            whole: word("whole"),
            sink: word("sink"),
            dropping: word("dropping"),
            finally: word("finally"),
        }
    }
}

fn camel_case(name: &str) -> String {
    let capitalise = |word: &str| {
        let mut letters = word.chars();
        let first = letters.next().map(|first| first.to_ascii_uppercase());
        first.into_iter().chain(letters).collect::<String>()
    };
    let camel: String = name.split('_').map(capitalise).collect();
    let is_usable = camel.starts_with(|first: char| first.is_ascii_uppercase()) && camel != "Self";
    if is_usable { camel } else { "Local".to_owned() }
}
