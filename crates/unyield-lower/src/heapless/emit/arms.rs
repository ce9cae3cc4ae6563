//! Cuts the body into the arms of the machine.
//!
//! An arm that begins deep in the body is written inside stand-ins for all the blocks around that
//! point. So when it reaches the end of a scope, or breaks out of one, that is ordinary Rust.
//!
//! ```text
//! loop {                       State::Yield1 { b } => {
//!     let a = …;                   'exit: {
//!     yield 1;           →             { (a is restored); if b { break 'exit; } }
//!     if b { break; }                  return exit.jump(State::Loop1 { b });
//! }                                }
//! c();                             c();
//!                              }
//! ```

use std::collections::HashMap;
use std::ops::Range;

use proc_macro2::{Span, TokenStream};
use quote::{quote, quote_spanned};
use syn::spanned::Spanned;
use syn::{Block, Expr, Lifetime, Stmt};

use super::context::Context;
use super::{exits, locals, storage};
use crate::body::print::{self, Printer, scope};
use crate::body::{Id, Node, Part, expressions, holds_yield, loop_body, parts, place_of};
use crate::heapless::graph::{ENTRY, Event, NodeId, Open};
use crate::heapless::saving::Home;
use crate::names::{Names, generated_at, located, question_mark};
use crate::syntax::finally;

/// The arms of the machine's `match`, in source order.
pub fn all(cx: &Context) -> TokenStream {
    let Context { step, exit, .. } = cx;
    let variants = &cx.plan.variants;
    let arms = variants.names.keys().map(|&start| {
        let pattern = storage::state_pattern(cx, start);
        let guard = (!variants.resting.contains(&start)).then(|| quote!(if #exit.has_jumped()));
        let mut arm = Arm {
            cx,
            start,
            labels: HashMap::new(),
            names: cx.plan.function.names.clone(),
        };
        let code = arm.code();
        quote!(#pattern #guard => { #code })
    });
    let cold = cold(cx);
    quote!(#(#arms)* _ => { #cold #step::Done })
}

/// For an arm outside the loops, if there are any.
fn cold(cx: &Context) -> Option<TokenStream> {
    let rt = &cx.rt;
    (!cx.plan.states.loops.is_empty()).then(|| quote!(#rt::cold();))
}

struct Arm<'a> {
    cx: &'a Context<'a>,
    start: NodeId,
    /// The labels that the stand-ins for loops need, by the loop and the name that is wished for.
    labels: HashMap<(Id, &'static str), Lifetime>,
    names: Names,
}

impl Arm<'_> {
    fn code(&mut self) -> TokenStream {
        let Context { plan, step, .. } = self.cx;
        // After a `?`, the scopes are opened only to be closed.
        if let Event::YieldFailure = plan.graph.nodes[self.start].event {
            let opening = self.reopen(0..self.start);
            return quote!(#opening #step::Done);
        }
        let cold = cold(self.cx).filter(|_| !plan.states.is_in_loop(self.start));
        let check = self.leave_if_dropping_at(ENTRY);
        let restore = |local| locals::restore(self.cx, local, self.start);
        let parameters: TokenStream = (0..plan.body.parameters).map(restore).collect();
        let body = exits::body(self.cx, self.expr(&plan.body.root));
        let end = self.reaches(plan.graph.nodes.len() - 1);
        let end = end.then(|| quote!(#step::Done));
        quote!(#cold #check #parameters #body #end)
    }

    fn nodes(&self, id: Id) -> Range<NodeId> {
        self.cx.plan.graph.nodes_of(id)
    }

    fn begins_in(&self, id: Id) -> bool {
        self.nodes(id).contains(&self.start)
    }

    /// Whether `id` is a loop, and this arm begins part of the way through a round of it.
    fn begins_in_round(&self, id: Id) -> bool {
        let head = self.cx.plan.graph.heads.get(&id);
        self.begins_in(id) && head.is_some_and(|&head| head < self.start)
    }

    fn reaches(&self, node: NodeId) -> bool {
        self.cx.plan.states.arms[&self.start].contains(&node)
    }

    /// Opens the scopes that begin at one of `starts`, and are still open where this arm begins.
    fn reopen(&mut self, starts: Range<NodeId>) -> TokenStream {
        let cx = self.cx;
        let open = cx.plan.graph.open_at(starts, self.start);
        let reopen = |open| match open {
            Open::Local(local) => locals::restore(cx, local, self.start),
            Open::Try(id) => self.finally_guard(id),
        };
        open.map(reopen).collect()
    }

    fn finally_guard(&mut self, id: Id) -> TokenStream {
        let plan = self.cx.plan;
        let pair = expressions(&plan.body.root).find(|expr| expr.id() == id);
        let (_, block) = pair.and_then(finally::blocks).expect("it is a `try`");
        locals::finally_guard(self.cx, &plan.graph.shared[&id], self.block(block))
    }

    /// A machine is dropped by resuming it, and leaving once its scopes are open.
    fn leave_if_dropping_at(&self, node: NodeId) -> Option<TokenStream> {
        let (plan, exit, step) = (self.cx.plan, &self.cx.exit, &self.cx.step);
        let can_be_dropped =
            node == self.start && plan.variants.resting.contains(&node) && plan.cleans_up;
        can_be_dropped.then(|| quote!(if #exit.is_dropping() { return #step::Done; }))
    }

    fn suspend(&self, point: &Expr, item: TokenStream) -> TokenStream {
        let place = place_of(point);
        let stop = self.nodes(point.id()).end - 1;
        let state = storage::state_value(self.cx, stop, place);
        let exit = located(&self.cx.exit, place);
        quote_spanned!(generated_at(place)=> return #exit.suspend(#item, #state))
    }

    fn jump_to(&self, join: NodeId, place: Span) -> TokenStream {
        let plan = self.cx.plan;
        let state = storage::state_value(self.cx, join, place);
        let exit = located(&self.cx.exit, place);
        let is_first_arm = !plan.states.joins.contains(&self.start);
        // The optimiser does better with a second copy of a lone loop whose iterator is carried.
        let is_simple = plan.states.loops.len() == 1 && plan.layout.reuses.is_empty();
        let is_entry = is_first_arm && self.start < join && plan.variants.resting.contains(&join);
        match is_entry && !is_simple {
            true => quote_spanned!(generated_at(place)=> return #exit.enter(#state);),
            false => quote_spanned!(generated_at(place)=> return #exit.jump(#state);),
        }
    }

    /// The branch in which this arm begins, after what `construct` opens for it from `first` on.
    fn branch_stand_in(&mut self, construct: &Expr, first: NodeId) -> TokenStream {
        let branch = parts(construct).find(|part| self.begins_in(part.id()));
        let branch = branch.expect("a `yield` is in a block, an `else` or an arm");
        let opening = self.reopen(first..self.nodes(branch.id()).start);
        match branch {
            Part::Block(block) => scope(opening, self.block(block)),
            Part::Expr(expr) => scope(opening, self.expr(expr)),
        }
    }

    /// A loop that can suspend, in the scope of its iterator if it has one.
    fn repeat(&mut self, expr: &Expr, body: &Block) -> TokenStream {
        let cx = self.cx;
        let head = cx.plan.graph.heads[&expr.id()];
        let iterator = cx.plan.body.iterators.get(&expr.id()).copied();
        let opening = match (expr, iterator) {
            _ if self.begins_in(expr.id()) => self.reopen(self.nodes(expr.id()).start..head),
            (Expr::ForLoop(each), Some(iterator)) => {
                let declaration = locals::iterator(cx.name(iterator), &self.expr(&each.expr), expr);
                TokenStream::from_iter([declaration, locals::declare(cx, &[iterator], self.start)])
            }
            _ => TokenStream::new(),
        };
        let check = self.leave_if_dropping_at(head);
        let rounds = if self.begins_in_round(expr.id()) {
            let round = self.branch_stand_in(expr, head);
            let again = self.reaches(head).then(|| self.jump_to(head, expr.span()));
            let [next, exit] =
                ["next", "exit"].map(|wish| self.labels.remove(&(expr.id(), wish)).into_iter());
            quote!(#(#exit:)* { #(#next:)* #round #again })
        } else if head != self.start && cx.plan.states.joins.contains(&head) {
            self.jump_to(head, expr.span())
        } else if let (Expr::ForLoop(each), Some(iterator)) = (expr, iterator) {
            let name = cx.name(iterator);
            let deref = (cx.plan.saving.home(iterator) == Home::Slot).then(|| quote!(*));
            let next =
                quote_spanned!(place_of(expr)=> ::core::iter::Iterator::next(&mut #deref #name));
            let (label, pattern, body) = (&each.label, &each.pat, self.block(body));
            quote!(#label while let ::core::option::Option::Some(#pattern) = #next #body)
        } else {
            print::expr(self, expr)
        };
        scope(quote!(#opening #check), rounds)
    }

    /// A jump in the stand-in for a round of a loop becomes a `break` out of a labelled block.
    fn jump_in_stand_in(&mut self, jump: &Expr) -> Option<TokenStream> {
        let target = *self.cx.plan.body.targets.get(&jump.id())?;
        self.begins_in_round(target).then(|| {
            let value = print::parts(self, jump);
            let is_break = matches!(jump, Expr::Break(_));
            let wish = if is_break { "exit" } else { "next" };
            let label = self.labels.entry((target, wish));
            let mut fresh = || format!("'{}", self.names.fresh(wish, jump.span()));
            let label = label.or_insert_with(|| Lifetime::new(&fresh(), Span::mixed_site()));
            quote_spanned!(jump.span()=> break #label #(#value)*)
        })
    }
}

impl Printer for Arm<'_> {
    fn statements(&mut self, block: &Block) -> TokenStream {
        let mut code = TokenStream::new();
        for stmt in &block.stmts {
            // One in a `finally` has no nodes, and is never cut.
            let nodes = self.nodes(stmt.id());
            if self.begins_in(block.id()) && nodes.end <= self.start {
                code.extend(self.reopen(nodes));
            } else if nodes.contains(&self.start) {
                code.extend(self.leave_if_dropping_at(nodes.start));
                code.extend(self.stmt(stmt));
            } else if !self.reaches(nodes.start) && !nodes.is_empty() {
                // What came last must not become a tail, whose temporaries may outlive the block.
                code.extend(quote!(;));
                break;
            } else if self.cx.plan.states.joins.contains(&nodes.start) {
                code.extend(self.jump_to(nodes.start, stmt.span()));
                break;
            } else {
                code.extend(self.stmt(stmt));
            }
        }
        code
    }

    fn stmt(&mut self, stmt: &Stmt) -> TokenStream {
        if let Stmt::Local(declaration) = stmt
            && let Some(init) = &declaration.init
            && let Some((_, otherwise)) = &init.diverge
            && self.begins_in(otherwise.id())
        {
            let (rt, otherwise) = (&self.cx.rt, self.expr(otherwise));
            return quote!(let true = false else #otherwise; #rt::never(););
        }
        let is_whole = self.start <= self.nodes(stmt.id()).start;
        let taken = is_whole.then(|| locals::take(self.cx, stmt.id()));
        let code = print::stmt(self, stmt);
        quote!(#taken #code)
    }

    fn after_pattern(&mut self, id: Id) -> TokenStream {
        // A stand-in has restored them.
        if self.begins_in(id) && !matches!(id, Id::Stmt(_)) {
            return TokenStream::new();
        }
        let declared = locals::declare(self.cx, self.cx.plan.body.bound(id), self.start);
        let taken = matches!(id, Id::Expr(_)).then(|| locals::take(self.cx, id));
        quote!(#declared #taken)
    }

    fn expr(&mut self, expr: &Expr) -> TokenStream {
        let cx = self.cx;
        let iterator = cx.plan.body.iterators.get(&expr.id());
        let is_saved = iterator.is_some_and(|&local| cx.plan.saving.is_saved(local));
        if let Some(body) = loop_body(expr).filter(|_| is_saved || holds_yield(expr)) {
            return self.repeat(expr, body);
        } else if self.begins_in(expr.id()) && matches!(expr, Expr::If(_) | Expr::Match(_)) {
            return self.branch_stand_in(expr, self.nodes(expr.id()).start);
        } else if let Some((body, _)) = finally::blocks(expr) {
            return scope(self.finally_guard(expr.id()), self.block(body));
        }
        let rewritten = match expr {
            Expr::Path(_) => locals::mention(cx, expr),
            Expr::Assign(assign) => locals::assign(cx, self, assign),
            Expr::Break(_) | Expr::Continue(_) => self.jump_in_stand_in(expr),
            Expr::Return(jump) => Some(exits::returning(cx, self, jump)),
            Expr::Yield(_) if self.begins_in(expr.id()) => {
                let check = self.leave_if_dropping_at(self.start);
                Some(quote!({ #check }))
            }
            Expr::Yield(_) => {
                let item = cx.yielded(print::parts(self, expr).pop(), place_of(expr));
                Some(self.suspend(expr, item))
            }
            Expr::Try(point) => {
                let (rt, operand) = (located(&cx.rt, place_of(expr)), self.expr(&point.expr));
                let fail =
                    |item| exits::failing(cx, &item).unwrap_or_else(|| self.suspend(expr, item));
                Some(question_mark(&rt, point, &operand, fail))
            }
            _ => None,
        };
        rewritten.unwrap_or_else(|| print::expr(self, expr))
    }
}
