//! Cuts the body into the arms of the machine.
//!
//! An arm that begins deep in the body is written inside stand-ins for all the blocks around that
//! point. So when it reaches the end of a scope, or breaks out of one, that is ordinary Rust.
//!
//! ```text
//! 'exit: loop {                State::Yield1 { .. } => {
//!     let a = …;                   'exit: {
//!     yield 1;           →             { (a is restored); if b { break 'exit; } }
//!     if b { break; }                  return Exit::Jump(Join::Loop1 { .. });
//! }                                }
//! c();                             c();
//!                              }
//! ```

use std::collections::HashSet;
use std::mem;

use proc_macro2::{Span, TokenStream};
use quote::{ToTokens, quote, quote_spanned};
use syn::visit_mut::VisitMut;
use syn::{Block, Expr, ExprTry, Item, Stmt};

use super::plan::Open;
use super::rewrite::{Rewriter, verbatim};
use super::{Plan, Purpose};
use crate::graph::{BlockSite, ENTRY, Event, Key, NodeId};
use crate::names::{generated_at, located, relocate};
use crate::states::StateId;

/// An arm that is being written, from the inside out.
pub struct Arm {
    state: StateId,
    code: TokenStream,
    /// The scopes around `code` that have no stand-in yet, oldest first.
    unopened: Vec<Open>,
}

/// Returns the arms of the machine's `match`, in source order. Types flow in that order too.
pub fn cut(plan: &Plan, body: &mut Block) -> Vec<TokenStream> {
    let mut rewriter = Rewriter::new(plan);
    rewriter.visit_block_mut(body);

    let (slots, stmts) = (&plan.words.slots, &body.stmts);
    let arguments = plan.arguments();
    let names = arguments.iter().map(|&local| {
        let (mutability, name) = (plan.mutability(local), &plan.local_names[local].value);
        quote!(#mutability #name)
    });
    let arguments =
        (!arguments.is_empty()).then(|| quote!(let (#(#names,)*) = #slots.arguments.take();));
    let stop_if_dropping = plan.stop_if_dropping();
    let parameters = plan.settle(0..plan.parameters.len());
    let mut arms = vec![(
        ENTRY,
        quote!(#stop_if_dropping #arguments #parameters #(#stmts)*),
    )];
    arms.extend(
        mem::take(&mut rewriter.arms)
            .into_iter()
            .map(|arm| (arm.state, arm.code)),
    );

    // After a `?`, the scopes are opened only to be closed.
    for &stop in plan.variants.keys() {
        if matches!(plan.graph.nodes[stop].event, Event::Fail(_)) {
            arms.push((stop, rewriter.reopen(&plan.open_at(stop), stop)));
        }
    }

    arms.sort_by_key(|(state, _)| *state);
    let mut written = HashSet::new();
    arms.retain(|(state, _)| written.insert(&plan.variants[state]));
    let write = |(state, code)| {
        let pattern = plan.state_with(state, |local, field| {
            let mutability = plan.mutability(local);
            quote!(#mutability #field)
        });
        let (rt, span) = (&plan.words.rt, generated_at(plan.span));
        let cold = plan
            .cold_path()
            .filter(|_| plan.states.loops_around(state).next().is_none());
        match plan.states.joins.contains(&state) {
            true => quote_spanned!(span=> #rt::Enter::Jump(#pattern) => { #code }),
            false => quote_spanned!(span=> #rt::Enter::Resume(#pattern) => { #cold #code }),
        }
    };
    arms.into_iter().map(write).collect()
}

impl Rewriter<'_> {
    /// Rewrites a block that holds a `yield`. What belongs to the arm that enters it stays in it.
    pub fn cut_block(&mut self, block: &mut Block, site: BlockSite) {
        let plan = self.plan;
        let imports: Vec<Stmt> = block
            .stmts
            .iter()
            .filter(|stmt| matches!(stmt, Stmt::Item(Item::Use(_))))
            .cloned()
            .collect();
        let outer = mem::take(&mut self.arms);
        let mut arms: Vec<Arm> = plan
            .states
            .arm_of(site.entry)
            .into_iter()
            .map(|state| self.begin(state))
            .collect();
        let entering = arms.len();

        let count = block.stmts.len();
        for (index, stmt) in block.stmts.iter_mut().enumerate() {
            let node = plan.graph.sites.statements[&Key::of(stmt)];
            if plan.states.joins.contains(&node) {
                let sources = plan.states.sources(&plan.graph, node);
                for arm in arms.iter_mut().filter(|arm| sources.contains(&arm.state)) {
                    arm.code.extend(plan.go_to(node));
                }
                arms.push(self.begin(node));
            }
            let owner = plan.states.arm_of(node);
            let Some(arm) = arms.iter_mut().rfind(|arm| Some(arm.state) == owner) else {
                continue;
            };
            if matches!(stmt, Stmt::Item(_)) {
                continue;
            }
            let stand_in = StandIn::of(stmt, index + 1 == count);
            let after = self.statement(stmt, true);
            arm.code.extend(quote!(#stmt #after));
            for mut inner in mem::take(&mut self.arms) {
                inner.code = stand_in.around(plan, &inner, node);
                arms.push(inner);
            }
        }

        let entered = arms.drain(..entering).map(|arm| arm.code);
        block.stmts = vec![verbatim(quote!(#(#imports)* #(#entered)*))];
        self.arms = outer;
        for mut arm in arms {
            let inside = arm
                .unopened
                .partition_point(|&open| plan.start_of(open) < site.start);
            let (opening, code) = (
                self.reopen(&arm.unopened.split_off(inside), arm.state),
                &arm.code,
            );
            arm.code = quote!(#(#imports)* #opening #code);
            self.arms.push(arm);
        }
    }

    fn begin(&self, state: StateId) -> Arm {
        Arm {
            state,
            code: TokenStream::new(),
            unopened: self.plan.open_at(state),
        }
    }

    /// Begins the arm that runs after a `yield`.
    pub fn resume_at(&mut self, state: StateId) {
        let mut arm = self.begin(state);
        arm.code.extend(self.plan.stop_if_dropping());
        self.arms.push(arm);
    }

    fn reopen(&self, scopes: &[Open], stop: NodeId) -> TokenStream {
        let reopen = |open: &Open| match *open {
            Open::Local(local) => self.plan.restore(local, stop),
            Open::Try(index) => self.plan.guard(index, &self.finally_blocks[&index]),
        };
        scopes.iter().map(reopen).collect()
    }
}

/// What takes the place of a statement in an arm that begins inside it.
struct StandIn {
    /// A label, or `unsafe`.
    prefix: TokenStream,
    is_loop: bool,
    is_yield: bool,
    is_tail: bool,
}

impl StandIn {
    fn of(stmt: &Stmt, is_last: bool) -> Self {
        let expr = match stmt {
            Stmt::Expr(expr, _) => Some(expr),
            _ => None,
        };
        let (prefix, is_loop) = match expr {
            Some(Expr::Loop(looped)) => (looped.label.to_token_stream(), true),
            Some(Expr::While(looped)) => (looped.label.to_token_stream(), true),
            Some(Expr::ForLoop(looped)) => (looped.label.to_token_stream(), true),
            Some(Expr::Block(block)) => (block.label.to_token_stream(), false),
            Some(Expr::Unsafe(block)) => (block.unsafe_token.to_token_stream(), false),
            _ => (quote!(), false),
        };
        Self {
            prefix,
            is_loop,
            is_yield: matches!(expr, Some(Expr::Yield(_))),
            is_tail: is_last && matches!(stmt, Stmt::Expr(_, None)),
        }
    }

    /// `head` is the node at which the statement begins.
    fn around(&self, plan: &Plan, arm: &Arm, head: NodeId) -> TokenStream {
        let (prefix, code) = (&self.prefix, &arm.code);
        let end = (!self.is_tail).then(|| quote!(;));
        if self.is_yield {
            quote!(#code)
        } else if self.is_loop
            && plan.states.joins.contains(&head)
            && plan.states.sources(&plan.graph, head).contains(&arm.state)
        {
            let again = plan.go_to(head);
            quote!(#prefix { { #code }; #again } #end)
        } else {
            quote!(#prefix { #code } #end)
        }
    }
}

impl Plan {
    fn go_to(&self, join: StateId) -> TokenStream {
        let rt = &self.words.rt;
        let (hold, variant) = (
            self.hold(),
            self.state_with(join, |_, field| quote!(#field)),
        );
        let jump = quote!(#hold return #rt::Exit::Jump(#variant););
        // If the jump is at fault, that is most likely for what it carries.
        match self.carried(join).pop() {
            Some(youngest) => relocate(jump, self.graph.locals[youngest].name.span()),
            None => jump,
        }
    }

    /// If a machine has a loop, the states outside it are rare, and should be tested for last.
    pub fn cold_path(&self) -> Option<TokenStream> {
        let has_loop = self.purpose == Purpose::Build && !self.states.loops.is_empty();
        has_loop.then(|| quote!(::core::hint::cold_path();))
    }

    fn stop_if_dropping(&self) -> Option<TokenStream> {
        let (rt, dropping) = (&self.words.rt, &self.words.dropping);
        self.resumes_to_drop
            .then(|| quote!(if #dropping { return #rt::Exit::Finish; }))
    }

    /// Hands out an item, and leaves the machine in the state for `stop`.
    pub fn suspend(&self, stop: NodeId, item: &TokenStream, at: Span) -> TokenStream {
        let (rt, saved, name, ty) = (
            &self.words.rt,
            &self.words.saved,
            &self.words.item,
            &self.item_type,
        );
        let (hold, variant) = (
            self.hold(),
            self.state_with(stop, |_, field| quote!(#field)),
        );
        let report = self.report_suspension(stop);
        let leave = relocate(
            quote!(*#saved = #variant; #hold return #rt::Exit::Yield(#name);),
            at,
        );
        quote_spanned!(generated_at(at)=> { let #name: #ty = #item; #report #leave })
    }

    /// `operand?`. `fail` is given the item that the failure makes.
    pub fn question_mark(
        &self,
        expr: &ExprTry,
        fail: impl FnOnce(TokenStream, Span) -> TokenStream,
    ) -> TokenStream {
        let (operand, span) = (&expr.expr, generated_at(expr.question_token.span));
        let (rt, value) = (
            located(&self.words.rt, span),
            located(&self.words.whole, span),
        );
        let fail = fail(quote_spanned!(span=> #rt::failure_item(#value)), span);
        quote_spanned!(span=> (match #rt::split(#operand) {
            ::core::result::Result::Ok(#value) => #value,
            ::core::result::Result::Err(#value) => #fail
        }))
    }

    fn hold(&self) -> Option<TokenStream> {
        let scopes = &self.words.scopes;
        self.uses_scopes().then(|| quote!(#scopes.hold();))
    }
}
