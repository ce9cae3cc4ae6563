//! Finds where a local's type must already be decided. `emit::straight::untouched` has rustc confirm that.
//!
//! rustc infers types as it reads, and which impl it chooses can depend on what it knows so far. It
//! reads the arms one by one, so it may come to a statement after a later one, or for a second time.
//! That makes no difference if the statement has nothing to learn or to tell about the older locals.
//!
//! ```text
//! let mut last = None;
//! for x in xs {
//!     yield x;
//!     last = Some(x);    // This is in the last arm,
//! }
//! report(last);          // and this is in the one before.
//! ```

use std::collections::HashSet;

use quote::quote;
use syn::{Expr, LitStr, Macro};

use super::Plan;
use super::graph::{Event, NodeId};
use crate::body::{Body, Id, Local, LocalId, Node, Part, bare, expressions, macro_calls, results};
use crate::syntax::macros::{Kind, kind};
use crate::syntax::{Operator, finally, is_complete};

/// The mentions of locals whose type is inferred, if rustc reads them out of order.
pub fn overtaken_mentions(plan: &Plan) -> HashSet<Id> {
    let Plan { body, graph, .. } = plan;
    let uses = overtaken_uses(plan);
    let mut suspects = Vec::new();
    for expr in expressions(&body.root) {
        let (id, nodes) = (expr.id(), graph.nodes_of(expr.id()));
        let has_take = plan.saving.takes.range(nodes.clone()).next().is_some();
        if let Some(node) = graph.mentions.get(&id) {
            suspects.extend(uses.contains(node).then_some(expr));
        } else if matches!(expr, Expr::Match(_)) && (plan.can_suspend(expr) || has_take) {
            // Branches tell each other their type. These may be in different arms, or gain braces.
            suspects.extend(results(body, expr).into_iter().flat_map(expressions));
        } else if let Some((_, finally)) = finally::blocks(expr) {
            // Each arm that is in a `try` has a copy of the `finally`.
            let arms = plan.states.arms.iter();
            let copies = arms.filter(|(at, arm)| nodes.contains(at) || arm.contains(&nodes.start));
            if copies.count() > 1 {
                suspects.extend(Part::Block(finally).expressions());
            }
        } else if let (Expr::ForLoop(each), Some(&iterator)) = (expr, body.iterators.get(&id))
            && uses.contains(&graph.lives[iterator].uses[0])
        {
            // Each round tells about whatever the items come from.
            suspects.extend(expressions(&each.expr));
        }
    }
    let is_open = |expr: &&Expr| body.local(expr).is_some_and(|one| is_inferred(body, one));
    &suspects.into_iter().filter(is_open).map(Node::id).collect() - &counting(body)
}

fn is_inferred(body: &Body, local: LocalId) -> bool {
    let written = body.locals[local].pattern_type.as_ref();
    local >= body.parameters && !written.is_some_and(is_complete)
}

/// The uses of an earlier arm's local that an earlier arm has also reached, or has passed.
fn overtaken_uses(plan: &Plan) -> HashSet<NodeId> {
    let (mut overtaken, mut read, mut furthest) = (HashSet::new(), HashSet::new(), 0);
    for start in plan.variants.names.keys() {
        let (arm, passed) = (&plan.states.arms[start], furthest);
        for &node in arm {
            let event = plan.graph.nodes[node].event;
            if let Event::Assign(local) | Event::Move(local) | Event::Use(local) = event
                && is_inferred(&plan.body, local)
            {
                let is_older = read.contains(&plan.graph.lives[local].scope.start);
                overtaken.extend((is_older && node <= passed).then_some(node));
                furthest = furthest.max(node);
            }
        }
        read.extend(arm.iter().copied());
    }
    overtaken
}

/// The `n` of each `n += 1`, `n == 0` or `println!("{n}")`, if it starts as `0` or `0..`. Any integer would do.
fn counting(body: &Body) -> HashSet<Id> {
    let is_digits = |value: &Expr| quote!(#value).to_string().parse::<u128>().is_ok();
    let (mut integers, mut operands) = (Vec::new(), Vec::new());
    for expr in expressions(&body.root) {
        let id = Some(expr.id());
        match (expr, Operator::of(expr), macro_calls::opened(expr)) {
            (Expr::Lit(_), ..) if is_digits(expr) => integers.push(id),
            (Expr::Range(all), ..) if all.start.iter().any(|at| is_digits(at)) => integers.push(id),
            (Expr::Binary(two), Some(_), _) if is_digits(&two.right) => operands.push(&*two.left),
            (.., Some((call, arguments))) if only_shows(call) => operands.extend(arguments),
            _ => {}
        }
    }
    let is_counter = |local: &Local| local.is_whole && integers.contains(&local.value);
    let local = |name: &Expr| Some(&body.locals[body.local(name)?]);
    operands.retain(|name| local(name).is_some_and(is_counter));
    operands.into_iter().map(|name| bare(name).id()).collect()
}

/// Whether it formats its arguments, and takes none for a width or a precision, which is a `usize`.
fn only_shows(call: &Macro) -> bool {
    let text = syn::parse2::<LitStr>(call.tokens.clone().into_iter().take(1).collect());
    kind(call) == Kind::Format && text.is_ok_and(|text| !text.value().contains(['$', '*']))
}
