//! Cuts the body into the arms of the machine.
//!
//! An arm that begins deep in the body is written inside stand-ins for all the blocks around that
//! point. So when it reaches the end of a scope, or breaks out of one, that is ordinary Rust.
//!
//! ```text
//! 'exit: loop {                State::Yield1 { .. } => {
//!     let a = …;                   'exit: {
//!     yield 1;           →             { (a is restored); if b { break 'exit; } }
//!     if b { break; }                  return exit.jump(Join::Loop1 { .. });
//! }                                }
//! c();                             c();
//!                              }
//! ```
//!
//! In a long machine, all arms share one set of stand-ins, and branch off where they begin.

mod code;
mod patterns;
mod uses;

use std::collections::HashSet;
use std::ops::Range;

use proc_macro2::TokenStream;
use quote::{quote, quote_spanned};

use self::code::Code;
use super::context::Context;
use super::{locals, types};
use crate::graph::{ENTRY, Event, NodeId, Open};
use crate::ir::print::Printer;
use crate::ir::{Block, Expr, Kind, Stmt, StmtKind};
use crate::names::generated_at;
use crate::states::StateId;

/// The arms of the machine's `match`, in source order. Types flow in that order too.
pub fn arms(cx: &Context<'_>) -> TokenStream {
    let (plan, quiet, words) = (cx.plan, cx.quiet(), &cx.names.words);
    let (rt, position, body) = (&words.rt, &words.position, &plan.body.block);
    // Of the states that share a variant, one has the arm: the join, if any, as the rest lead there.
    let (variants, mut written) = (&cx.names.variants, HashSet::new());
    let joins_first = plan.states.joins.iter().chain(variants.keys());
    let mut states: Vec<StateId> = joins_first.copied().collect();
    states.retain(|state| written.insert(&variants[state]));
    states.sort_unstable();
    let pattern = |&state: &StateId| match (
        types::state(cx, state, |_| None),
        cx.names.jumps.contains(&state),
    ) {
        (variant, true) => quote!(#rt::Enter::Jump(#variant)),
        (variant, false) => quote!(#rt::Enter::Resume(#variant)),
    };
    let arm = |state: &StateId| {
        let (pattern, is_join) = (pattern(state), plan.states.joins.contains(state));
        let cold = cx
            .cold_path()
            .filter(|_| !is_join && !plan.states.is_in_loop(*state));
        let code = match *state {
            ENTRY => [enter(cx, ENTRY), Code::new(cx, ENTRY).statements(body)]
                .into_iter()
                .collect(),
            _ => resume(cx, body, &[*state]),
        };
        quote_spanned!(generated_at(rt.span())=> #quiet #pattern => { #cold #code })
    };
    match &states[..] {
        [start, rest @ ..] if plan.saving.is_long => {
            let (start, code, entry) = (arm(start), resume(cx, body, rest), &words.entry);
            let patterns: Vec<TokenStream> = rest.iter().map(pattern).collect();
            quote!(#start #quiet #(#patterns)|* => {
                let #position = match #entry { #(#patterns => #rest,)* _ => 0 };
                #code
            })
        }
        all => all.iter().map(arm).collect(),
    }
}

/// What an arm does first, once its scopes are open.
fn enter(cx: &Context<'_>, state: StateId) -> TokenStream {
    let (plan, scopes, finish) = (cx.plan, &cx.names.words.scopes, cx.success());
    let is_own = |open| match open {
        Open::Local(local) if !plan.graph.is_shared_at(local, state) => {
            locals::load(cx, local, state)
        }
        _ => None,
    };
    let loads: TokenStream = plan
        .graph
        .open_at(0..state, state)
        .filter_map(is_own)
        .collect();
    match plan.graph.nodes[state].event {
        // After a `?`, the scopes are opened only to be closed.
        Event::Fail(_) => quote!(return #finish;),
        _ if cx.names.jumps.contains(&state) || !cx.resumes_to_drop => loads,
        _ => quote!(#loads if #scopes.dropping { return #finish; }),
    }
}

/// Opens the scopes that begin at one of `starts`, and are still open at `states`.
fn reopen(cx: &Context<'_>, starts: Range<NodeId>, states: &[StateId]) -> TokenStream {
    let reopen = |open| match open {
        Open::Local(local) => locals::restore(cx, local, states),
        Open::Try(index) => Code::new(cx, states[0]).guard(index, true),
    };
    cx.plan
        .graph
        .open_at(starts, states[0])
        .map(reopen)
        .collect()
}

/// Code that runs one of `branches`. Each is for the states up to its own.
fn choose(cx: &Context<'_>, mut branches: Vec<(StateId, TokenStream)>) -> TokenStream {
    let (position, last) = (&cx.names.words.position, branches.pop().map(|it| it.1));
    let (states, codes): (Vec<_>, Vec<_>) = branches.into_iter().unzip();
    match states.is_empty() {
        true => quote!(#last),
        false => quote!(#(if #position <= #states { #codes } else)* { #last }),
    }
}

/// The inside of a block, for arms that begin in it.
fn resume(cx: &Context<'_>, block: &Block, mut states: &[StateId]) -> TokenStream {
    let (plan, words) = (cx.plan, &cx.names.words);
    let label = cx.label(&format!("block{}", plan.graph.nodes_of[&block.id].start));
    let (mut code, mut is_labelled, position) = (code::imports(block), false, &words.position);
    for (index, stmt) in block.stmts.iter().enumerate() {
        let nodes = &plan.graph.nodes_of[&stmt.id];
        let mut here;
        (here, states) = states.split_at(states.partition_point(|&state| state < nodes.end));
        let mut branches = Vec::new();
        if let Some(&join) = here.first().filter(|&&first| first == nodes.start) {
            let code = [
                enter(cx, join),
                Code::new(cx, join).from(block, index, true),
            ];
            branches.push((join, code.into_iter().collect()));
            here = &here[1..];
        }
        if let Some(&last) = here.last() {
            // Unless it is a join, at most one of these arms goes on to the next statement.
            let goes_on =
                |state: &&StateId| plan.states.leads(&plan.graph, **state, nodes.end, nodes);
            let rest = match (here.iter().find(goes_on), &words.rt) {
                (Some(&arm), _) => Code::new(cx, arm).from(block, index + 1, false),
                (None, rt) if index + 1 < block.stmts.len() => quote!(#rt::never();),
                (None, _) => TokenStream::new(),
            };
            let (stand_in, is_tail) = (
                stand_in(cx, stmt, here),
                matches!(stmt.kind, StmtKind::Expr(_, None)),
            );
            let end = (!is_tail || index + 1 < block.stmts.len()).then(|| quote!(;));
            branches.push((last, quote!(#stand_in #end #rest)));
        }
        let last = branches.last().map(|it| it.0);
        let branch = choose(cx, branches);
        if states.is_empty() {
            code.extend(branch);
            break;
        }
        if let Some(last) = last {
            is_labelled = true;
            code.extend(quote!(if #position <= #last { { #branch }; break #label; }));
        }
        code.extend(reopen(cx, nodes.clone(), states));
    }
    match is_labelled {
        true => quote_spanned!(block.span=> #label: { #code }),
        false => code,
    }
}

/// What takes the place of a statement, for arms that begin inside it.
fn stand_in(cx: &Context<'_>, stmt: &Stmt, states: &[StateId]) -> TokenStream {
    let (plan, nodes) = (cx.plan, &cx.plan.graph.nodes_of[&stmt.id]);
    let mut blocks: Vec<&Block> = Vec::new();
    for expr in stmt.children() {
        let branches = [expr].into_iter().chain(expr.branches());
        blocks.extend(branches.flat_map(Expr::blocks));
    }
    let block_of = |state: &StateId| {
        let holds = |it: &&&Block| {
            plan.graph
                .nodes_of
                .get(&it.id)
                .is_some_and(|it| it.contains(state))
        };
        blocks.iter().find(holds).copied()
    };
    // A plain block opens nothing, and in edition 2021 does not end the temporaries of its tail.
    if let StmtKind::Expr(Expr { attrs, kind, .. }, _) = &stmt.kind
        && let (Kind::Block(prefix, _), Some(block)) = (kind, block_of(&states[0]))
    {
        let code = resume(cx, block, states);
        return quote_spanned!(block.span=> #(#attrs)* #prefix { #code });
    }
    let together = |a: &StateId, b: &StateId| {
        block_of(a).is_some_and(|it| Some(it.id) == block_of(b).map(|it| it.id))
    };
    let branch = |states: &[StateId]| {
        let code = match block_of(&states[0]) {
            Some(block) => {
                let before = nodes.start..plan.graph.nodes_of[&block.id].start;
                let code = resume(cx, block, states);
                cx.scope(reopen(cx, before, states), block.span, code)
            }
            None => {
                let (opening, entry) = (reopen(cx, nodes.clone(), states), enter(cx, states[0]));
                quote!({ #opening #entry })
            }
        };
        (states[states.len() - 1], code)
    };
    let code = choose(cx, states.chunk_by(together).map(branch).collect());

    let StmtKind::Expr(expr @ Expr { attrs, .. }, _) = &stmt.kind else {
        return code;
    };
    match &expr.kind {
        Kind::Loop(label, ..) => {
            let goes_round =
                |state: &&StateId| plan.states.leads(&plan.graph, **state, nodes.start, nodes);
            let (rt, arm) = (&cx.names.words.rt, states.iter().find(goes_round));
            let again = arm.map_or(quote!(#rt::never()), |&arm| {
                Code::new(cx, arm).statement(stmt, false)
            });
            let label = label.iter();
            quote!(#(#attrs)* #(#label:)* { #code; #again })
        }
        _ if attrs.is_empty() => code,
        _ => quote!(#(#attrs)* { #code }),
    }
}
