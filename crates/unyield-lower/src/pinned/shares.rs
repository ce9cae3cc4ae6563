//! Finds what a `try` and its `finally` both use, and how the guard is to hold it.
//!
//! This sees no types. So it chooses only between ways that rustc refuses if they are wrong.

use std::collections::HashSet;

use quote::ToTokens;
use syn::visit::{self, Visit};
use syn::{Attribute, Block, Expr, Ident, Item, Pat};

use super::uses::{Access, Place, Usage, Use, Uses};
use crate::body::{
    self, Body, LocalId, Node, Part, bare, expressions, macro_calls, operands, place_root,
};
use crate::names::{find_word, spelling};
use crate::syntax::macros::{self, Kind};
use crate::syntax::{Operator, as_name, finally, is_cfg, without_guard};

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
    /// It is left alone, and rustc confirms that the `try` does not change it. Given a reference `x`,
    /// the closure captures only `*x`, so it would not notice if the `try` pointed `x` elsewhere.
    Frozen,
}

/// The uses of something in the `try`, and those in the `finally`.
type Both<'a> = [Vec<&'a Use<'a>>; 2];

/// What both blocks of `pair` use.
pub fn find(body: &Body, uses: &Uses, pair: &Expr, blocks: [&Block; 2]) -> Vec<Share> {
    let all = blocks.map(|block| {
        let inside = Part::Block(block).expressions();
        Vec::from_iter(inside.filter_map(|expr| uses.places.get(&expr.id())))
    });
    let is_whole = |one: &&Use| one.place.field.is_none();
    let outside = body.locals_before[&pair.id()];
    let mut shares: Vec<Share> = Vec::new();
    for local in 0..outside {
        let both = only(&all, |one| one.place.local == local);
        let (name, access) = (&body.locals[local].name, uses.access(&body.locals[local]));
        // A block's own local may not hide this one, because of a `#[cfg]` or hygiene.
        let is_at_risk = access != Access::ReadOnly && both.iter().any(|uses| !uses.is_empty());
        let is_hidden = |one: &Use| {
            is_at_risk && one.place.local >= outside && spelling(one.name) == spelling(name)
        };
        let possible = only(&all, |one| one.place.local == local || is_hidden(one));
        // A method often loops over one field of `self`, and counts in another.
        let is_by_field =
            name == "self" && access != Access::ReadOnly && !both.iter().flatten().any(is_whole);
        if !is_by_field && is_contested(&possible) {
            let held = match (access, given(body, uses, pair, &both)) {
                (Access::Reference, given) => Some((given.unwrap_or(name), Holding::Reborrowed)),
                (_, Some(given)) => Some((given, Holding::Owned)),
                (Access::Mutable, None) => Some((name, Holding::Borrowed)),
                (Access::ReadOnly, None) => None,
            };
            if let Some((name, holding)) = held {
                shares.push((Place::whole(local), name.clone(), holding));
                continue;
            }
        }
        for used in &both[0] {
            let rivals = only(&possible, |one| one.place.overlaps(&used.place));
            let holding = match is_by_field && is_contested(&rivals) {
                true => Holding::Borrowed,
                false => Holding::Frozen,
            };
            if !rivals[1].is_empty() && shares.iter().all(|(held, ..)| *held != used.place) {
                shares.push((used.place.clone(), used.name.clone(), holding));
            }
        }
    }
    shares
}

/// The variables that both blocks name, and that only a macro can have declared.
pub fn undeclared<'a>(body: &Body, pair: &'a Expr, blocks: [&'a Block; 2]) -> Vec<&'a Ident> {
    let unknown = |expr: &'a Expr| as_name(bare(expr)).filter(|_| body.local(expr).is_none());
    let [tried, finally] = blocks.map(|block| {
        let names = Part::Block(block).expressions().filter_map(unknown);
        names.map(spelling).collect::<HashSet<_>>()
    });
    let mut in_both = &tried & &finally;
    in_both.retain(|name| !name.starts_with(char::is_uppercase));
    // A function is called or passed on, and a macro may quote a word. Any other place is a variable.
    let operations = expressions(pair).filter(|expr| !matches!(expr, Expr::Call(_)));
    let used = operations.flat_map(|expr| operands(body, expr, body::Usage::Value));
    let places = used.filter(|&(_, usage)| usage == body::Usage::Place);
    let variables = places.filter_map(|(place, _)| unknown(place));
    Vec::from_iter(variables.filter(|name| in_both.contains(&spelling(name))))
}

fn only<'a>(both: &Both<'a>, is_wanted: impl Fn(&Use) -> bool) -> Both<'a> {
    let mut both = both.clone();
    for uses in &mut both {
        uses.retain(|one| is_wanted(one));
    }
    both
}

/// The name by which the `finally` may move the local, if the guard can own that.
///
/// The guard drops what it owns when the `finally` ends. That is the meaning of a move in that
/// block, and it is right for any local whose scope ends there.
fn given<'a>(body: &Body, uses: &Uses, pair: &Expr, both: &Both<'a>) -> Option<&'a Ident> {
    let (_, finally) = finally::blocks(pair)?;
    let local = both[1].first()?.place.local;
    let ends_here = uses.ends.get(&pair.id()) == Some(&local);
    let may_move = |one: &&&Use| match one.usage {
        Usage::Value => one.place.field.is_none() && (ends_here || !has_doubt(finally, one.name)),
        usage => usage == Usage::Write && ends_here,
    };
    let name = both[1].iter().find(may_move)?.name;
    // A macro sees `self` itself, and not the guard's name for it.
    let is_quoted = name == "self" && both.iter().flatten().any(|one| one.usage == Usage::Quoted);
    (!is_quoted && !may_be_used_later(body, uses, pair, local)).then_some(name)
}

fn has_word(body: &Body, word: &str) -> bool {
    find_word(body.root.to_token_stream(), word).is_some()
}

/// Whether both blocks use it, and one of them may change or move it.
fn is_contested(both: &Both) -> bool {
    let changes = |one: &&Use| {
        one.usage == Usage::Write
            || one.usage == Usage::Value && (one.place.field.is_none() || one.name == "self")
    };
    both.iter().all(|uses| !uses.is_empty()) && both.iter().flatten().any(changes)
}

/// If the guard owns a `Copy` local, the original stays behind and misses the changes. A macro
/// could read it without showing its name, so any unknown one counts as a use, and one that the body
/// defines sees it even from inside the `try`. A pointer to any local would be left behind too.
fn may_be_used_later(body: &Body, uses: &Uses, pair: &Expr, local: LocalId) -> bool {
    let declared = &body.locals[local];
    let is_it = |expr: &Expr| as_name(place_root(expr)).map(spelling) == Some(declared.label());
    // A macro may have bound the name again, and with `mut`.
    let is_quoted = |one: &Use| one.place.local == local && one.usage == Usage::Quoted;
    let is_mutable =
        uses.access(declared) == Access::Mutable || uses.places.values().any(is_quoted);
    let may_use = |expr: &&Expr| match macro_calls::opened(expr) {
        Some((call, _)) => {
            let is_unread =
                macros::kind(call) == Kind::Unknown || macros::name(call) == "generator";
            is_mutable && (is_unread || macro_calls::places(call.tokens.clone()).iter().any(is_it))
        }
        None => is_it(expr),
    };
    // If a `#[cfg]` removes it, the name is that of an older local.
    let older = &body.locals[..local];
    let has_namesake = older.iter().any(|other| other.label() == declared.label());
    let mut later = uses.order.iter().skip_while(|expr| expr.id() != pair.id());
    later.any(may_use)
        || is_mutable && has_word(body, "macro_rules")
        || has_word(body, "unsafe")
        || has_namesake && (has_word(body, "cfg") || has_word(body, "cfg_attr"))
        || expressions(&body.root).any(|expr| repeats(body, expr, pair, local))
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
        Expr::Binary(_) if Operator::of(expr) != Some(Operator::CompoundAssignment) => false,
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
