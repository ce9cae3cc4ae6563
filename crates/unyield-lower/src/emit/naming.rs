//! A name for everything that will be written.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use proc_macro2::Ident;
use quote::format_ident;

use crate::graph::{ENTRY, Event, NodeId, Open};
use crate::ir::LocalId;
use crate::names::{Names, generated_at, spelling};
use crate::plan::Plan;
use crate::saving::Home;

pub struct Naming {
    pub words: Words,
    pub locals: Vec<LocalNames>,
    pub shared_rooms: Vec<Ident>,
    /// The variant of each state, and of each `?` that leaves something to drop.
    pub variants: BTreeMap<NodeId, Ident>,
    /// The joins that are variants of `Join`. Any other shares a variant of `State` with a yield.
    pub jumps: BTreeSet<NodeId>,
}

macro_rules! words {
    ($($field:ident $wish:literal)*) => {
        /// The names that every machine uses.
        pub struct Words { $(pub $field: Ident,)* }

        impl Words {
            fn new(names: &mut Names, place: proc_macro2::Span) -> Self {
                Self { $($field: names.fresh($wish, place),)* }
            }
        }
    };
}

words!(
    rt "rt" state_type "State" join_type "Join" saved "saved" entry "entry" slots "slots"
    scopes "scopes" exit "exit" item "yielded" whole "value" sink "sink" finally "finally"
    answer "answer" position "position"
);

pub struct LocalNames {
    /// Its field in a variant, and the parameter that stands for its type there.
    pub field: Ident,
    pub generic: Ident,
    /// The borrow of its place among the slots, and of that through its guard.
    pub room: Ident,
    pub slot: Ident,
    /// The variable that it is released into.
    pub released: Ident,
    pub witness: Ident,
    /// A macro that names it where a younger local hides it. A macro sees what its definition saw.
    pub alias: Option<Ident>,
}

impl Naming {
    pub fn of(plan: &Plan, shares_states: bool) -> Self {
        let mut names = plan.body.table.names.clone();
        let words = Words::new(&mut names, plan.function.signature.ident.span());
        let mut namesakes: HashMap<String, Vec<LocalId>> = HashMap::new();
        for (id, local) in plan.body.table.locals.iter().enumerate() {
            namesakes.entry(spelling(&local.name)).or_default().push(id);
        }
        let name_local = |(id, local): (LocalId, &crate::ir::Local)| {
            let (name, span) = (spelling(&local.name), local.name.span());
            let scope = |local: LocalId| &plan.graph.lives[local].scope;
            let others = namesakes[&name].iter().filter(|&&other| other != id);
            let hides_another = others
                .clone()
                .any(|&other| scope(other).contains(&scope(id).start));
            let is_named_at = |&stop: &NodeId| {
                let is_loaded = plan.saving.is_long && plan.states.arms[&stop].locals.contains(&id);
                plan.saving.locals[id].is_kept(stop) && plan.home(id) != Home::Slot || is_loaded
            };
            let mut hiding = others.filter(|&&other| scope(id).contains(&scope(other).start));
            let is_hidden =
                hiding.any(|&other| plan.states.stops_in(scope(other)).iter().any(is_named_at));
            let mut fresh = |suffix| names.fresh(&format!("{name}_{suffix}"), span);
            let mut field = if hides_another {
                fresh("inner")
            } else {
                local.name.clone()
            };
            field.set_span(generated_at(span));
            LocalNames {
                field,
                room: fresh("room"),
                slot: fresh("slot"),
                released: fresh("released"),
                witness: fresh("type"),
                alias: is_hidden.then(|| fresh("outer")),
                generic: names.fresh(&camel_case(&name), span),
            }
        };
        let locals = plan
            .body
            .table
            .locals
            .iter()
            .enumerate()
            .map(name_local)
            .collect();
        let shared = (0..plan.layout.shared_rooms).map(|_| names.fresh("shared", words.rt.span()));
        let shares_states = shares_states && !plan.saving.is_long;
        let mut jumps = plan.states.joins.clone();
        for &join in &plan.states.joins {
            if shares_states && can_be_resumed_at(plan, join, &jumps) {
                jumps.remove(&join);
            }
        }
        Self {
            shared_rooms: shared.collect(),
            words,
            locals,
            variants: variants(plan, shares_states, &jumps),
            jumps,
        }
    }

    pub fn variant(&self, stop: NodeId) -> Ident {
        (self.variants.get(&stop).cloned()).unwrap_or_else(|| format_ident!("Done"))
    }
}

fn variants(plan: &Plan, shares_states: bool, jumps: &BTreeSet<NodeId>) -> BTreeMap<NodeId, Ident> {
    let mut variants = BTreeMap::from([(ENTRY, format_ident!("Start"))]);
    let mut counts: HashMap<&str, usize> = HashMap::new();
    let mut shared: HashMap<(Option<NodeId>, Vec<Open>), Ident> = HashMap::new();
    for &stop in &plan.states.stops {
        let node = &plan.graph.nodes[stop];
        let (kind, key) = match node.event {
            Event::Yield(_) => {
                let next = idle_until(plan, stop).filter(|_| shares_states);
                ("Yield", next.map(|next| (Some(next), Vec::new())))
            }
            // All that is left to do is to close the scopes, so many failures share a state.
            Event::Fail(_) => match plan.kept(stop) {
                kept if kept.is_empty() => continue,
                kept => ("Failed", Some((None, kept))),
            },
            _ if !jumps.contains(&stop) => ("Yield", Some((Some(stop), Vec::new()))),
            _ if node.previous.iter().any(|&from| from > stop) => ("Loop", None),
            _ => ("Join", None),
        };
        let mut numbered = || {
            let count = counts.entry(kind).or_default();
            *count += 1;
            format_ident!("{kind}{count}")
        };
        let variant = match key {
            Some(key) => shared.entry(key).or_insert_with(numbered).clone(),
            None => numbered(),
        };
        variants.insert(stop, variant);
    }
    variants
}

/// Whether `join` is the head of a loop whose yields all go straight back to it. Then it can be
/// their state, and the optimiser sees which fields never change. The way into the loop saves that
/// state and is resumed, which an arm in `jumps` cannot do.
fn can_be_resumed_at(plan: &Plan, join: NodeId, jumps: &BTreeSet<NodeId>) -> bool {
    let allows = |&state: &NodeId| match plan.graph.nodes[state].event {
        _ if state <= join => state == join || !jumps.contains(&state),
        Event::Yield(_) => idle_until(plan, state) == Some(join),
        _ => false,
    };
    let mut arrivals = (plan.states.arms.iter()).filter(|(_, arm)| arm.nodes.contains(&join));
    plan.states.loops.iter().any(|it| *it.start() == join) && arrivals.all(|it| allows(it.0))
}

/// The statement that the arm after a yield goes to, if it does nothing on the way. Such yields
/// can share a state.
fn idle_until(plan: &Plan, stop: NodeId) -> Option<NodeId> {
    let mut node = stop;
    while node == stop || matches!(plan.graph.nodes[node].event, Event::Nothing) {
        let [next] = plan.graph.nodes[node].next[..] else {
            return None;
        };
        node = next;
    }
    let is_statement = matches!(plan.graph.nodes[node].event, Event::Statement { .. });
    (is_statement && plan.kept(stop) == plan.kept(node)).then_some(node)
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
