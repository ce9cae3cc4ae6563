//! Finds where a local's type must already be decided. `emit::untouched` has rustc confirm that.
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

use std::collections::{HashMap, HashSet};

use quote::quote;
use syn::Expr;

use super::Plan;
use super::graph::{Event, NodeId};
use crate::body::{Id, LocalId, Node, Part, bare, expressions, macro_calls};
use crate::syntax::macros::{Kind, kind};
use crate::syntax::{Operator, finally, is_complete};

/// The mentions of locals whose type is inferred, if rustc reads them out of order.
pub fn overtaken_mentions(plan: &Plan) -> HashMap<Id, LocalId> {
    let Plan { body, graph, .. } = plan;
    let uses = overtaken_uses(plan);
    let mut suspects = HashSet::new();
    for expr in expressions(&body.root) {
        let (id, nodes) = (expr.id(), graph.nodes_of(expr.id()));
        if let Some(node) = graph.mentions.get(&id) {
            suspects.extend(uses.contains(node).then_some(id));
        } else if let Some((_, finally)) = finally::blocks(expr) {
            // Each arm that is in a `try` has a copy of the `finally`.
            let arms = plan.states.arms.iter();
            let copies = arms.filter(|(at, arm)| nodes.contains(at) || arm.contains(&nodes.start));
            if copies.count() > 1 {
                suspects.extend(Part::Block(finally).expressions().map(Node::id));
            }
        } else if let (Expr::ForLoop(each), Some(&iterator)) = (expr, body.iterators.get(&id))
            && uses.contains(&graph.lives[iterator].uses[0])
        {
            // Each round tells about whatever the items come from.
            suspects.extend(expressions(&each.expr).map(Node::id));
        }
    }
    for number in expressions(&body.root).flat_map(|expr| indifferent_operands(plan, expr)) {
        suspects.remove(&bare(number).id());
    }
    let mut mentions = body.mentions.clone();
    mentions.retain(|id, local| suspects.contains(id) && is_inferred(plan, *local));
    mentions
}

fn is_inferred(plan: &Plan, local: LocalId) -> bool {
    let written = plan.body.locals[local].pattern_type.as_ref();
    local >= plan.body.parameters && !written.is_some_and(is_complete)
}

/// The uses of an earlier arm's local that an earlier arm has also reached, or has passed.
fn overtaken_uses(plan: &Plan) -> HashSet<NodeId> {
    let (mut overtaken, mut read, mut furthest) = (HashSet::new(), HashSet::new(), 0);
    for start in plan.variants.names.keys() {
        let (arm, passed) = (&plan.states.arms[start], furthest);
        for &node in arm {
            let event = plan.graph.nodes[node].event;
            if let Event::Assign(local) | Event::Move(local) | Event::Use(local) = event
                && is_inferred(plan, local)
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

/// The scalar `n` of `n += 1`, `n == 0` or `println!("{n}")`. Any integer would do there.
fn indifferent_operands<'a>(plan: &Plan, expr: &'a Expr) -> Vec<&'a Expr> {
    let is_digits = |value: &Expr| quote!(#value).to_string().parse::<u128>().is_ok();
    // A width or a precision has to be a `usize`.
    let is_plain_format =
        |call| kind(call) == Kind::Format && !call.tokens.to_string().contains(['$', '*']);
    let mut operands = match (expr, Operator::of(expr), macro_calls::opened(expr)) {
        (Expr::Assign(assign), ..) if is_digits(&assign.right) => vec![&*assign.left],
        (Expr::Binary(both), Some(_), _) if is_digits(&both.right) => vec![&*both.left],
        (.., Some((call, arguments))) if is_plain_format(call) => arguments,
        _ => Vec::new(),
    };
    let is_scalar = |local: LocalId| plan.saving.locals[local].is_copy;
    operands.retain(|operand| plan.body.local(operand).is_some_and(is_scalar));
    operands
}
