//! The statements that open a scope: where it begins, and again in each arm that begins inside it.
//!
//! ```text
//! let line = read();   →   let line = read();
//!                          let line_slot = &mut *scopes.open(line_room);
//!                          let mut line = line_slot.fill(line);
//!
//! and on resuming          let line_slot = &mut *scopes.reopen(line_room);
//!                          let mut line = line_slot.get();
//! ```

use proc_macro2::{Ident, TokenStream};
use quote::quote;
use syn::Index;

use super::context::{Context, typed_only};
use super::naming::LocalNames;
use super::{checks, types};
use crate::graph::NodeId;
use crate::guess::Usage;
use crate::ir::LocalId;
use crate::layout::Room;
use crate::names::{located, relocate};
use crate::saving::{Action, Home};
use crate::states::StateId;

/// What follows a pattern that has bound these locals.
pub fn settle(cx: &Context<'_>, locals: &[LocalId]) -> TokenStream {
    let mut code = TokenStream::new();
    for &local in locals {
        let (life, name) = (&cx.plan.graph.lives[local], cx.name(local));
        if !cx.plan.states.is_reachable(life.scope.start) {
            continue;
        }
        let (slot, has_value) = (
            &cx.names.locals[local].slot,
            life.assignments.first() == Some(&life.scope.start),
        );
        let mut own = tie(cx, local, quote!(#name));
        own.extend(checks::shape(cx, local));
        own.extend(open(cx, local, has_value));
        own.extend(match cx.plan.home(local) {
            Home::Slot if has_value => quote!(let mut #name = #slot.fill(#name);),
            Home::CheckedOut if has_value => quote!(let mut #name = #name;),
            // It has to stay younger than the guard just made.
            Home::Variable if has_value && is_bound_after_slot(cx, local) => {
                quote!(let mut #name = #name;)
            }
            Home::Variable => quote!(),
            _ => [
                typed_only(quote!(#slot.fill(#name);)),
                declare_empty(cx, local),
            ]
            .into_iter()
            .collect(),
        });
        code.extend([relocate(own, name.span()), alias(cx, local)]);
    }
    code
}

/// Brings a parameter into scope.
pub fn parameter(cx: &Context<'_>, local: LocalId) -> TokenStream {
    let mut code = open(cx, local, true);
    let (name, value) = (cx.name(local), value(cx, local));
    let place = if cx.plan.home(local) == Home::Slot {
        quote!(*#name)
    } else {
        quote!(#name)
    };
    code.extend([quote!(let mut #name = #value;), tie(cx, local, place)]);
    code.extend(checks::shape(cx, local).filter(|_| cx.plan.home(local) == Home::Variable));
    [relocate(code, name.span()), alias(cx, local)]
        .into_iter()
        .collect()
}

fn is_bound_after_slot(cx: &Context<'_>, local: LocalId) -> bool {
    let (lives, life) = (&cx.plan.graph.lives, &cx.plan.graph.lives[local]);
    let is_older = |other: LocalId| {
        lives[other].ready == life.ready && lives[other].scope.start < life.scope.start
    };
    !cx.plan.described[local].is_plain()
        && (0..lives.len()).any(|other| is_older(other) && cx.plan.home(other) != Home::Variable)
}

fn tie(cx: &Context<'_>, local: LocalId, place: TokenStream) -> TokenStream {
    cx.witness(local)
        .map(|witness| typed_only(quote!(#witness.is(&#place);)))
        .unwrap_or_default()
}

fn alias(cx: &Context<'_>, local: LocalId) -> TokenStream {
    let (alias, name) = (cx.names.locals[local].alias.iter(), cx.name(local));
    quote!(#(macro_rules! #alias { () => { #name }; })*)
}

/// Makes the guard of a local's slot, where its scope begins.
fn open(cx: &Context<'_>, local: LocalId, has_value: bool) -> TokenStream {
    let (plan, name, words) = (cx.plan, cx.name(local), &cx.names.words);
    let (rt, scopes, LocalNames { room, slot, .. }) =
        (&words.rt, &words.scopes, &cx.names.locals[local]);
    let is_brief = plan.saving.locals[local].is_brief;
    let may_be_bare =
        has_value && cx.is_typed_first(local) && local >= plan.function.parameters.len();
    let guard = match plan.home(local) {
        Home::Variable => return TokenStream::new(),
        _ if let Some(code) = inherit(cx, local) => return code,
        _ if is_brief && plan.described[local].borrows_a_local => {
            quote!(#rt::borrower_fate(&#name).open(#scopes, #room))
        }
        _ if is_brief => quote!(#rt::fate(&#name).open(#scopes, #room)),
        _ if plan.layout.heirs.contains_key(&local) => quote!(#scopes.open_estate(#room)),
        _ if may_be_bare => quote!(#rt::storage(&#name).open(#scopes, #room)),
        _ => quote!(#scopes.open(#room)),
    };
    let (enter, released) = (enter(cx, local, false), declare_released(cx, local));
    quote!(#enter let #slot = &mut *#guard; #released)
}

/// The guard of a sole heir, which is the same whether its scope begins or is resumed.
fn inherit(cx: &Context<'_>, local: LocalId) -> Option<TokenStream> {
    let estate = &cx.names.locals[*cx.plan.layout.sole_heirs.get(&local)?].slot;
    let (scopes, slot) = (&cx.names.words.scopes, &cx.names.locals[local].slot);
    Some(quote!(let #slot = &mut #scopes.inherit(#estate);))
}

/// If the local is the first in a room that it shares, claims that room.
fn enter(cx: &Context<'_>, local: LocalId, is_occupied: bool) -> Option<TokenStream> {
    let (rt, group) = (&cx.names.words.rt, cx.plan.layout.groups.get(&local)?);
    let mut room = match group.within {
        Room::Shared(_) => types::rooms(cx, &[group.within]),
        Room::Slot(old) => {
            let slot = &cx.names.locals[old].slot;
            if is_occupied {
                quote!(#slot.heirs())
            } else {
                quote!(#slot.bequeath())
            }
        }
    };
    let (mut which, mut sharers) = group.place;
    while sharers > 1 {
        let half = sharers / 2;
        (room, which, sharers) = match which.checked_sub(half) {
            None => (quote!(#rt::first(#room)), which, half),
            Some(which) => (quote!(#rt::second(#room)), which, sharers - half),
        };
    }
    let rooms = types::rooms(cx, &group.rooms);
    Some(quote!(let #rooms = &mut *#room;))
}

/// What the local's variable is bound to, when the machine has a value for it.
fn value(cx: &Context<'_>, local: LocalId) -> TokenStream {
    let LocalNames { field, slot, .. } = &cx.names.locals[local];
    match cx.plan.home(local) {
        Home::Variable => quote!(#field),
        Home::Slot => quote!(#slot.get()),
        Home::CheckedOut => quote!(#slot.take()),
    }
}

/// `let x;`, with the type that it has in the other arms.
fn declare_empty(cx: &Context<'_>, local: LocalId) -> TokenStream {
    let (name, value) = (cx.name(local), value(cx, local));
    let typed = match cx.plan.home(local) {
        Home::Variable => tie(cx, local, quote!(#name)),
        _ => typed_only(quote!(#name = #value;)),
    };
    quote!(let mut #name; #typed)
}

/// The variable that a use puts its local in, if it needs one.
///
/// Two kinds of move also need a variable to take from. A closure that is not `move` takes only
/// what is not `Copy`, and a guard can panic before anything has been taken.
pub fn released_by<'a>(cx: &'a Context<'_>, local: LocalId, node: NodeId) -> Option<&'a Ident> {
    let is_released = match (
        cx.plan.action(local, Some(node)),
        cx.plan.graph.use_at(node)?.claim(),
    ) {
        (Action::Take, Usage::Capture | Usage::TakeApart { is_guarded: true }) => true,
        (action, _) => action == Action::Release,
    };
    (is_released && cx.plan.home(local) == Home::Slot).then(|| &cx.names.locals[local].released)
}

fn declare_released(cx: &Context<'_>, local: LocalId) -> Option<TokenStream> {
    let released = cx.plan.graph.lives[local]
        .uses
        .iter()
        .find_map(|&it| released_by(cx, local, it))?;
    let slot = &cx.names.locals[local].slot;
    let typed = typed_only(quote!(#released = #slot.take();));
    Some(quote!(let mut #released; #typed))
}

/// Whether `test` holds for the local, or for one that has inherited its slot.
fn in_estate(cx: &Context<'_>, local: LocalId, test: &dyn Fn(LocalId) -> bool) -> bool {
    let mut heirs = cx.plan.layout.heirs.get(&local).into_iter().flatten();
    test(local) || heirs.any(|&heir| in_estate(cx, heir, test))
}

/// Whether the arm that begins at `stop` needs the value that the machine has kept.
fn is_loaded(cx: &Context<'_>, local: LocalId, stop: NodeId) -> bool {
    let facts = &cx.plan.saving.locals[local];
    match facts.home {
        Home::Variable => facts.is_kept(stop),
        _ if cx.plan.graph.is_shared_at(local, stop) => true,
        _ if facts.is_brief || !cx.touches(stop, local) => false,
        Home::CheckedOut => facts.is_kept(stop),
        Home::Slot => facts.is_needed(stop) || facts.is_full(stop),
    }
}

/// Brings a local back into scope, for the arms that begin at `stops`. If they are those of a
/// long machine, each has yet to [`load`] it.
pub fn restore(cx: &Context<'_>, local: LocalId, stops: &[StateId]) -> TokenStream {
    let (plan, name, facts) = (cx.plan, cx.name(local), &cx.plan.saving.locals[local]);
    let is_kept = |it: LocalId| {
        stops
            .iter()
            .any(|&stop| plan.saving.locals[it].is_kept(stop))
    };
    let is_touched = |it: LocalId| {
        stops
            .iter()
            .any(|&stop| cx.touches(stop, it) || plan.graph.is_shared_at(it, stop))
    };
    let is_wanted = |it: LocalId| in_estate(cx, it, &|it| is_kept(it) || is_touched(it));

    let mut code = TokenStream::new();
    if plan
        .layout
        .groups
        .get(&local)
        .is_some_and(|group| group.locals.iter().any(|&it| is_wanted(it)))
    {
        code.extend(enter(
            cx,
            local,
            plan.saving.is_long || in_estate(cx, local, &is_kept),
        ));
    }
    if let Some(guard) = inherit(cx, local).filter(|_| is_wanted(local)) {
        code.extend(guard);
    } else if facts.home != Home::Variable && is_wanted(local) {
        let (scopes, LocalNames { room, slot, .. }) =
            (&cx.names.words.scopes, &cx.names.locals[local]);
        code.extend(match is_kept(local) || is_touched(local) {
            true => quote!(let #slot = &mut *#scopes.reopen(#room);),
            // Only its heirs are left, and they have guards of their own.
            false => quote!(let #slot = &mut *#room;),
        });
        code.extend(declare_released(cx, local).filter(|_| is_touched(local) && !facts.is_brief));
    }
    let value = value(cx, local);
    code.extend(match () {
        _ if !plan.saving.is_long && is_loaded(cx, local, stops[0]) => {
            quote!(let mut #name = #value;)
        }
        _ if is_touched(local) && !facts.is_brief => declare_empty(cx, local),
        _ => return relocate(code, name.span()),
    });
    [relocate(code, name.span()), alias(cx, local)]
        .into_iter()
        .collect()
}

/// In a long machine, gives a restored local its value, once it is known which arm runs.
pub fn load(cx: &Context<'_>, local: LocalId, stop: NodeId) -> Option<TokenStream> {
    let (variable, value) = (cx.variable(local), value(cx, local));
    (cx.plan.saving.is_long && is_loaded(cx, local, stop)).then(|| quote!(#variable = #value;))
}

/// Puts back what `arm` has checked out, youngest first, since that may borrow from the rest.
pub fn check_in(cx: &Context<'_>, arm: StateId, stop: NodeId) -> TokenStream {
    let is_out = |&local: &LocalId| {
        cx.plan.home(local) == Home::CheckedOut
            && (cx.plan.graph.lives[local].scope.start >= arm
                || cx.touches(arm, local) && !cx.plan.saving.locals[local].is_brief)
            && cx.plan.graph.lives[local].ready <= Some(stop)
    };
    let locals: Vec<LocalId> = cx.plan.kept_locals(stop).filter(is_out).collect();
    let put_back = |&local: &LocalId| {
        let (slot, variable) = (&cx.names.locals[local].slot, cx.variable(local));
        quote!(#slot.fill(#variable);)
    };
    locals.iter().rev().map(put_back).collect()
}

/// Makes the guard that runs a `finally` block, and lends its locals on to the `try`.
pub fn guard(cx: &Context<'_>, index: usize, block: TokenStream, is_resumed: bool) -> TokenStream {
    let (plan, this) = (cx.plan, &cx.plan.graph.tries[index]);
    let (scopes, guard) = (&cx.names.words.scopes, &cx.names.words.finally);
    let (mut lent, mut for_block, mut for_body) = (Vec::new(), Vec::new(), Vec::new());
    let mut loads = TokenStream::new();
    for (position, &local) in this.shared.iter().enumerate() {
        let (name, position) = (cx.name(local), Index::from(position));
        let slot = located(&cx.names.locals[local].slot, name.span());
        let is_outermost = !plan.graph.is_shared_at(local, this.body.start - 1);
        let mut uses = plan.graph.lives[local]
            .uses
            .iter()
            .filter(|it| this.finally.contains(it));
        let is_taken = uses.any(|&node| plan.action(local, Some(node)) != Action::Borrow);
        if is_outermost && (is_taken || is_read_through_slot(cx, local)) {
            lent.push(quote!(&mut *#slot));
            for_block.push(quote!(let #slot = &mut *#guard.#position; let #name = #slot.get();));
            for_body.push(quote!(let #name = #guard.locals.#position.get();));
        } else {
            if is_outermost && is_resumed && plan.saving.is_long {
                loads.extend(quote!(#name = #slot.get();));
            }
            lent.push(quote!(&mut *#name));
            for_block.push(quote!(let #name = &mut *#guard.#position;));
            for_body.push(quote!(let #name = &mut *#guard.locals.#position;));
        }
    }
    quote! {
        #loads
        let mut #guard = #scopes.finally((#(#lent,)*), |#guard| { #(#for_block)* #block });
        #(#for_body)*
    }
}

/// Whether a pattern may take the local out of its slot. If that pattern does not match, a
/// borrow made beforehand is no good afterwards, so every use goes through the slot.
pub fn is_read_through_slot(cx: &Context<'_>, local: LocalId) -> bool {
    cx.plan.graph.lives[local].uses.iter().any(|&node| {
        matches!(
            cx.plan.graph.use_at(node).map(|it| it.claim()),
            Some(Usage::TakeApart { .. })
        ) && cx.plan.action(local, Some(node)) == Action::Take
    })
}
