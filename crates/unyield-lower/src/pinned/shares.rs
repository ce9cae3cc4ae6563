//! Finds what a `try` and its `finally` both use, and how the guard is to hold it.
//!
//! This sees no types. So it chooses only between ways that rustc refuses if they are wrong.

use quote::ToTokens;
use syn::visit::{self, Visit};
use syn::{Attribute, Block, Expr, Item, Pat};

use super::uses::{Access, Place, Usage, Uses};
use crate::body::tree::{Node, Part, place_root};
use crate::body::{Body, LocalId, macro_calls};
use crate::names::{find_word, spelling};
use crate::syntax::as_name;
use crate::syntax::macros::Kind;

/// A place that the guard holds, a token that has the hygiene of its local, and how it is held.
pub type Share = (Place, syn::Ident, Holding);

#[derive(Clone, Copy, PartialEq)]
pub enum Holding {
    /// The guard has a `&mut` to it, and lends that to both blocks.
    Borrowed,
    /// It is itself a `&mut`, so the blocks need no change.
    Reborrowed,
    /// The guard owns it. The `try` has it on loan, and the `finally` may consume it.
    Owned,
}

/// The expression that names a place, that place, and how it is used.
type Use<'a> = (&'a Expr, &'a Place, Usage);

/// What both blocks of `pair` use, if one of them may change or move it. The closure captures the rest.
pub fn find(body: &Body, uses: &Uses, pair: &Expr, blocks: [&Block; 2]) -> Vec<Share> {
    let [in_try, in_finally] = blocks.map(|block| {
        let with_place = |expr| {
            uses.places
                .get(&Node::id(expr))
                .map(|(place, usage)| (expr, place, *usage))
        };
        Vec::from_iter(Part::Block(block).expressions().filter_map(with_place))
    });
    let mut shares: Vec<Share> = Vec::new();
    for local in 0..body.locals_before[&pair.id()] {
        let [in_try, in_finally] =
            [&in_try, &in_finally].map(|all| those(all, |place| place.local == local));
        let all = [&in_try[..], &in_finally].concat();
        let (name, access) = (&body.locals[local].name, uses.access(&body.locals[local]));
        if access != Access::ReadOnly && all.iter().all(|(_, place, _)| place.field.is_some()) {
            for &(_, place, _) in &in_finally {
                let [in_try, in_finally] =
                    [&in_try, &in_finally].map(|all| those(all, |other| other == place));
                if is_contested(&in_try, &in_finally)
                    && shares.iter().all(|(held, ..)| held != place)
                {
                    shares.push((place.clone(), name.clone(), Holding::Borrowed));
                }
            }
        } else if is_contested(&in_try, &in_finally) {
            // The guard drops what it owns when the `finally` ends. That is the meaning of a move
            // in that block, and it is right for any local whose scope ends there.
            let ends_here = uses.ends.get(&pair.id()) == Some(&local);
            let in_finally_as = |wanted| {
                in_finally
                    .iter()
                    .find_map(|&(expr, _, usage)| as_name(expr).filter(|_| usage == wanted))
            };
            let is_sure = in_finally_as(Usage::Quoted).is_none() && !has_doubt(blocks[1]);
            let moved = in_finally_as(Usage::Value).filter(|_| is_sure);
            let may_be_moved = in_finally_as(Usage::Value).or(in_finally_as(Usage::Write));
            let wanted = moved.or(may_be_moved.and(ends_here.then_some(name)));
            // A macro sees `self` itself, and not the guard's name for it.
            let is_quoted = name == "self" && all.iter().any(|&(.., usage)| usage == Usage::Quoted);
            let given =
                wanted.filter(|_| !is_quoted && !may_be_used_later(body, uses, pair, local));
            let holding = match (access, given) {
                (Access::Reference, _) => Holding::Reborrowed,
                (_, Some(_)) => Holding::Owned,
                (Access::Mutable, None) => Holding::Borrowed,
                (Access::ReadOnly, None) => continue,
            };
            shares.push((Place::whole(local), given.unwrap_or(name).clone(), holding));
        }
    }
    shares
}

fn those<'a>(uses: &[Use<'a>], is_wanted: impl Fn(&Place) -> bool) -> Vec<Use<'a>> {
    Vec::from_iter(
        uses.iter()
            .copied()
            .filter(|(_, place, _)| is_wanted(place)),
    )
}

/// Whether both blocks use it, and one of them does more than read.
fn is_contested(in_try: &[Use], in_finally: &[Use]) -> bool {
    let changes = |&(.., usage): &Use| matches!(usage, Usage::Value | Usage::Write);
    !in_try.is_empty() && !in_finally.is_empty() && in_try.iter().chain(in_finally).any(changes)
}

/// If the guard owns a `Copy` local, the original stays behind and misses the changes. A macro
/// could read it without showing its name, so any unknown one counts as a use. One that the body
/// defines sees the original even from inside the `try`.
fn may_be_used_later(body: &Body, uses: &Uses, pair: &Expr, local: LocalId) -> bool {
    let mut later = uses.order.iter().skip_while(|expr| expr.id() != pair.id());
    let declared = &body.locals[local];
    let is_mutable = uses.access(declared) == Access::Mutable;
    local < uses.outside_repeats[&pair.id()]
        || is_mutable && find_word(body.root.to_token_stream(), "macro_rules").is_some()
        || later.any(|expr| {
            as_name(place_root(expr)).map(spelling) == Some(declared.label())
                || is_mutable && macro_calls::kind(expr) == Some(Kind::Unknown)
        })
}

/// Whether what looks like a move may not be one: a `#[cfg]` could remove it, or its name could
/// be that of an item, or of what a macro binds.
fn has_doubt(finally: &Block) -> bool {
    let mut doubt = Doubt(false);
    doubt.visit_block(finally);
    doubt.0
}

struct Doubt(bool);

impl Visit<'_> for Doubt {
    fn visit_attribute(&mut self, _: &Attribute) {
        self.0 = true;
    }

    fn visit_item(&mut self, _: &Item) {
        self.0 = true;
    }

    fn visit_pat(&mut self, pattern: &Pat) {
        self.0 |= matches!(pattern, Pat::Macro(_));
        visit::visit_pat(self, pattern);
    }
}
