//! What all the emitters share.

use std::collections::{BTreeSet, HashMap};

use proc_macro2::{Ident, Span, TokenStream};
use quote::{quote, quote_spanned};
use syn::spanned::Spanned;

use super::naming::Naming;
use crate::graph::{Event, NodeId};
use crate::guess;
use crate::ir::LocalId;
use crate::names::{find_word, generated_at, located};
use crate::plan::Plan;
use crate::saving::Home;
use crate::states::StateId;

#[derive(Clone, Copy)]
#[cfg_attr(not(feature = "view"), expect(dead_code))]
pub enum Style<'a> {
    Build,
    /// The machine alone, without what is there only for rustc.
    Read(Option<&'a dyn Hook>),
}

/// Code by which something else can watch a machine.
pub trait Hook {
    fn created(&self, plan: &Plan) -> TokenStream;
    /// `values` has an `Option` of a borrow of each local that is kept.
    fn suspended(
        &self,
        plan: &Plan,
        state: &Ident,
        at: Span,
        values: &[(LocalId, TokenStream)],
        stop: NodeId,
    ) -> TokenStream;
    fn wrap(&self, machine: TokenStream) -> TokenStream;
}

pub struct Context<'a> {
    pub plan: &'a Plan,
    pub names: Naming,
    style: Style<'a>,
    /// Whether a dropped machine has a `finally` to run, or several locals to drop in order.
    pub resumes_to_drop: bool,
    /// The parameters that the closure holds, so that no state has to save them again.
    pub captured: Vec<LocalId>,
    /// The locals that each arm binds.
    touched: HashMap<StateId, BTreeSet<LocalId>>,
}

impl<'a> Context<'a> {
    pub fn new(plan: &'a Plan, style: Style<'a>) -> Self {
        // `Debug` shows the name of the state, which should be the one in the diagram.
        let returned = &plan.function.signature.output;
        let shares_states =
            matches!(style, Style::Build) && find_word(quote!(#returned), "Debug").is_none();
        let mut names = Naming::of(plan, shares_states);
        // rustc blames this variable for a borrow across a yield, and its name is all we can say.
        if matches!(style, Style::Build) {
            let advice = "locals_that_cannot_be_borrowed_across_a_yield_unless_pinned";
            names.words.slots = Ident::new(advice, names.words.slots.span());
        }
        let may_have_destructor = |&local: &LocalId| !plan.described[local].is_plain();
        let has_several = |stop: &NodeId| {
            !plan.states.joins.contains(stop)
                && plan.kept_locals(*stop).filter(may_have_destructor).count() > 1
        };
        let resumes_to_drop = !plan.graph.tries.is_empty()
            || !plan.layout.top.is_empty() && plan.states.stops.iter().any(has_several);
        Self {
            resumes_to_drop,
            plan,
            names,
            style,
            captured: match style {
                Style::Build => captured(plan),
                Style::Read(_) => Vec::new(),
            },
            touched: touched(plan),
        }
    }

    pub fn is_build(&self) -> bool {
        matches!(self.style, Style::Build)
    }

    pub fn hook(&self) -> Option<&dyn Hook> {
        match self.style {
            Style::Read(hook) => hook,
            Style::Build => None,
        }
    }

    /// The locals in the variant of a state.
    pub fn carried(&self, state: StateId) -> Vec<LocalId> {
        let is_carried =
            |it: &LocalId| self.plan.home(*it) == Home::Variable && !self.captured.contains(it);
        self.plan.kept_locals(state).filter(is_carried).collect()
    }

    pub fn touches(&self, arm: StateId, local: LocalId) -> bool {
        self.touched[&arm].contains(&local)
    }

    /// The user's block with these `braces`, inside the scope of what `opening` declares.
    ///
    /// In edition 2021 the temporaries of a block's tail outlive the block, but they must not
    /// outlive the opening. The outer braces are the macro's, so of edition 2024, and end them.
    pub fn scope(&self, opening: TokenStream, braces: Span, code: TokenStream) -> TokenStream {
        if !self.is_build() {
            return quote_spanned!(braces=> { #opening #code });
        }
        let block = quote_spanned!(braces=> { #code });
        quote!({ #opening #block })
    }

    /// The runtime, with errors pointing at `place`.
    pub fn rt(&self, place: Span) -> Ident {
        located(&self.names.words.rt, place)
    }

    /// A label of the macro's own. rustc warns of one that hides another, so each has a suffix.
    pub fn label(&self, name: &str) -> syn::Lifetime {
        syn::Lifetime::new(&format!("'{name}"), Span::mixed_site())
    }

    pub fn name(&self, local: LocalId) -> &Ident {
        &self.plan.body.table.locals[local].name
    }

    /// The local's variable, even where another hides it.
    pub fn variable(&self, local: LocalId) -> TokenStream {
        let name = self.name(local);
        (self.names.locals[local].alias.as_ref()).map_or(quote!(#name), |alias| quote!(#alias!()))
    }

    /// What stands for the type of a local that is declared in several places.
    pub fn witness(&self, local: LocalId) -> Option<&Ident> {
        let (plan, life) = (self.plan, &self.plan.graph.lives[local]);
        let mut stops = plan.states.stops_in(&life.scope).iter();
        let is_wanted = match self.style {
            _ if life.scope.is_empty() || !plan.states.is_reachable(life.scope.start) => false,
            Style::Build => {
                // A number may get its type from another branch, and so from another arm.
                let is_number = plan.described[local].shape.claim() == guess::Shape::Scalar
                    && !life.uses.is_empty()
                    && !life.is_named_by_macro;
                stops.len() > 0 || plan.home(local) != Home::Variable || is_number
            }
            Style::Read(_) => {
                let is_lost = |&stop: &NodeId| {
                    self.touches(stop, local) && !plan.saving.locals[local].is_kept(stop)
                };
                plan.home(local) == Home::Variable && stops.any(is_lost)
            }
        };
        is_wanted.then(|| &self.names.locals[local].witness)
    }

    /// Whether the straight copy, which rustc reads first, gives the witness its type.
    pub fn is_typed_first(&self, local: LocalId) -> bool {
        let written = self.plan.written.table.locals.get(local);
        written.is_some_and(|it| it.name == *self.name(local))
            && self.is_build()
            && self.witness(local).is_some()
            && !self.plan.described[local].is_unique
            && !self.plan.graph.lives[local].uses.is_empty()
    }

    /// An unknown macro is given `self` itself, if that is a shared borrow.
    pub fn captures_self(&self) -> bool {
        let names_self = |call: &crate::ir::Macro| call.call.tokens.to_string().contains("self");
        self.plan
            .function
            .parameters
            .first()
            .is_some_and(|it| it.is_self())
            && self
                .plan
                .body
                .block
                .has(&|it| it.unknown_macro().is_some_and(names_self))
    }

    /// What the body returns.
    pub fn outcome(&self) -> TokenStream {
        let item = &self.plan.function.item_type;
        let (span, rt) = (generated_at(item.span()), self.rt(item.span()));
        match self.plan.function.is_fallible {
            true => quote_spanned!(span=> <#item as #rt::FallibleItem>::Outcome),
            false if self.is_unit() => quote!(()),
            false => quote!(#rt::AddFallibleToTheFunction),
        }
    }

    fn is_unit(&self) -> bool {
        let function = &self.plan.function;
        let item = &function.item_type;
        let may_fail = || {
            find_word(quote!(#item), "Result").is_some()
                && self.plan.body.block.has(&guess::may_fail)
        };
        !function.is_fallible && !may_fail()
    }

    /// The value of a body that has ended well.
    pub fn success(&self) -> Option<TokenStream> {
        let rt = &self.names.words.rt;
        (!self.is_unit()).then(|| quote!(#rt::success()))
    }

    /// The straight copy of the body gets the user's warnings. The machine must not add its own.
    pub fn quiet(&self) -> Option<TokenStream> {
        self.is_build().then(|| {
            quote! {
                #[allow(warnings, unused, semicolon_in_expressions_from_macros)]
                #[allow(clippy::all, clippy::pedantic, clippy::nursery, clippy::restriction)]
            }
        })
    }

    /// If a machine has a loop, the states outside it are rare, and should be tested for last.
    pub fn cold_path(&self) -> Option<TokenStream> {
        let has_loop = self.is_build() && !self.plan.states.loops.is_empty();
        has_loop.then(|| quote!(::core::hint::cold_path();))
    }

    /// `operand?`. `fail` is given the item that the failure makes.
    pub fn question_mark(
        &self,
        operand: TokenStream,
        at: Span,
        fail: impl FnOnce(TokenStream) -> TokenStream,
    ) -> TokenStream {
        let (span, rt, value) = (
            generated_at(at),
            self.rt(at),
            located(&self.names.words.whole, at),
        );
        let fail = fail(quote_spanned!(span=> #rt::failure_item(#value)));
        quote_spanned!(span=> (match #rt::split(#operand) {
            ::core::result::Result::Ok(#value) => #value,
            ::core::result::Result::Err(#value) => #fail
        }))
    }
}

/// Statements that count for types, and that neither the borrow checker nor the program reaches.
pub fn typed_only(code: TokenStream) -> TokenStream {
    quote!(if false { loop {} #code })
}

/// The value of `question`, which has no size, without running it or borrowing anything.
pub fn asked(question: TokenStream) -> TokenStream {
    quote!((if false { loop {} #question } else { ::core::default::Default::default() }))
}

/// The parameters that are shared borrows, never change, and are kept at every yield in a loop.
fn captured(plan: &Plan) -> Vec<LocalId> {
    let (states, parameters) = (&plan.states, &plan.function.parameters);
    let mut yields = states.stops.clone();
    yields.retain(|&it| matches!(plan.graph.nodes[it].event, Event::Yield(_)));
    yields.retain(|&it| states.is_in_loop(it));
    let is_captured = |&local: &LocalId| {
        matches!(&parameters[local].ty, syn::Type::Reference(it) if it.mutability.is_none())
            && !plan.body.table.locals[local].is_mutable
            && !yields.is_empty()
            && (yields.iter()).all(|&it| plan.saving.locals[local].is_carried(it))
    };
    (0..parameters.len()).filter(is_captured).collect()
}

/// In a long machine, arms that run into one join share the code that does so. So they have to
/// agree on what they have checked out.
fn touched(plan: &Plan) -> HashMap<StateId, BTreeSet<LocalId>> {
    let arms = &plan.states.arms;
    let mut touched: HashMap<_, _> = arms
        .iter()
        .map(|(&state, arm)| (state, arm.locals.clone()))
        .collect();
    let sources = |join: &NodeId| {
        Vec::from_iter(
            arms.keys()
                .copied()
                .filter(|it| arms[it].nodes.contains(join)),
        )
    };
    let meetings: Vec<Vec<StateId>> = plan
        .states
        .joins
        .iter()
        .filter(|_| plan.saving.is_long)
        .map(sources)
        .collect();
    let mut is_growing = true;
    while std::mem::take(&mut is_growing) {
        for meeting in &meetings {
            let all = meeting.iter().flat_map(|arm| &touched[arm]).copied();
            let all: BTreeSet<LocalId> = all
                .filter(|&it| plan.home(it) == Home::CheckedOut)
                .collect();
            for (_, locals) in touched
                .iter_mut()
                .filter(|it| !all.is_empty() && meeting.contains(it.0))
            {
                all.iter()
                    .for_each(|&local| is_growing |= locals.insert(local));
            }
        }
    }
    touched
}
