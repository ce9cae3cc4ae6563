//! Finds what a `try` and its `finally` both use, and how the guard is to hold it.
//!
//! This sees no types. So it chooses only between ways that rustc refuses if they are wrong.

use std::collections::BTreeSet;

use quote::ToTokens;
use syn::visit::{self, Visit};
use syn::{Attribute, Block, Expr, Item, Pat};

use super::uses::{Access, Place, Usage, Uses};
use crate::body::tree::{Node, Part, place_root};
use crate::body::{Body, LocalId, macro_calls};
use crate::names::{find_word, spelling};
use crate::syntax::as_name;
use crate::syntax::macros::Kind;

/// A place that the guard holds.
pub struct Share {
    pub place: Place,
    /// The local, by a token that has the hygiene of the variable which is meant.
    pub name: syn::Ident,
    pub holding: Holding,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Holding {
    /// The guard has a `&mut` to it, and lends that to both blocks.
    Borrowed,
    /// It is itself a `&mut`, so the blocks need no change.
    Reborrowed,
    /// The guard owns it. The `try` has it on loan, and the `finally` may consume it.
    Owned,
}

struct Use<'a> {
    expr: &'a Expr,
    place: &'a Place,
    usage: Usage,
    is_in_finally: bool,
}

/// What both blocks of `pair` use, if one of them may change or move it. The closure captures the rest.
pub fn find(body: &Body, uses: &Uses, pair: &Expr, blocks: [&Block; 2]) -> Vec<Share> {
    let mut all = Vec::new();
    for (block, is_in_finally) in blocks.into_iter().zip([false, true]) {
        for expr in Part::Block(block).expressions() {
            if let Some((place, usage)) = uses.places.get(&expr.id())
                && place.local < body.locals_before[&pair.id()]
            {
                all.push(Use {
                    expr,
                    place,
                    usage: *usage,
                    is_in_finally,
                });
            }
        }
    }
    let mut doubt = Doubt(false);
    doubt.visit_block(blocks[1]);

    let mut shares: Vec<Share> = Vec::new();
    for local in BTreeSet::from_iter(all.iter().map(|one| one.place.local)) {
        let of_local: Vec<&Use> = all.iter().filter(|one| one.place.local == local).collect();
        let (name, access) = (&body.locals[local].name, uses.access(&body.locals[local]));
        if access != Access::ReadOnly && of_local.iter().all(|one| one.place.field.is_some()) {
            for Use { place, .. } in &of_local {
                let of_field: Vec<&Use> = all.iter().filter(|one| one.place == *place).collect();
                if is_contested(&of_field) && shares.iter().all(|share| share.place != **place) {
                    shares.push(Share {
                        place: (*place).clone(),
                        name: name.clone(),
                        holding: Holding::Borrowed,
                    });
                }
            }
        } else if is_contested(&of_local) {
            // The guard drops what it owns when the `finally` ends. That is the meaning of a move
            // in that block, and it is right for any local whose scope ends there.
            let ends_here = uses.ends.get(&pair.id()) == Some(&local);
            let in_finally_as = |usage| {
                let uses = of_local
                    .iter()
                    .filter(|one| one.is_in_finally && one.usage == usage);
                uses.filter_map(|one| as_name(one.expr)).next()
            };
            let moved = in_finally_as(Usage::Value).filter(|_| ends_here || !doubt.0);
            let wanted = moved.or(in_finally_as(Usage::Write).filter(|_| ends_here));
            // A macro sees `self` itself, and not the guard's name for it.
            let is_quoted = name == "self" && of_local.iter().any(|one| one.usage == Usage::Quoted);
            let given =
                wanted.filter(|_| !is_quoted && !may_be_used_later(body, uses, pair, local));
            let holding = match (access, given) {
                (Access::Reference, _) => Holding::Reborrowed,
                (_, Some(_)) => Holding::Owned,
                (Access::Mutable, None) => Holding::Borrowed,
                (Access::ReadOnly, None) => continue,
            };
            let (place, name) = (Place { local, field: None }, given.unwrap_or(name).clone());
            shares.push(Share {
                place,
                name,
                holding,
            });
        }
    }
    shares
}

/// Whether both blocks have one of these uses, and any of them does more than read.
fn is_contested(uses: &[&Use]) -> bool {
    uses.iter().any(|one| one.is_in_finally)
        && uses.iter().any(|one| !one.is_in_finally)
        && uses
            .iter()
            .any(|one| matches!(one.usage, Usage::Value | Usage::Write))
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
