//! Rewrites the body in place: suspensions, `try`, and the constructs that bind locals.
//!
//! A node is looked up by its address, so each is rewritten after its children, and what has
//! been put in its place is never visited.

use std::collections::HashMap;
use std::mem;
use std::ops::Range;

use proc_macro2::TokenStream;
use quote::{ToTokens, quote};
use syn::spanned::Spanned;
use syn::visit_mut::{self, VisitMut};
use syn::{
    Block, Expr, ExprMatch, FieldPat, FieldValue, Item, Local, Pat, PatIdent, Stmt, parse_quote,
};

use super::Plan;
use super::arms::Arm;
use crate::graph::{Key, LocalId, NodeId};
use crate::saving::Action;
use crate::syntax::patterns::{is_binding, without_guard};
use crate::syntax::query::as_name;
use crate::syntax::{finally, macros, take};

pub struct Rewriter<'a> {
    pub plan: &'a Plan,
    /// The arms that begin inside the statement being rewritten.
    pub arms: Vec<Arm>,
    pub finally_blocks: HashMap<usize, TokenStream>,
    /// Inside a closure: the locals that it has captured under a plain name.
    pub captured: Vec<(LocalId, Expr)>,
    /// What the patterns of the current condition or arm need done at the top of its block.
    settling: TokenStream,
    /// What must come before the construct being rewritten.
    preamble: TokenStream,
}

pub fn verbatim(tokens: TokenStream) -> Stmt {
    Stmt::Expr(Expr::Verbatim(tokens), None)
}

impl<'a> Rewriter<'a> {
    pub fn new(plan: &'a Plan) -> Self {
        Self {
            plan,
            arms: Vec::new(),
            finally_blocks: HashMap::new(),
            captured: Vec::new(),
            settling: TokenStream::new(),
            preamble: TokenStream::new(),
        }
    }

    /// Rewrites a statement, and returns what has to come after it.
    pub fn statement(&mut self, stmt: &mut Stmt, is_in_cut_block: bool) -> TokenStream {
        let Stmt::Local(local) = stmt else {
            self.visit_stmt_mut(stmt);
            return TokenStream::new();
        };
        let pattern = match &mut local.pat {
            Pat::Type(typed) => &mut *typed.pat,
            pattern => pattern,
        };
        let plan = self.plan;
        let Some(site) = plan.graph.sites.patterns.get(&Key::of(pattern)) else {
            return TokenStream::new();
        };
        let locals = site.locals.clone();
        if local.init.is_some() {
            let mut after = TokenStream::new();
            if let Some(checks) = self.preamble_of(|it| after = it.initialised(local)) {
                *stmt = verbatim(quote!(#checks #stmt));
            }
            return after;
        }
        if !is_in_cut_block && !locals.clone().any(|id| plan.has_slot(id)) {
            return TokenStream::new();
        }
        *stmt = verbatim(TokenStream::new());
        let declare = |id| match plan.has_slot(id) {
            true => plan.settle(id..id + 1),
            false => plan.declare_empty(id, plan.states.arm_of(plan.graph.locals[id].scope.start)),
        };
        locals.map(declare).collect()
    }

    fn initialised(&mut self, local: &mut Local) -> TokenStream {
        let Local {
            pat,
            init: Some(init),
            ..
        } = local
        else {
            return TokenStream::new();
        };
        let pattern = match pat {
            Pat::Type(typed) => &mut *typed.pat,
            pattern => pattern,
        };
        let outer = mem::take(&mut self.settling);
        self.test(pattern, &mut init.expr, init.diverge.is_some());
        let settling = mem::replace(&mut self.settling, outer);
        if let Some((_, otherwise)) = &mut init.diverge {
            self.visit_expr_mut(otherwise);
        }
        settling
    }

    /// Rewrites `let pattern = subject`, in a statement or in a condition.
    fn test(&mut self, pattern: &mut Pat, subject: &mut Expr, is_refutable: bool) {
        let taken = self.taken_apart(pattern);
        let slot = self.plan.slot_named_by(subject);
        self.visit_expr_mut(subject);
        let check = taken.and_then(|node| self.plan.check_pattern(node, pattern, subject));
        self.pattern(pattern);

        match taken.and(slot) {
            // It stays in the slot unless the pattern matches.
            Some(slot) if is_refutable => {
                let shape = without_bindings(pattern);
                *subject = Expr::Verbatim(quote!((match #subject {
                    #shape => { #check ::core::option::Option::Some(#slot.take()) }
                    _ => ::core::option::Option::None,
                })));
                *pattern = Pat::Verbatim(quote!(::core::option::Option::Some(#pattern)));
            }
            Some(slot) if check.is_none() => *subject = Expr::Verbatim(quote!(#slot.take())),
            Some(slot) => *subject = Expr::Verbatim(quote!(({ #check #slot.take() }))),
            // The subject has to stay a place, so the check goes before the whole construct.
            None => self.preamble.extend(check),
        }
    }

    /// The use by which a pattern takes a local apart, if that is the local's last.
    fn taken_apart(&self, pattern: &Pat) -> Option<NodeId> {
        let site = self.plan.graph.sites.patterns.get(&Key::of(pattern))?;
        site.takes_apart
            .filter(|&node| self.plan.action(node) == Action::Take)
    }

    /// Renames what the pattern binds, and notes what must follow it.
    fn pattern(&mut self, pattern: &mut Pat) {
        if let Some(site) = self.plan.graph.sites.patterns.get(&Key::of(pattern)) {
            self.settling.extend(self.plan.check_constants(pattern));
            Rename(self.plan, site.locals.clone()).visit_pat_mut(pattern);
            if let Some(from) = site.picks_from.filter(|from| self.plan.empties_field(from)) {
                let place = self.place_of(from.local, from.position, pattern.span());
                self.settling.extend(self.plan.pick_fields(pattern, &place));
                *pattern = without_bindings(pattern);
            }
            self.settling.extend(self.plan.settle(site.locals.clone()));
        }
    }

    /// Rewrites a head that may bind locals, and the block that they are in scope for.
    fn headed(&mut self, block: &mut Block, head: impl FnOnce(&mut Self)) {
        let outer = mem::take(&mut self.settling);
        head(self);
        let settling = mem::replace(&mut self.settling, outer);
        self.visit_block_mut(block);
        block.stmts.insert(0, verbatim(settling));
    }

    /// If an arm takes a local apart, the local leaves its slot, and the other arms put it back.
    fn matched(&mut self, matched: &mut ExprMatch) {
        let plan = self.plan;
        let taken: Vec<_> = matched
            .arms
            .iter()
            .map(|arm| self.taken_apart(without_guard(&arm.pat).0))
            .collect();
        let from_slot = plan
            .slot_named_by(&matched.expr)
            .filter(|_| taken.iter().any(Option::is_some));
        let released = taken
            .iter()
            .flatten()
            .find_map(|&node| plan.released_by(node));
        self.visit_expr_mut(&mut matched.expr);

        for (arm, taken) in matched.arms.iter_mut().zip(taken) {
            let outer = mem::take(&mut self.settling);
            let (pattern, guard) = match &mut arm.pat {
                Pat::Guard(guarded) => (&mut *guarded.pat, Some(&mut *guarded.guard)),
                pattern => (pattern, None),
            };
            self.preamble
                .extend(taken.and_then(|node| plan.check_pattern(node, pattern, &matched.expr)));
            let (slot, whole) = (from_slot.filter(|_| taken.is_none()), &plan.words.whole);
            self.settling
                .extend(slot.map(|slot| quote!(#slot.fill(#whole);)));
            self.pattern(pattern);
            if slot.is_some() {
                *pattern = Pat::Verbatim(quote!(#whole @ (#pattern)));
            }
            guard
                .into_iter()
                .for_each(|guard| self.visit_expr_mut(guard));

            let settling = mem::replace(&mut self.settling, outer);
            self.visit_expr_mut(&mut arm.body);
            match &mut *arm.body {
                _ if settling.is_empty() => {}
                Expr::Block(body) if body.label.is_none() => {
                    body.block.stmts.insert(0, verbatim(settling))
                }
                body => *body = Expr::Verbatim(quote!({ #settling #body })),
            }
            arm.comma.get_or_insert_default();
        }
        if let Some(slot) = from_slot {
            let mut subject = quote!(#slot.take());
            if let Some(released) = released {
                self.preamble.extend(quote!(#released = #subject;));
                subject = quote!(#released);
            }
            *matched.expr = Expr::Verbatim(subject);
        }
    }

    fn preamble_of(&mut self, rewrite: impl FnOnce(&mut Self)) -> Option<TokenStream> {
        let outer = mem::take(&mut self.preamble);
        rewrite(self);
        Some(mem::replace(&mut self.preamble, outer)).filter(|checks| !checks.is_empty())
    }

    fn construct(&mut self, expr: &mut Expr) {
        match expr {
            Expr::If(branch) => {
                self.headed(&mut branch.then_branch, |it| {
                    it.visit_expr_mut(&mut branch.cond)
                });
                branch
                    .else_branch
                    .iter_mut()
                    .for_each(|(_, otherwise)| self.visit_expr_mut(otherwise));
            }
            Expr::While(looped) => {
                self.headed(&mut looped.body, |it| it.visit_expr_mut(&mut looped.cond))
            }
            Expr::ForLoop(looped) => self.headed(&mut looped.body, |it| {
                it.visit_expr_mut(&mut looped.expr);
                it.pattern(&mut looped.pat);
            }),
            Expr::Match(matched) => self.matched(matched),
            _ => {}
        }
    }

    fn try_finally(&mut self, expr: &mut Expr, index: usize) {
        if let Some((body, finally)) = finally::blocks_mut(expr) {
            self.visit_block_mut(finally);
            let finally = finally.to_token_stream();
            let guard = self.plan.guard(index, &finally);
            self.finally_blocks.insert(index, finally);
            self.visit_block_mut(body);
            let stmts = &body.stmts;
            *expr = Expr::Verbatim(quote!({ #guard #(#stmts)* }));
        }
    }

    fn suspension(&mut self, expr: &mut Expr, node: NodeId) {
        visit_mut::visit_expr_mut(self, expr);
        let (plan, rt) = (self.plan, &self.plan.words.rt);
        *expr = match take(expr) {
            Expr::Yield(inner) if plan.states.is_reachable(node) => {
                self.resume_at(node);
                Expr::Verbatim(plan.suspend(
                    node,
                    &inner.expr.map_or(quote!(()), |item| quote!(#item)),
                    inner.yield_token.span,
                ))
            }
            Expr::Yield(inner) => *inner.expr.unwrap_or(parse_quote!(())),
            Expr::Try(inner) => Expr::Verbatim(
                plan.question_mark(&inner, |failure, span| plan.suspend(node, &failure, span)),
            ),
            _ => parse_quote!(return #rt::Exit::Finish),
        };
    }
}

impl VisitMut for Rewriter<'_> {
    fn visit_block_mut(&mut self, block: &mut Block) {
        if let Some(&site) = self.plan.graph.sites.blocks.get(&Key::of(block)) {
            return self.cut_block(block, site);
        }
        let after: Vec<_> = block
            .stmts
            .iter_mut()
            .map(|stmt| self.statement(stmt, false))
            .collect();
        let stmts = mem::take(&mut block.stmts).into_iter().zip(after);
        block.stmts = stmts
            .flat_map(|(stmt, after)| [stmt, verbatim(after)])
            .collect();
    }

    fn visit_expr_mut(&mut self, expr: &mut Expr) {
        let sites = &self.plan.graph.sites;
        if let Some(&index) = sites.tries.get(&Key::of(expr)) {
            return self.try_finally(expr, index);
        }
        if let Some(&node) = sites.suspensions.get(&Key::of(expr)) {
            return self.suspension(expr, node);
        }
        match expr {
            Expr::Let(test) => self.test(&mut test.pat, &mut test.expr, true),
            Expr::Binary(chain) if matches!(*chain.right, Expr::Let(_)) => {
                self.visit_expr_mut(&mut chain.left);
                // The subject may have been bound earlier in the chain.
                if let Some(checks) = self.preamble_of(|it| it.visit_expr_mut(&mut chain.right)) {
                    let left = &chain.left;
                    *chain.left = Expr::Verbatim(quote!(#left && { #checks true }));
                }
            }
            Expr::If(_) | Expr::While(_) | Expr::ForLoop(_) | Expr::Match(_) => {
                if let Some(checks) = self.preamble_of(|it| it.construct(expr)) {
                    *expr = Expr::Verbatim(quote!({ #checks #expr }));
                }
            }
            _ => self.use_of_local(expr),
        }
        macros::close(expr);
    }

    fn visit_field_value_mut(&mut self, field: &mut FieldValue) {
        let before = as_name(&field.expr).cloned();
        self.visit_expr_mut(&mut field.expr);
        if as_name(&field.expr) != before.as_ref() {
            field.colon_token.get_or_insert_default();
        }
    }

    fn visit_item_mut(&mut self, _: &mut Item) {}
}

struct Rename<'a>(&'a Plan, Range<LocalId>);

impl VisitMut for Rename<'_> {
    fn visit_pat_ident_mut(&mut self, pat: &mut PatIdent) {
        if let Some(id) = self
            .1
            .clone()
            .find(|&id| self.0.graph.locals[id].name == pat.ident)
        {
            pat.ident = self.0.local_names[id].value.clone();
        }
        visit_mut::visit_pat_ident_mut(self, pat);
    }

    fn visit_field_pat_mut(&mut self, field: &mut FieldPat) {
        let before = field.pat.to_token_stream().to_string();
        self.visit_pat_mut(&mut field.pat);
        if field.pat.to_token_stream().to_string() != before {
            field.colon_token.get_or_insert_default();
        }
    }
}

/// A pattern that matches the same values, and moves nothing.
fn without_bindings(pattern: &Pat) -> Pat {
    struct Erase;
    impl VisitMut for Erase {
        fn visit_pat_mut(&mut self, pat: &mut Pat) {
            visit_mut::visit_pat_mut(self, pat);
            if let Pat::Ident(binding) = pat
                && is_binding(binding)
            {
                *pat = binding
                    .subpat
                    .take()
                    .map_or(parse_quote!(_), |(_, inner)| *inner);
            }
        }

        fn visit_field_pat_mut(&mut self, field: &mut FieldPat) {
            field.colon_token.get_or_insert_default();
            self.visit_pat_mut(&mut field.pat);
        }
    }
    let mut pattern = pattern.clone();
    Erase.visit_pat_mut(&mut pattern);
    pattern
}
