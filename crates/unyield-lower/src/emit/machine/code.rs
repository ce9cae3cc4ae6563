//! The user's code, as one arm runs it.
//!
//! ```text
//! yield item   →   *saved = State::Yield1 { … }; scopes.hold(); return exit.give(item);
//! ```

use proc_macro2::TokenStream;
use quote::{quote, quote_spanned};

use super::patterns::without_bindings;
use crate::emit::context::Context;
use crate::emit::naming::Words;
use crate::emit::{checks, locals, types};
use crate::graph::NodeId;
use crate::ir::print::{self, Printer};
use crate::ir::{Block, Expr, Kind, LocalId, Pattern, Stmt, StmtKind};
use crate::names::{generated_at, relocate};
use crate::saving::Home;
use crate::states::StateId;
use crate::syntax::macros;

#[derive(Clone)]
pub struct Code<'a> {
    pub(super) cx: &'a Context<'a>,
    arm: StateId,
    /// The locals that a closure or a macro has been given in some other form.
    pub(super) rebound: Vec<(LocalId, TokenStream)>,
}

/// The `use`s of a block that is cut, which each arm repeats.
pub fn imports(block: &Block) -> TokenStream {
    let items = block.stmts.iter().map(|stmt| match &stmt.kind {
        StmtKind::Item(item) => item.clone(),
        _ => TokenStream::new(),
    });
    items.collect()
}

impl<'a> Code<'a> {
    pub fn new(cx: &'a Context<'a>, arm: StateId) -> Self {
        Self {
            cx,
            arm,

            rebound: Vec::new(),
        }
    }

    /// The statements of a block that is cut, from `first` to where this arm ends.
    pub fn from(&self, block: &Block, first: usize, begins_here: bool) -> TokenStream {
        let mut code = TokenStream::new();
        for (index, stmt) in block.stmts.iter().enumerate().skip(first) {
            let (plan, begins_here) = (self.cx.plan, begins_here && index == first);
            let nodes = &plan.graph.nodes_of[&stmt.id];
            code.extend(self.statement(stmt, begins_here));
            if !begins_here
                && (!self.reaches(nodes.start) || plan.states.joins.contains(&nodes.start))
            {
                break;
            }
            if index + 1 < block.stmts.len()
                && !plan
                    .states
                    .leads(&plan.graph, nodes.start, nodes.end, nodes)
            {
                let rt = &self.cx.names.words.rt;
                let is_yield = matches!(
                    &stmt.kind,
                    StmtKind::Expr(
                        Expr {
                            kind: Kind::Yield(_),
                            ..
                        },
                        _
                    )
                );
                code.extend((!is_yield).then(|| quote!(#rt::never();)));
                break;
            }
        }
        code
    }

    fn reaches(&self, node: NodeId) -> bool {
        self.cx.plan.states.arms[&self.arm].nodes.contains(&node)
    }

    /// A statement of a block that is cut, or the jump to the arm that has it.
    pub fn statement(&self, stmt: &Stmt, begins_here: bool) -> TokenStream {
        let (
            plan,
            Words {
                rt, saved, exit, ..
            },
        ) = (self.cx.plan, &self.cx.names.words);
        let node = plan.graph.nodes_of[&stmt.id].start;
        if !begins_here && !self.reaches(node) {
            return quote!(#rt::never(););
        }
        if !begins_here && plan.states.joins.contains(&node) {
            let (leave, join) = (
                self.leave(node),
                types::state(self.cx, node, |it| Some(self.cx.variable(it))),
            );
            let jump = match self.cx.names.jumps.contains(&node) {
                true => quote!(#leave return #exit.jump(#join);),
                false => quote!(#leave *#saved = #join; return #exit.again();),
            };
            // If the jump is at fault, that is most likely for what it carries.
            let youngest = self.cx.carried(node).pop();
            return youngest.map_or(jump.clone(), |it| relocate(jump, self.cx.name(it).span()));
        }
        match stmt.kind {
            StmtKind::Item(_) => TokenStream::new(),
            _ => self.stmt(stmt),
        }
    }

    /// Gets ready to return with the scopes left open.
    fn leave(&self, stop: NodeId) -> TokenStream {
        let (plan, scopes) = (self.cx.plan, &self.cx.names.words.scopes);
        let has_guards = !plan.graph.tries.is_empty() || !plan.layout.top.is_empty();
        let (check_in, hold) = (
            locals::check_in(self.cx, self.arm, stop),
            has_guards.then(|| quote!(#scopes.hold();)),
        );
        quote!(#check_in #hold)
    }

    /// Hands out an item, and leaves the machine in the state for the stop `at`.
    fn suspend(&self, at: &Expr, item: TokenStream) -> TokenStream {
        let (cx, plan, span) = (self.cx, self.cx.plan, generated_at(at.span));
        let Words {
            rt,
            saved,
            exit,
            item: name,
            ..
        } = &cx.names.words;
        let (stop, ty) = (plan.graph.nodes_of[&at.id].start, &plan.function.item_type);
        if !plan.states.is_reachable(stop) {
            return quote_spanned!(span=> { let #name: #ty = #item; #rt::never() });
        }
        let report = cx.hook().map(|hook| {
            let value = |local: LocalId| match (cx.variable(local), &cx.names.locals[local].slot) {
                (name, _) if plan.graph.is_shared_at(local, stop) => {
                    quote!(::core::option::Option::Some(&*#name))
                }
                (name, _) if plan.home(local) == Home::Variable => {
                    quote!(::core::option::Option::Some(&#name))
                }
                (_, slot) => quote!(#slot.peek()),
            };
            let values: Vec<_> = plan.kept_locals(stop).map(|it| (it, value(it))).collect();
            hook.suspended(plan, &cx.names.variant(stop), at.span, &values, stop)
        });
        let (leave, state) = (
            self.leave(stop),
            types::state(cx, stop, |it| Some(cx.variable(it))),
        );
        let leave = relocate(
            quote!(#leave #report *#saved = #state; return #exit.give(#name);),
            at.span,
        );
        quote_spanned!(span=> { let #name: #ty = #item; #leave })
    }

    pub fn guard(&self, index: usize, is_resumed: bool) -> TokenStream {
        let (plan, mut block) = (self.cx.plan, TokenStream::new());
        for expr in plan.body.block.children() {
            expr.each(&mut |it| match &it.kind {
                Kind::Try(_, finally) if it.id == plan.graph.tries[index].id => {
                    block = self.block(finally, &[])
                }
                _ => {}
            });
        }
        locals::guard(self.cx, index, block, is_resumed)
    }
}

impl Printer for Code<'_> {
    fn statements(&self, block: &Block) -> TokenStream {
        match self.cx.plan.graph.nodes_of.contains_key(&block.id) {
            true => [imports(block), self.from(block, 0, false)]
                .into_iter()
                .collect(),
            false => block.stmts.iter().map(|stmt| self.stmt(stmt)).collect(),
        }
    }

    fn block(&self, block: &Block, patterns: &[&Pattern]) -> TokenStream {
        let settled: TokenStream = patterns.iter().map(|it| self.settle(it)).collect();
        let statements = self.statements(block);
        match settled.is_empty() {
            true => quote_spanned!(block.span=> { #statements }),
            false => self.cx.scope(settled, block.span, statements),
        }
    }

    fn stmt(&self, stmt: &Stmt) -> TokenStream {
        let lender = match &stmt.kind {
            StmtKind::Parameter(local) => return locals::parameter(self.cx, *local),
            StmtKind::Let(it) if self.cx.is_build() => checks::lender(self.cx.plan, it),
            _ => None,
        };
        let check = lender.and_then(|it| {
            Some(checks::lending(
                self.cx,
                &self.place(&self.mention(it)?, it.span),
                it.span,
            ))
        });
        check.into_iter().chain([print::stmt(self, stmt)]).collect()
    }

    fn test(&self, pattern: &Pattern, subject: &Expr, is_refutable: bool) -> [TokenStream; 2] {
        let (printed, subject) = (self.pattern(pattern), self.expr(subject));
        let Some(slot) = self
            .taken_apart(pattern)
            .map(|it| &self.cx.names.locals[it.local].slot)
        else {
            return [printed, subject];
        };
        if !is_refutable {
            return [printed, quote!(#slot.take())];
        }
        // It stays in the slot unless the pattern matches.
        let (shape, option) = (
            without_bindings(&pattern.syntax),
            quote!(::core::option::Option),
        );
        let subject =
            quote!((match #subject { #shape => #option::Some(#slot.take()), _ => #option::None }));
        [quote!(#option::Some(#printed)), subject]
    }

    fn settle(&self, pattern: &Pattern) -> TokenStream {
        let (checks, picked) = (checks::pattern(self.cx, pattern), self.pick_fields(pattern));
        let settled = locals::settle(self.cx, &pattern.locals);
        quote!(#checks #picked #settled)
    }

    fn node(&self, expr: &Expr) -> TokenStream {
        let (cx, plan) = (self.cx, self.cx.plan);
        let code = match &expr.kind {
            Kind::Local(..) if let Some(mention) = self.mention(expr) => {
                self.local(&mention, expr.span)
            }
            Kind::Op(syntax, operands) => self.op(expr, syntax, operands),
            Kind::Closure(_, is_move, _) => self.closure(expr, *is_move),
            Kind::Macro(call) if call.kind == macros::Kind::Unknown => {
                self.unknown_macro(expr, call)
            }
            Kind::Match(subject, _, arms) => self.matched(expr, subject, arms),
            Kind::Return => [print::node(self, expr)]
                .into_iter()
                .chain(cx.success())
                .collect(),
            Kind::Yield(item) => {
                self.suspend(expr, item.as_ref().map_or(quote!(()), |it| self.expr(it)))
            }
            Kind::Question(operand) => cx.question_mark(self.expr(operand), expr.span, |failure| {
                self.suspend(expr, failure)
            }),
            Kind::Try(body, _)
                if let Some(index) = plan.graph.tries.iter().position(|it| it.id == expr.id) =>
            {
                cx.scope(self.guard(index, false), body.span, self.statements(body))
            }
            Kind::Promoted(borrow) => checks::promotion(cx, self.expr(borrow), expr.span),
            _ => print::node(self, expr),
        };
        checks::divergence(cx, expr, code)
    }
}
