//! Has rustc confirm each guess that could otherwise drop a value early, in silence.
//!
//! A check stands under `if false`, and only its types matter.

use proc_macro2::{Ident, Span, TokenStream};
use quote::{format_ident, quote, quote_spanned};
use syn::spanned::Spanned;
use syn::visit::{self, Visit};
use syn::visit_mut::{self, VisitMut};
use syn::{Expr, FieldPat, Pat, PatIdent, parse_quote};

use super::{Plan, Purpose};
use crate::graph::{Event, LocalId, NodeId, Usage};
use crate::guess;
use crate::names::{generated_at, located, relocate};
use crate::saving::Action;
use crate::syntax::patterns::{is_binding, is_standard_variant};

impl Plan {
    /// Whether the machine relies on this use being the end of its local.
    pub fn must_check(&self, node: NodeId, wanted: Usage) -> bool {
        matches!(self.graph.nodes[node].event, Event::Use(local, usage)
            if usage == wanted
                && self.purpose == Purpose::Build
                && self.action(node) == Action::Take
                && !self.graph.locals[local].is_plain()
                && (self.has_slot(local) || self.saving.locals[local].has_stop_ahead(node)))
    }

    fn needs_no_drop(&self, place: &Expr) -> TokenStream {
        let rt = &self.words.rt;
        relocate(
            quote!(if false { #rt::needs_no_drop(&#place); }),
            place.span(),
        )
    }

    pub fn check_spent(&self, node: NodeId, place: &Expr) -> Option<TokenStream> {
        self.must_check(node, Usage::Spend)
            .then(|| self.needs_no_drop(place))
    }

    /// rustc would refuse a loop that yields over a borrowed local in any case, but obscurely.
    pub fn explain_borrow(
        &self,
        lender: LocalId,
        iterator: LocalId,
        place: &Expr,
    ) -> Option<TokenStream> {
        let rt = &self.words.rt;
        let is_saved = self
            .states
            .stops
            .iter()
            .any(|&stop| self.saving.locals[iterator].is_needed(stop));
        let is_suspect =
            self.purpose == Purpose::Build && is_saved && !self.graph.locals[lender].is_plain();
        let check = quote!(if false { #rt::lends_across_yield(#rt::lender(&#place).kind()) });
        is_suspect.then(|| relocate(check, place.span()))
    }

    pub fn check_shape(&self, id: LocalId) -> Option<TokenStream> {
        let (local, facts) = (&self.graph.locals[id], &self.saving.locals[id]);
        let is_relied_on =
            local.is_plain() && facts.has_stop_ahead(local.ready) && facts.is_held(local.ready);
        let value = &self.local_names[id].value;
        (self.purpose == Purpose::Build && local.hints.is_unconfirmed && is_relied_on)
            .then(|| self.needs_no_drop(&parse_quote!(#value)))
    }

    /// Names are matched by spelling, but hygiene can make two variables of one spelling. So each
    /// mention is declared, and then the local, which must shadow them all.
    pub fn check_hygiene(&self) -> Option<TokenStream> {
        let (rt, quiet) = (&self.words.rt, self.quiet());
        let checks = self.graph.locals.iter().map(|local| {
            let (name, mentions) = (&local.name, &local.mentions);
            quote!({
                #(let #mentions = #rt::OtherVariable;)*
                let #name = ();
                #(#rt::same_variable(#mentions);)*
            })
        });
        (self.purpose == Purpose::Build).then(|| quote!(#quiet const _: () = { #(#checks)* };))
    }

    /// A capitalised name in a pattern is taken for a constant. Only an item can be imported.
    pub fn check_constants(&self, pattern: &Pat) -> TokenStream {
        struct Constants<'a>(Vec<&'a Ident>);
        impl<'a> Visit<'a> for Constants<'a> {
            fn visit_pat_ident(&mut self, pat: &'a PatIdent) {
                self.0
                    .extend((!is_binding(pat) && pat.ident != "None").then_some(&pat.ident));
                visit::visit_pat_ident(self, pat);
            }
        }
        let mut constants = Constants(Vec::new());
        if self.purpose == Purpose::Build {
            constants.visit_pat(pattern);
        }
        constants
            .0
            .iter()
            .map(|name| quote_spanned!(name.span()=> { use #name as _; };))
            .collect()
    }

    /// A pattern that takes a local apart must leave nothing that has to be dropped later.
    pub fn check_pattern(&self, node: NodeId, pattern: &Pat, place: &Expr) -> Option<TokenStream> {
        if !self.must_check(node, self.usage(node)?) {
            return None;
        }
        let alternatives = match pattern {
            Pat::Or(or) => or.cases.iter().collect(),
            _ => vec![pattern],
        };
        let mut checks = TokenStream::new();
        for alternative in alternatives {
            let mut parts = Parts {
                rt: &self.words.rt,
                place,
                checks: Vec::new(),
            };
            let mut pattern = alternative.clone();
            parts.visit_pat_mut(&mut pattern);
            let inside = parts.checks;
            if !inside.is_empty() {
                checks.extend(quote!(if false { if let #pattern = &#place { #(#inside)* } }));
            }
        }
        Some(checks).filter(|checks| !checks.is_empty())
    }
}

/// Turns a pattern into one that borrows the parts to be checked.
struct Parts<'a> {
    rt: &'a Ident,
    place: &'a Expr,
    checks: Vec<TokenStream>,
}

impl Parts<'_> {
    fn name(&mut self, pat: &mut Pat, check: impl Fn(&Ident, Span) -> TokenStream) {
        let span = generated_at(pat.span());
        let part = format_ident!("part{}", self.checks.len(), span = span);
        self.checks.push(check(&part, span));
        *pat = parse_quote!(#part @ (#pat));
    }
}

impl VisitMut for Parts<'_> {
    fn visit_pat_mut(&mut self, pat: &mut Pat) {
        let (rt, place) = (located(self.rt, pat.span()), self.place);
        match pat {
            Pat::Ident(binding) if is_binding(binding) => {
                let is_rest =
                    matches!(&binding.subpat, Some((_, inner)) if matches!(**inner, Pat::Rest(_)));
                *pat = if is_rest {
                    parse_quote!(..)
                } else {
                    parse_quote!(_)
                };
            }
            Pat::Reference(_) => *pat = parse_quote!(_),
            Pat::Wild(_) | Pat::Or(_) => {
                *pat = syn::parse_quote_spanned!(pat.span()=> _);
                self.name(
                    pat,
                    |part, span| quote_spanned!(span=> #rt::leftover(&#place, #part);),
                );
            }
            Pat::Ident(unit) if unit.ident == "None" => {}
            Pat::TupleStruct(variant) if is_standard_variant(&variant.path) => {
                visit_mut::visit_pat_mut(self, pat)
            }
            Pat::Ident(_) | Pat::Path(_) | Pat::TupleStruct(_) | Pat::Struct(_) => {
                visit_mut::visit_pat_mut(self, pat);
                self.name(
                    pat,
                    |part, span| quote_spanned!(span=> #rt::destructor(#part).is_absent(&#place);),
                );
            }
            _ => visit_mut::visit_pat_mut(self, pat),
        }
    }

    fn visit_field_pat_mut(&mut self, field: &mut FieldPat) {
        field.colon_token.get_or_insert_default();
        self.visit_pat_mut(&mut field.pat);
    }
}

impl Plan {
    /// Wraps a call that is taken to consume the local at `place`.
    pub fn check_consumed(&self, place: &Expr, call: &Expr) -> Expr {
        let span = generated_at(place.span());
        let (rt, local) = (
            located(&self.words.rt, span),
            located(&self.words.whole, span),
        );
        let mut same_call = call.clone();
        let (callee, has_arguments) = match &mut same_call {
            Expr::MethodCall(call) => (&mut call.receiver, !call.args.is_empty()),
            Expr::Call(call) => (&mut call.func, !call.args.is_empty()),
            _ => return same_call,
        };
        **callee = parse_quote!(#local);

        // If the call takes the local by value, a closure that makes the call owns it.
        let owned_by_closure = quote_spanned!(span=>
            let mut #local = #rt::conjure(&#place);
            #rt::consumed(#rt::type_of(&#local), || #same_call)
        );
        // A call or a tuple, because a block would end the temporaries of the real call too soon.
        Expr::Verbatim(match call {
            // Arguments cannot be repeated, so the type has to vouch for the method.
            Expr::MethodCall(_) if has_arguments => {
                quote_spanned!(span=> (if false { #rt::receiver(&#place).is_consumed() }, #call).1)
            }
            _ if has_arguments => {
                quote_spanned!(span=> (if false { #rt::needs_no_drop(&#place) }, #call).1)
            }
            Expr::MethodCall(method) if guess::is_open_ended(method) => {
                quote_spanned! {span=>
                    #rt::checked(if false { #owned_by_closure } else { #rt::unchecked() }, #call)
                }
            }
            _ => quote_spanned!(span=> (if false { #owned_by_closure; }, #call).1),
        })
    }
}
