//! A second copy of the body, as it was written, with a call for each `yield`.
//!
//! rustc checks it, so the machine can assume a valid program: in the machine, a use after a move
//! would only be a look into an empty slot. It is where the user's own warnings come from. And
//! `fold` runs it, as a machine that never has to suspend.

use std::collections::HashSet;

use proc_macro2::{Span, TokenStream};
use quote::{ToTokens, quote, quote_spanned};
use syn::{Expr, spanned::Spanned};

use super::context::{Context, LocalNames};
use super::{exits, storage};
use crate::body::print::{self, Printer};
use crate::body::{Id, LocalId, Node, place_of};
use crate::heapless::graph::ENTRY;
use crate::heapless::order::overtaken_mentions;
use crate::heapless::saving::Home;
use crate::names::{generated_at, in_braces_of, located, question_mark, relocate};
use crate::syntax::{as_name, finally};

/// The closure that holds the straight copy.
pub fn closure(cx: &Context) -> TokenStream {
    let (step, item) = (&cx.step, &cx.item);
    let (state, slots, sink) = (&cx.state, &cx.slots, &cx.sink);
    let quiet = cx.quiet();
    let start = storage::state_pattern(cx, ENTRY);
    let rooms = storage::name_rooms(cx);
    let parameters = parameters(cx);
    let written = exits::body(cx, Straight(cx).expr(&cx.plan.body.root));
    let statements = quote! {
        #quiet let #start = #state else { return #step::Jump(#state) };
        #rooms #parameters #written
        #[allow(unreachable_code)]
        #step::Done
    };
    let mut body = in_braces_of(&cx.plan.function.body, &statements);
    // This copy has no `finally` guards. If it would need one, it is only checked.
    if !cx.plan.graph.shared.is_empty() {
        body = quote!({
            #quiet let #sink = |_: #item| {};
            // An assignment may be there only for a `finally` to read.
            #[allow(unused_assignments)]
            let () = if false { return #body };
            #step::Jump(#state)
        });
    }
    quote!(#[inline(always)] |#state, #slots, #[allow(unused_variables)] #sink| #body)
}

/// Binds each parameter as the user wrote it, from a machine that has not started.
pub fn parameters(cx: &Context) -> TokenStream {
    let mut code = TokenStream::new();
    for (local, written) in cx.plan.function.parameters.iter().enumerate() {
        let (name, room, attrs) = (cx.name(local), &cx.locals[local].room, &written.attrs);
        let value = match cx.plan.saving.home(local) {
            Home::Variable => continue,
            Home::Carried => quote!(#name),
            Home::Slot => quote!(#room.take()),
        };
        let mutability = cx.plan.body.locals[local].is_mutable.then(|| quote!(mut));
        code.extend(quote!(#(#attrs)* let #mutability #name = #value;));
    }
    code
}

/// A copy that never runs, and that nothing has told about types, so rustc learns them as it would in
/// a function. Each must turn out as the machine's, and be decided before the arms leave their order.
pub fn untouched(cx: &Context) -> TokenStream {
    let overtaken = overtaken_mentions(cx.plan);
    exits::body(cx, Untouched { cx, overtaken }.expr(&cx.plan.body.root))
}

struct Untouched<'a> {
    cx: &'a Context<'a>,
    overtaken: HashSet<Id>,
}

impl Printer for Untouched<'_> {
    fn after_pattern(&mut self, id: Id) -> TokenStream {
        let check = |&local: &LocalId| {
            let LocalNames { name, ty, .. } = &self.cx.locals[local];
            let check = relocate(quote!((&#ty.at_last(0)).is(&mut #name);), name.span());
            self.cx.plan.saving.is_saved(local).then_some(check)
        };
        self.cx.plan.body.bound(id).iter().flat_map(check).collect()
    }

    fn expr(&mut self, expr: &Expr) -> TokenStream {
        let (rt, code) = (&self.cx.rt, self::expr(self.cx, self, expr));
        if !self.overtaken.contains(&expr.id()) {
            return code;
        }
        let (u, v) = (&self.cx.sink, &self.cx.value);
        let pattern = quote!(((_, #u, _, _, #v, _) | ([], _, #u, [], _, #v)));
        let proof = quote!(let #pattern = #rt::race(&#code, #rt::rival()););
        relocate(quote!((*{ #proof &mut #code })), place_of(expr))
    }
}

struct Straight<'a>(&'a Context<'a>);

impl Printer for Straight<'_> {
    fn expr(&mut self, expr: &Expr) -> TokenStream {
        self::expr(self.0, self, expr)
    }
}

/// The proofs print an expression in this way too.
pub fn expr(cx: &Context, printer: &mut impl Printer, expr: &Expr) -> TokenStream {
    let (step, quiet) = (&cx.step, cx.quiet());
    // This copy never runs a `try`. The guard has to borrow the locals of the `finally` first.
    if let Some((body, block)) = finally::blocks(expr) {
        let (finally, body) = (printer.block(block), printer.block(body));
        let finally = quote!(let (): () = #finally;);
        // The borrow checker would miss a move in dead code, and by default even that drops the local.
        let (rt, span) = (located(&cx.rt, block.span()), generated_at(block.span()));
        let proof = quote_spanned!(span=> #rt::only_borrows(&|| { loop {} #finally }););
        let check = quote!(if false { #finally #quiet #proof });
        return print::scope(check, quote!(#[allow(unused_braces)] #body));
    }
    let (attrs, code) = match expr {
        Expr::Path(path) if as_name(expr).is_some_and(|name| name == "self") => {
            (&path.attrs, cx.name_at(expr).to_token_stream())
        }
        Expr::Yield(point) => {
            let (place, operand) = (place_of(expr), print::parts(printer, expr).pop());
            (&point.attrs, give(cx, cx.yielded(operand, place), place))
        }
        Expr::Try(point) => {
            let (place, operand) = (place_of(expr), printer.expr(&point.expr));
            let code = question_mark(&located(&cx.rt, place), point, &operand, |item| {
                let give = give(cx, item.clone(), place);
                let stop = quote_spanned!(generated_at(place)=> { #give; return #step::Done });
                exits::failing(cx, &item).unwrap_or(stop)
            });
            (&point.attrs, code)
        }
        Expr::Return(jump) => (&jump.attrs, exits::returning(cx, printer, jump)),
        _ => return print::expr(printer, expr),
    };
    quote!(#(#attrs)* #code)
}

fn give(cx: &Context, item: TokenStream, place: Span) -> TokenStream {
    let sink = located(&cx.sink, place);
    quote_spanned!(generated_at(place)=> #sink(#item))
}
