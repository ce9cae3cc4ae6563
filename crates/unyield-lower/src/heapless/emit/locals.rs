//! The code for a local in an arm: where its scope is opened, and where it is used.
//!
//! ```text
//! let line = read();   →   let line = read();
//!                          let line_slot = &mut *scopes.guard(line_room).slot;
//!                          let line = line_slot.fill(line);
//!
//! and on resuming          let line_slot = &mut *scopes.guard(line_room).slot;
//!                          let line = line_slot.get();
//!
//! send(to(), line);    →   line_taken = line_slot.take();
//!                          send(to(), line_taken);
//! ```

use proc_macro2::{Ident, TokenStream};
use quote::{ToTokens, quote, quote_spanned};
use syn::spanned::Spanned;
use syn::{Expr, ExprAssign, Index};

use super::context::{Context, LocalNames};
use super::storage;
use crate::body::print::Printer;
use crate::body::{Id, LocalId, place_of};
use crate::heapless::graph::{ENTRY, Event, NodeId};
use crate::heapless::saving::Home;
use crate::names::{as_operand, generated_at, located, relocate, with_span};
use crate::syntax::is_complete;

/// The guard of a slot. rustc blames it for a borrow across a `yield`, and its name is all we can say.
const GUARD: &str = "a_local_cannot_be_borrowed_across_a_yield_unless_you_remove_heapless";

/// The `let` for the iterator of a `for` loop.
pub fn iterator(name: &Ident, source: &TokenStream, each: &Expr) -> TokenStream {
    quote_spanned!(place_of(each)=> let mut #name = ::core::iter::IntoIterator::into_iter(#source);)
}

/// What follows a pattern that has bound these locals, in the arm that begins at `stop`.
pub fn declare(cx: &Context, locals: &[LocalId], stop: NodeId) -> TokenStream {
    let mut code = TokenStream::new();
    let mut has_guard = false;
    for &local in locals {
        let name = cx.name(local);
        code.extend(cx.tie(local, name));
        if cx.plan.saving.home(local) == Home::Slot {
            has_guard = true;
            code.extend(relocate(move_to_slot(cx, local), name.span()));
            code.extend(cx.tie(local, quote!(*#name)));
            code.extend(declare_taken(cx, local, stop));
        } else if has_guard && !cx.plan.saving.locals[local].is_plain {
            // It has to stay younger than that guard. With a `ref`, it gets that very type, not a subtype.
            code.extend(quote!(let (mut #name, ref _exact) = (#name, ());));
        }
    }
    code
}

fn move_to_slot(cx: &Context, local: LocalId) -> TokenStream {
    let Context { rt, scopes, .. } = cx;
    let LocalNames { room, slot, .. } = &cx.locals[local];
    let (name, proved) = (cx.name(local), &cx.locals[local].proved);
    let share = storage::enter_share(cx, local);
    let kind = match cx.plan.saving.locals[local].is_unread {
        true => quote!(unread),
        false => quote!(read_again),
    };
    // The arms may not know the type yet.
    let choice = match cx.has_proofs {
        true => quote!(#proved.#kind()),
        false => quote!(#rt::#kind(&#name)),
    };
    let open = open_slot(cx, local, quote!(#choice.open(#scopes, #room)));
    let mutability = mutability(cx, local);
    match cx.plan.layout.reuses.contains_key(&local) {
        true => quote!(#open let #name = #slot.reuse(#name);),
        false => quote!(#share #open let #mutability #name = #slot.fill(#name);),
    }
}

/// Binds the slot of a local, through `guard` unless it reuses that of a parameter.
fn open_slot(cx: &Context, local: LocalId, mut guard: TokenStream) -> TokenStream {
    let (scopes, slot) = (&cx.scopes, &cx.locals[local].slot);
    if let Some(&parameter) = cx.plan.layout.reuses.get(&local) {
        let reused = &cx.locals[parameter].slot;
        guard = quote!(#scopes.guard(#reused));
    }
    if cx.has_proofs {
        // rustc shows the name only if it seems to be the user's.
        let name = Ident::new(GUARD, cx.plan.function.signature.ident.span());
        let binding = quote_spanned!(name.span()=> mut #name);
        quote!(let #binding = #guard; let #slot = &mut *(&mut #name).slot;)
    } else {
        quote!(let #slot = &mut *#guard.slot;)
    }
}

/// An assignment borrows the slot anew.
fn mutability(cx: &Context, local: LocalId) -> Option<TokenStream> {
    (cx.plan.graph.lives[local].assignments.len() > 1).then(|| quote!(mut))
}

/// Brings a local back into scope, for the arm that begins at `stop`.
pub fn restore(cx: &Context, local: LocalId, stop: NodeId) -> TokenStream {
    let (name, facts) = (cx.name(local), &cx.plan.saving.locals[local]);
    let is_kept = cx.plan.saving.is_kept(&cx.plan.graph, local, stop);
    let tie = cx.tie(local, name);
    match facts.home {
        Home::Slot => relocate(restore_from_slot(cx, local, stop, is_kept), name.span()),
        // The pattern of the arm has bound it, but it has to be dropped with this scope.
        Home::Carried if is_kept && !facts.is_plain => quote!(let mut #name = #name; #tie),
        Home::Carried if is_kept => quote!(#tie),
        // It is dead, but will be assigned.
        Home::Carried if facts.mentioned[stop] => {
            let ty = cx.plan.body.locals[local].written_type().into_iter();
            let ty = ty.filter(|ty| is_complete(ty));
            quote!(let mut #name #(: #ty)*; #tie)
        }
        _ => TokenStream::new(),
    }
}

fn restore_from_slot(cx: &Context, local: LocalId, stop: NodeId, is_kept: bool) -> TokenStream {
    let Context { plan, scopes, .. } = cx;
    let LocalNames { room, slot, .. } = &cx.locals[local];
    let (graph, facts) = (&plan.graph, &plan.saving.locals[local]);
    let life = &graph.lives[local];
    let in_arm =
        |node: &&NodeId| plan.states.arms[&stop].contains(node) && **node != life.scope.start;
    let is_assigned = life.assignments.iter().any(|node| in_arm(&node));
    let mut uses = life.uses.iter().filter(in_arm).peekable();
    let is_used = uses.peek().is_some();
    let is_shared = graph.is_shared_at(local, stop);
    let is_borrowed = is_shared || uses.any(|node| !plan.saving.takes.contains_key(node));
    let is_reused = plan.layout.is_reused(local);

    let mut code = storage::enter_share(cx, local).unwrap_or_default();
    if is_kept && !facts.is_plain || is_shared || is_used || is_assigned || is_reused {
        code.extend(open_slot(cx, local, quote!(#scopes.guard(#room))));
    }
    code.extend(declare_taken(cx, local, stop));
    let name = cx.name(local);
    let has_value = stop == ENTRY || facts.live[stop] || is_shared;
    if has_value && plan.layout.reuses.contains_key(&local) && is_borrowed {
        code.extend(quote!(let #name = #slot.get_reused();));
    } else if has_value && (is_borrowed || is_assigned) {
        let mutability = mutability(cx, local);
        code.extend(quote!(let #mutability #name = #slot.get();));
    } else if is_assigned {
        code.extend(quote!(let mut #name;));
    }
    code
}

/// This stands beside the guard. So a panic on the way to the move drops the value at the right time.
fn declare_taken(cx: &Context, local: LocalId, stop: NodeId) -> Option<TokenStream> {
    let (arm, taken) = (&cx.plan.states.arms[&stop], &cx.locals[local].taken);
    let mut takes = cx.plan.saving.takes.iter();
    let is_taken = takes.any(|(node, &moved)| moved == local && arm.contains(node));
    let tie = cx.tie(local, taken);
    is_taken.then(|| quote!(let mut #taken; #tie))
}

/// Empties the slots of the locals that a statement is about to move.
pub fn take(cx: &Context, statement: Id) -> TokenStream {
    let graph = &cx.plan.graph;
    let mut code = TokenStream::new();
    for (&node, &local) in cx.plan.saving.takes.range(graph.nodes_of(statement)) {
        let LocalNames { slot, taken, .. } = &cx.locals[local];
        let position = graph.nodes[node].position;
        let (is_its_own, span) = (position.statement == Some(statement), position.span);
        code.extend(is_its_own.then(|| relocate(quote!(#taken = #slot.take();), span)));
    }
    code
}

/// What stands for `path`, if that names a local.
pub fn mention(cx: &Context, path: &Expr) -> Option<TokenStream> {
    let (name, span) = (cx.name_at(path)?, path.span());
    let Some((local, node)) = cx.plan.slot_use(path) else {
        return Some(quote!(#name));
    };
    let statement = |node: NodeId| cx.plan.graph.nodes[node].position.statement;
    let later = cx.plan.saving.takes.range(node..);
    let mut takes = later.take_while(|(take, _)| statement(**take) == statement(node));
    Some(match takes.any(|(_, &taken)| taken == local) {
        true => with_span(&cx.locals[local].taken, name.span()).to_token_stream(),
        false => as_operand(&quote_spanned!(span=> *#name), span),
    })
}

/// `x = value`, if the slot of `x` may be empty.
pub fn assign(cx: &Context, arm: &mut impl Printer, assign: &ExprAssign) -> Option<TokenStream> {
    let (local, node) = cx.plan.slot_use(&assign.left)?;
    let Event::Assign(_) = cx.plan.graph.nodes[node].event else {
        return None;
    };
    let (place, value) = (assign.left.span(), arm.expr(&assign.right));
    let mentions = cx.plan.body.mentions_in(&assign.right);
    let span = generated_at(place);
    let LocalNames { name, slot, ty, .. } = &cx.locals[local];
    let [name, slot, new, ty] = [name, slot, &cx.value, ty].map(|word| located(word, place));
    if mentions.iter().all(|&(_, other)| other != local) {
        return Some(quote_spanned!(span=> #name = #slot.set(#value)));
    }
    // The slot cannot be borrowed until the value has finished with it, so the tie gives the type.
    let value = match cx.has_proofs {
        true => quote_spanned!(span=> #ty.of(#value)),
        false => value,
    };
    Some(quote_spanned!(span=> match #value { mut #new => #name = #slot.set(#new) }))
}

/// Makes the guard that runs a `finally` block, and lends its locals on to the `try`.
pub fn finally_guard(cx: &Context, shared: &[LocalId], block: TokenStream) -> TokenStream {
    let (rt, scopes, finally) = (&cx.rt, &cx.scopes, &cx.finally);
    let names: Vec<_> = shared.iter().map(|&local| cx.name(local)).collect();
    let positions: Vec<Index> = (0..shared.len()).map(Index::from).collect();
    quote! {
        let mut #finally = #scopes.finally((#(&mut *#names,)*), |#finally| {
            #(let #names = &mut *#finally.#positions;)*
            #block
        });
        let #finally = #rt::Finally::shared(&mut #finally);
        #(let #names = &mut *#finally.#positions;)*
    }
}
