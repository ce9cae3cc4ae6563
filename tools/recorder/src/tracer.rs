//! Puts calls of the macros in `probe_generator` into a generator, and lowers it.

use std::collections::BTreeMap;

use proc_macro2::{Ident, TokenStream};
use quote::quote;
use syn::{Expr, ItemFn, Result};
use unyield_lower::body::print::{self, Printer};
use unyield_lower::body::{LocalId, Node, expressions, place_of};
use unyield_lower::heapless::Plan;
use unyield_lower::heapless::graph::{Event, NodeId};
use unyield_lower::syntax::Function;
use unyield_lower::{pinned, view};

pub fn lower(plan: &Plan) -> Result<String> {
    let names = view::resting_states(plan);
    let function = Function {
        body: syn::parse2(Tracer { plan, names }.expr(&plan.body.root))?,
        ..plan.function.clone()
    };
    let machine = syn::parse2::<ItemFn>(pinned::lower(function, &view::runtime()))?.block;

    let line = plan.function.signature.ident.span().start().line;
    let parameters = plan.function.parameters.iter();
    let arguments: Vec<&Ident> = parameters.map(|parameter| &parameter.name).collect();
    let labels = arguments.iter().map(ToString::to_string);
    let created = quote!(crate::created!(#line #(, #labels => &#arguments)*););
    let traced = plan
        .function
        .returning(created, quote!(crate::recorded!(#machine)));
    Ok(format!("#[allow(warnings)] {traced}\n"))
}

struct Tracer<'a> {
    plan: &'a Plan,
    names: BTreeMap<NodeId, String>,
}

impl Tracer<'_> {
    /// Reports the state in which the machine is about to suspend.
    fn report(&self, point: &Expr) -> Option<TokenStream> {
        let Plan {
            body,
            graph,
            saving,
            ..
        } = self.plan;
        let stop = graph.nodes_of(point.id()).last()?;
        let state = self.names.get(&stop)?;
        let field = |local: LocalId| {
            let (label, name) = (body.locals[local].label(), &body.locals[local].name);
            if saving.locals[local].live[stop] || graph.is_shared_at(local, stop) {
                return Some(quote!(#label => Some(&#name)));
            }
            // One that will not be read is worth showing only if it has yet to be dropped.
            let is_there = !self.may_be_consumed(local);
            is_there.then(|| quote!(#label => Some(&#name).filter(crate::has_destructor)))
        };
        let fields = saving
            .kept_locals(graph, stop)
            .into_iter()
            .filter_map(field);
        let line = place_of(point).start().line;
        Some(quote!(crate::suspended!(#state, #line #(, #fields)*);))
    }

    fn may_be_consumed(&self, local: LocalId) -> bool {
        let Plan { body, graph, .. } = self.plan;
        let is_moved = |&node: &NodeId| matches!(graph.nodes[node].event, Event::Move(_));
        let may_consume = |expr: &Expr| match expr {
            Expr::Match(choice) => body.local(&choice.expr) == Some(local),
            Expr::Let(test) => body.local(&test.expr) == Some(local),
            Expr::MethodCall(call) => body.local(&call.receiver) == Some(local),
            _ => false,
        };
        graph.lives[local].uses.iter().any(is_moved) || expressions(&body.root).any(may_consume)
    }
}

impl Printer for Tracer<'_> {
    fn expr(&mut self, expr: &Expr) -> TokenStream {
        let parts = print::parts(self, expr);
        let iterator = self.plan.body.iterators.get(&expr.id());
        match (expr, iterator) {
            (Expr::Yield(_), _) => {
                let report = self.report(expr);
                quote!(yield match (#(#parts)*) { item => { #report item } })
            }
            (Expr::Try(_), _) => {
                let report = self.report(expr).into_iter();
                quote!((#(#parts)*) #(.inspect_err(|_| { #report }))* ?)
            }
            // The report looks at the iterator, so the loop must not keep it borrowed.
            (Expr::ForLoop(each), Some(&iterator)) => {
                let (label, pattern) = (&each.label, &each.pat);
                let (name, source, body) =
                    (&self.plan.body.locals[iterator].name, &parts[0], &parts[1]);
                quote!({
                    let mut #name = IntoIterator::into_iter(#source);
                    #label while let Some(#pattern) = Iterator::next(&mut #name) { #body }
                })
            }
            _ => print::fill(expr, parts),
        }
    }
}
