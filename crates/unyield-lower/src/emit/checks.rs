//! Writes the proof of each guess, and finds the mistakes that rustc would explain badly.
//!
//! A proof stands under `if false`, and only its types matter. The viewer leaves them out.

use proc_macro2::{Ident, Span, TokenStream};
use quote::{format_ident, quote, quote_spanned};
use syn::spanned::Spanned;
use syn::visit_mut::{self, VisitMut};
use syn::{Error, FieldPat, Pat, Result, parse_quote};

use super::context::{Context, asked};
use crate::graph::{Event, Mention};
use crate::guess::{self, Proof};
use crate::ir::{Expr, Kind, Let, LocalId, Pattern, StmtKind, print};
use crate::names::{generated_at, located, relocate};
use crate::plan::Plan;
use crate::saving::{Action, Home};
use crate::syntax::patterns::{as_variable, is_binding, is_standard_variant};

/// The proof of a use, if the machine relies on it being the end of its local, or on it not being.
pub fn needed(cx: &Context<'_>, Mention { local, node, .. }: Mention) -> Option<Proof> {
    let (plan, facts) = (cx.plan, &cx.plan.saving.locals[local]);
    let proof = plan.graph.use_at(node?)?.proof();
    let action = if proof == Proof::CallBorrows {
        Action::Borrow
    } else {
        Action::Take
    };
    let is_relied_on = plan.action(local, node) == action
        && facts.is_last_use(&plan.graph, node?)
        && !facts.is_plain
        && (facts.home == Home::Slot || facts.has_stop_ahead(node?));
    (cx.is_build() && is_relied_on).then_some(proof)
}

fn type_of(cx: &Context<'_>, place: &TokenStream) -> TokenStream {
    let rt = &cx.names.words.rt;
    asked(quote!(#rt::type_of(&(#place))))
}

pub fn no_destructor(cx: &Context<'_>, place: &TokenStream, at: Span) -> TokenStream {
    let (rt, ty) = (&cx.names.words.rt, type_of(cx, place));
    relocate(quote!(if false { #rt::needs_no_drop(#ty); }), at)
}

/// That a local which is taken to be plain has no destructor.
pub fn shape(cx: &Context<'_>, local: LocalId) -> Option<TokenStream> {
    let (life, name) = (&cx.plan.graph.lives[local], cx.name(local));
    let is_relied_on = cx.is_build() && !cx.plan.states.stops_in(&life.scope).is_empty();
    let (described, facts) = (&cx.plan.described[local], &cx.plan.saving.locals[local]);
    let is_guessed =
        described.shape.proof() != Proof::Evident || facts.is_plain && !described.is_plain();
    (is_relied_on && is_guessed).then(|| no_destructor(cx, &quote!(#name), name.span()))
}

/// A call, with the proof of what it does to its first operand, which is at `place`.
pub fn call(
    cx: &Context<'_>,
    proof: Proof,
    (place, at): (&TokenStream, Span),
    syntax: &syn::Expr,
    operands: &[TokenStream],
) -> TokenStream {
    let (span, rt, words) = (generated_at(at), cx.rt(at), &cx.names.words);
    let real = print::fill(syntax, operands.iter().cloned());
    let judge = match proof {
        Proof::CallConsumes => quote_spanned!(span=> consumes),
        Proof::CallBorrows => quote_spanned!(span=> borrows),
        // A tuple, because a block would end the temporaries of the real call too soon.
        Proof::StandardOwner(owners) => {
            let ty = type_of(cx, place);
            let check = quote!(if false { #rt::receiver(&#ty.conjure()).is_consumed::<#owners>() });
            let check = relocate(check, at);
            return quote_spanned!(span=> (#check, #real).1);
        }
        _ => return real,
    };
    // The closure repeats the call on values of the same types, and captures only what it must.
    let (copy, result, ty) = (
        located(&words.whole, at),
        located(&words.answer, at),
        type_of(cx, place),
    );
    let names: Vec<Ident> = (1..operands.len())
        .map(|it| format_ident!("argument{it}", span = span))
        .collect();
    let types = operands[1..].iter().map(|argument| type_of(cx, argument));
    let conjured = names.iter().map(|name| quote!(#name.conjure()));
    let repeated = print::fill(syntax, [quote!(#copy)].into_iter().chain(conjured));
    let closure = relocate(quote!(|| { loop {} #result.is(&#repeated); }), at);
    quote_spanned!(span=> (if false {
        let (mut #copy, #result, #(#names),*) = (#ty.conjure(), #rt::unknown(), #(#types),*);
        #rt::#judge(#rt::type_of(&#copy), #closure);
        #result
    } else {
        #rt::unknown()
    }).of(#real).0)
}

/// `code`, with the proof that it does not return if the graph assumes so.
pub fn divergence(cx: &Context<'_>, expr: &Expr, code: TokenStream) -> TokenStream {
    let (span, rt, never) = (
        generated_at(expr.span),
        cx.rt(expr.span),
        &cx.names.words.whole,
    );
    let guess = guess::diverges(expr, cx.plan.function.is_fallible).filter(|_| cx.is_build());
    match guess.map(|it| it.proof()) {
        Some(Proof::FunctionDiverges) => quote_spanned!(span=> #rt::diverges(&#code)),
        Some(_) => {
            quote_spanned!(span=> ({ let #never: #rt::NeverReturns = #code; match #never {} }))
        }
        None => code,
    }
}

/// A borrow, with the proof that it makes no temporary which a `let` would have to keep.
pub fn promotion(cx: &Context<'_>, borrow: TokenStream, at: Span) -> TokenStream {
    let rt = &cx.names.words.rt;
    let is_copy = asked(quote!(#rt::field(#borrow).is_copy()));
    let check = quote!(if false { #is_copy.no(); #rt::is_static(#rt::lifetime_of(#borrow)); });
    let check = cx.is_build().then(|| relocate(check, at));
    quote!(({ #check #borrow }))
}

/// Names are matched by spelling, but hygiene can make two variables of one spelling. So each
/// mention is declared, and then the local, which must shadow them all.
pub fn hygiene(cx: &Context<'_>) -> Option<TokenStream> {
    let (rt, quiet, body) = (&cx.names.words.rt, cx.quiet(), &cx.plan.written);
    let mut mentions = vec![Vec::new(); body.table.locals.len()];
    for expr in body.block.children() {
        expr.each(&mut |part| {
            if let Kind::Local(local, name) = &part.kind {
                mentions[*local].push(name);
            }
        });
    }
    let table = &body.table;
    let locals = table.locals.iter().map(|it| &it.name).zip(mentions);
    let hiding = (table.hiding_names.iter()).map(|(name, mention)| (name, vec![mention]));
    let names = locals.chain(hiding).map(|(name, mentions)| {
        quote!({
            #(let #mentions = #rt::OtherVariable;)*
            let #name = ();
            #(#rt::same_variable(#mentions);)*
        })
    });
    // Labels too: the `break` must end the inner block.
    let labels = table.hiding_labels.iter().map(|(label, mention)| {
        let proof = relocate(quote!(#rt::same_label()), mention.ident.span());
        quote!(#mention: { #label: { if false { break #mention #proof } }; #rt::OtherVariable };)
    });
    cx.is_build()
        .then(|| quote!(#quiet const _: () = { #(#names)* #(#labels)* };))
}

/// That each capitalised name is an item, and that a pattern which takes a local apart leaves
/// nothing that has to be dropped later.
pub fn pattern(cx: &Context<'_>, pattern: &Pattern) -> TokenStream {
    let (rt, whole) = (&cx.names.words.rt, &cx.names.words.whole);
    let taken = cx
        .plan
        .graph
        .mentions
        .get(&pattern.id)
        .filter(|it| needed(cx, **it).is_some());
    let alternatives = match &pattern.syntax {
        Pat::Or(or) => or.cases.iter().collect(),
        only => vec![only],
    };
    let mut code = TokenStream::new();
    let mut constants = Constants(&mut code);
    if cx.is_build() {
        constants.visit_pat_mut(&mut pattern.syntax.clone());
    }
    for witness in taken.and_then(|it| cx.witness(it.local)).into_iter() {
        for mut alternative in alternatives.iter().copied().cloned() {
            let mut parts = Parts {
                rt,
                whole,
                checks: Vec::new(),
            };
            parts.visit_pat_mut(&mut alternative);
            if let checks @ [_, ..] = &parts.checks[..] {
                code.extend(quote!(if false {
                    let #whole = #witness.conjure();
                    if let #alternative = &#whole { #(#checks)* }
                }));
            }
        }
    }
    code
}

/// Only an item can be imported.
struct Constants<'a>(&'a mut TokenStream);

impl VisitMut for Constants<'_> {
    fn visit_pat_ident_mut(&mut self, pat: &mut syn::PatIdent) {
        if let name = &pat.ident
            && !is_binding(pat)
            && name != "None"
        {
            self.0
                .extend(quote_spanned!(name.span()=> { use #name as _; };));
        }
        visit_mut::visit_pat_ident_mut(self, pat);
    }
}

/// Turns a pattern into one that borrows the parts to be checked.
struct Parts<'a> {
    rt: &'a Ident,
    whole: &'a Ident,
    checks: Vec<TokenStream>,
}

impl Parts<'_> {
    fn name(&mut self, pat: &mut Pat, check: impl Fn(&Ident) -> TokenStream) {
        let span = generated_at(pat.span());
        let part = format_ident!("part{}", self.checks.len(), span = span);
        self.checks.push(relocate(check(&part), span));
        *pat = parse_quote!(#part @ (#pat));
    }
}

impl VisitMut for Parts<'_> {
    fn visit_pat_mut(&mut self, pat: &mut Pat) {
        let (rt, whole) = (self.rt, self.whole);
        match pat {
            Pat::Ident(binding) if is_binding(binding) => {
                let is_rest =
                    matches!(&binding.subpat, Some((_, it)) if matches!(**it, Pat::Rest(_)));
                *pat = if is_rest {
                    parse_quote!(..)
                } else {
                    parse_quote!(_)
                };
            }
            Pat::Reference(_) => *pat = parse_quote!(_),
            Pat::Wild(_) | Pat::Or(_) => {
                *pat = syn::parse_quote_spanned!(pat.span()=> _);
                self.name(pat, |part| quote!(#rt::leftover(&#whole, #part);));
            }
            Pat::Ident(unit) if unit.ident == "None" => {}
            Pat::TupleStruct(it) if is_standard_variant(&it.path) => {
                visit_mut::visit_pat_mut(self, pat)
            }
            Pat::Ident(_) | Pat::Path(_) | Pat::TupleStruct(_) | Pat::Struct(_) => {
                visit_mut::visit_pat_mut(self, pat);
                self.name(
                    pat,
                    |part| quote!(#rt::destructor(#part).is_absent(&#whole);),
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

/// The local that a `let` seems to borrow from, if what it binds is read after a stop.
pub fn lender<'a>(plan: &Plan, declaration: &'a Let) -> Option<&'a Expr> {
    let (&[borrower], Some(init)) = (&declaration.pattern.locals[..], &declaration.init) else {
        return None;
    };
    let (life, facts) = (&plan.graph.lives[borrower], &plan.saving.locals[borrower]);
    let is_yield = |stop: usize| matches!(plan.graph.nodes[stop].event, Event::Yield(_));
    let is_saved = plan
        .states
        .stops_in(&life.scope)
        .iter()
        .any(|&it| facts.is_needed(it) && is_yield(it));
    let source = if let Kind::Iterate(source) = &init.kind {
        source
    } else {
        init
    };
    let is_certain =
        life.assignments.len() == 1 && as_variable(&declaration.pattern.syntax).is_some();
    guess::lender(source).filter(|_| is_saved && is_certain)
}

/// rustc would refuse a borrow of a standard collection in any case, but obscurely.
pub fn lending(cx: &Context<'_>, place: &TokenStream, at: Span) -> TokenStream {
    let rt = &cx.names.words.rt;
    relocate(
        quote!(if false { loop {} #rt::lends_across_yield(#rt::lender(&#place).kind()); }),
        at,
    )
}

/// `let r = &x;` borrows `x` whatever its type, so that one the macro can refuse by itself.
pub fn refuse_borrows(plan: &Plan) -> Result<()> {
    let mut blocks = vec![&plan.body.block];
    plan.body
        .block
        .children()
        .iter()
        .for_each(|it| it.each(&mut |part| blocks.extend(part.blocks())));
    for stmt in blocks.iter().flat_map(|block| &block.stmts) {
        if let StmtKind::Let(it) = &stmt.kind
            && let (Some(lender), None) = (lender(plan, it), &it.ty)
            && let Some((place, _)) = it.init.as_ref().and_then(Expr::borrowed)
            && place.local().is_some()
        {
            let message = "this is borrowed across a `yield`, and the generator that owns it can \
                move between items: use it by value, borrow it after the `yield`, or add \
                `#[pinned]` to the function";
            return Err(Error::new(lender.span, message));
        }
    }
    Ok(())
}
