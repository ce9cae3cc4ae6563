//! Finds what a `try` and its `finally` both use, and how the guard is to hold it.
//!
//! This sees no types. So it chooses only between ways that rustc refuses if they are wrong.

use quote::ToTokens;
use syn::visit::{self, Visit};
use syn::{Attribute, Block, Expr, Ident, Item, Pat};

use super::uses::{Access, Place, Usage, Use, Uses, is_cfg};
use crate::body::{Body, LocalId, Node, Part, declarations, expressions, macro_calls, place_root};
use crate::names::{find_word, spelling};
use crate::syntax::macros::{self, Kind};
use crate::syntax::{Operator, as_name, without_guard};

/// A place that the guard holds, a token that has the hygiene of its local, and how it is held.
pub type Share = (Place, Ident, Holding);

#[derive(Clone, Copy, PartialEq)]
pub enum Holding {
    /// The guard has a `&mut` to it, and lends that to both blocks.
    Borrowed,
    /// It is itself a `&mut`, so the blocks need no change.
    Reborrowed,
    /// The guard owns it. The `try` has it on loan, and the `finally` may consume it.
    Owned,
}

/// What both blocks of `pair` use, if one of them may change or move it. The closure captures the rest.
pub fn find(body: &Body, uses: &Uses, pair: &Expr, blocks: [&Block; 2]) -> Vec<Share> {
    let both = blocks.map(|block| {
        let all = Part::Block(block).expressions();
        Vec::from_iter(all.filter_map(|expr| uses.places.get(&expr.id())))
    });
    // The uses of some places, in the `try` and in the `finally`.
    let those = |is_wanted: &dyn Fn(&Place) -> bool| {
        both.clone().map(|mut all| {
            all.retain(|one| is_wanted(&one.place));
            all
        })
    };

    let mut shares: Vec<Share> = Vec::new();
    for local in 0..body.locals_before[&pair.id()] {
        let of_local = those(&|place| place.local == local);
        let (all, in_finally) = (of_local.concat(), &of_local[1]);
        let (name, access) = (&body.locals[local].name, uses.access(&body.locals[local]));
        if access != Access::ReadOnly && all.iter().all(|one| one.place.field.is_some()) {
            for Use { place, .. } in in_finally {
                let is_new = shares.iter().all(|(held, ..)| held != place);
                if is_new && is_contested(&those(&|other| other == place)) {
                    shares.push((place.clone(), name.clone(), Holding::Borrowed));
                }
            }
        } else if is_contested(&of_local) {
            // The guard drops what it owns when the `finally` ends. That is the meaning of a move
            // in that block, and it is right for any local whose scope ends there.
            let named = || in_finally.iter().filter(|one| one.place.field.is_none());
            let named_as = |usage| as_name(named().find(|one| one.usage == usage)?.expr);
            let ends_here = uses.ends.get(&pair.id()) == Some(&local);
            let is_sure = ends_here || !has_doubt(blocks[1], name);
            let moved = named_as(Usage::Value).filter(|_| is_sure);
            let mut given = moved.or(named_as(Usage::Write).filter(|_| ends_here));
            // A macro sees `self` itself, and not the guard's name for it.
            let is_quoted = name == "self" && all.iter().any(|one| one.usage == Usage::Quoted);
            given.take_if(|_| is_quoted || may_be_used_later(body, uses, pair, local));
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

/// Whether both blocks use it, and one of them does more than read.
fn is_contested(both: &[Vec<&Use>; 2]) -> bool {
    let changes = |one: &&Use| matches!(one.usage, Usage::Value | Usage::Write);
    both.iter().all(|uses| !uses.is_empty()) && both.iter().flatten().any(changes)
}

/// If the guard owns a `Copy` local, the original stays behind and misses the changes. A macro
/// could read it without showing its name, so any unknown one counts as a use, and one that the body
/// defines sees it even from inside the `try`. A pointer to any local would be left behind too.
fn may_be_used_later(body: &Body, uses: &Uses, pair: &Expr, local: LocalId) -> bool {
    let declared = &body.locals[local];
    let is_mutable = uses.access(declared) == Access::Mutable;
    let has_word = |word| find_word(body.root.to_token_stream(), word).is_some();
    let may_use = |expr: &&Expr| {
        as_name(place_root(expr)).map(spelling) == Some(declared.label())
            || is_mutable && is_unread_macro(expr)
    };
    // If a `#[cfg]` removes its `let`, the name is that of an older local.
    let may_be_removed = |(id, declaration): (_, &syn::Local)| {
        body.bound(id).contains(&local) && declaration.attrs.iter().any(is_cfg)
    };
    let mut later = uses.order.iter().skip_while(|expr| expr.id() != pair.id());
    later.any(may_use)
        || is_mutable && has_word("macro_rules")
        || has_word("unsafe")
        || declarations(&body.root).into_iter().any(may_be_removed)
        || expressions(&body.root).any(|expr| repeats(body, expr, pair, local))
}

fn is_unread_macro(expr: &Expr) -> bool {
    let name = macro_calls::opened(expr).map(|(written, _)| macros::name(written));
    macro_calls::kind(expr) == Some(Kind::Unknown) || name.as_deref() == Some("generator")
}

/// Whether `expr` may run `pair` again, with the same local. A guard runs for each alternative of its
/// pattern, and either side of `+=` or of an index may run after the other.
fn repeats(body: &Body, expr: &Expr, pair: &Expr, local: LocalId) -> bool {
    let is_in = |code: Part, outside: &Expr| {
        local < body.locals_before[&outside.id()]
            && code.expressions().any(|part| part.id() == pair.id())
    };
    match expr {
        Expr::ForLoop(each) => is_in(Part::Block(&each.body), expr),
        Expr::Match(choice) => {
            let mut guards = choice.arms.iter().flat_map(|arm| without_guard(&arm.pat).1);
            guards.any(|guard| is_in(Part::Expr(guard), guard))
        }
        Expr::Binary(both) if Operator::of(both.op) != Operator::CompoundAssignment => false,
        Expr::Loop(_) | Expr::While(_) | Expr::Closure(_) | Expr::Index(_) | Expr::Binary(_) => {
            is_in(Part::Expr(expr), expr)
        }
        _ => false,
    }
}

/// Whether what looks like a move of `name` may not be one: a `#[cfg]` could remove it, or the name
/// could be that of an item, or be bound by a pattern that is not known to bind.
fn has_doubt(finally: &Block, name: &Ident) -> bool {
    let mut doubt = Doubt(spelling(name).starts_with(char::is_uppercase));
    doubt.visit_block(finally);
    doubt.0
}

struct Doubt(bool);

impl Visit<'_> for Doubt {
    fn visit_attribute(&mut self, attr: &Attribute) {
        self.0 |= is_cfg(attr);
    }

    fn visit_item(&mut self, _: &Item) {
        self.0 = true;
    }

    fn visit_pat(&mut self, pattern: &Pat) {
        self.0 |= matches!(pattern, Pat::Macro(_));
        visit::visit_pat(self, pattern);
    }
}
