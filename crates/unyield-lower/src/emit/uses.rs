//! Rewrites each use of a local that lives in a slot.
//!
//! ```text
//! line.len()        →   (*line).len()
//! send(line)        →   send(line_slot.take())        if that is its last use
//! line = read()     →   *line_slot = Slot::full(read()); line = line_slot.get();
//! ```

use proc_macro2::{Ident, Span, TokenStream};
use quote::{quote, quote_spanned};
use syn::spanned::Spanned;
use syn::visit_mut;
use syn::{Expr, ExprAssign, parse_quote, parse_quote_spanned};

use super::Plan;
use super::rewrite::Rewriter;
use crate::desugar::iterated;
use crate::graph::{Event, Key, LocalId, Mention, NodeId, Position, Usage};
use crate::guess;
use crate::names::{generated_at, located};
use crate::saving::Action;
use crate::syntax::query::{as_name, bare};

impl Plan {
    fn mention(&self, expr: &Expr) -> Option<Mention> {
        self.graph.sites.mentions.get(&Key::of(bare(expr))).copied()
    }

    fn is_in_slot(&self, mention: &Mention) -> bool {
        self.has_slot(mention.local) && mention.position != Position::Early
    }

    /// The slot of the local that `expr` names.
    pub fn slot_named_by(&self, expr: &Expr) -> Option<&Ident> {
        let mention = self
            .mention(expr)
            .filter(|mention| self.is_in_slot(mention))?;
        Some(&self.local_names[mention.local].slot)
    }

    pub fn place_of(&self, local: LocalId, position: Position, at: Span) -> Expr {
        let names = &self.local_names[local];
        let (value, slot) = (located(&names.value, at), located(&names.slot, at));
        match position {
            _ if !self.has_slot(local) => parse_quote!(#value),
            Position::Early => parse_quote!(#value),
            Position::Ordinary if self.is_read_through_slot(local) => {
                parse_quote_spanned!(at=> (*#slot.value))
            }
            Position::Ordinary | Position::Pinned => parse_quote_spanned!(at=> (*#value)),
        }
    }

    pub fn empties_field(&self, root: &Mention) -> bool {
        self.is_in_slot(root) && !self.graph.locals[root.local].is_plain()
    }

    fn action_of(&self, mention: &Mention) -> Action {
        mention
            .node
            .map_or(Action::Borrow, |node| self.action(node))
    }

    fn releases_old_value(&self, assign: &ExprAssign) -> bool {
        let old = guess::rebuilt(assign).and_then(|old| self.mention(old));
        old.is_some_and(|old| self.action_of(&old) == Action::Release)
    }

    /// The variable that a use puts its local in, if it needs one.
    ///
    /// Two kinds of move also need a variable to take from. A closure that is not `move` takes only
    /// what is not `Copy`, and a guard can panic before anything has been taken.
    pub fn released_by(&self, node: NodeId) -> Option<&Ident> {
        let Event::Use(local, usage) = self.graph.nodes[node].event else {
            return None;
        };
        let is_released = match self.action(node) {
            Action::Release => true,
            Action::Take => matches!(
                usage,
                Usage::Capture | Usage::TakeApart { is_guarded: true }
            ),
            Action::Borrow => false,
        };
        is_released.then(|| &self.local_names[local].released)
    }
}

impl Rewriter<'_> {
    pub fn use_of_local(&mut self, expr: &mut Expr) {
        let (plan, key) = (self.plan, Key::of(expr));
        if let Some(captures) = plan.graph.sites.captures.get(&key) {
            return self.closure(expr, captures);
        }
        if let (Some(name), Some(mention)) = (as_name(expr), plan.graph.sites.mentions.get(&key)) {
            *expr = self.value_of(mention, name.span());
            return;
        }
        let explanation = iterated(expr)
            .and_then(guess::lender)
            .and_then(|lender| self.explain_borrow(lender));
        let first = match &*expr {
            Expr::Assign(assign) => plan.mention(&assign.left),
            Expr::MethodCall(call) => plan.mention(&call.receiver),
            Expr::Call(call) => plan.mention(&call.func),
            Expr::Unary(unary) => plan.mention(&unary.expr),
            _ => None,
        };
        let at = first.map(|_| expr.span());
        let is_rebuilt = matches!(&*expr, Expr::Assign(assign) if plan.releases_old_value(assign));
        visit_mut::visit_expr_mut(self, expr);

        if plan
            .graph
            .sites
            .moved_fields
            .get(&key)
            .is_some_and(|root| plan.empties_field(root))
        {
            let span = generated_at(expr.span());
            let rt = located(&plan.words.rt, span);
            *expr = Expr::Verbatim(
                quote_spanned!(span=> #expr.copy_or_take(#rt::field(&#expr).kind())),
            );
        }
        if let Some(mention) = first.filter(|mention| plan.is_in_slot(mention)) {
            self.around_use(expr, &mention, is_rebuilt);
        }
        if let Some(explanation) = explanation {
            *expr = Expr::Verbatim(quote!((#explanation, #expr).1));
        }
        if let (Some(callee), Some(at)) = (first, at)
            && callee
                .node
                .is_some_and(|node| plan.must_check(node, Usage::Consume))
        {
            *expr = plan.check_consumed(&self.place_of(callee.local, callee.position, at), expr);
        }
    }

    fn explain_borrow(&self, lender: &Expr) -> Option<TokenStream> {
        let iterator = *self.plan.graph.sites.lenders.get(&Key::of(lender))?;
        let mention = self.plan.mention(lender)?;
        let place = self.place_of(mention.local, mention.position, lender.span());
        self.plan.explain_borrow(mention.local, iterator, &place)
    }

    /// Finishes an assignment to a slot, or an expression whose first operand was released.
    fn around_use(&self, expr: &mut Expr, mention: &Mention, is_rebuilt: bool) {
        let (plan, names) = (self.plan, &self.plan.local_names[mention.local]);
        let (rt, value, slot, released) =
            (&plan.words.rt, &names.value, &names.slot, &names.released);
        let assignments = &plan.graph.locals[mention.local].assignments;
        match expr {
            Expr::Assign(assign)
                if mention.node.is_some_and(|node| assignments.contains(&node)) =>
            {
                let (new, span) = (&assign.right, generated_at(assign.eq_token.span));
                let store = match is_rebuilt {
                    // The assignment drops the old value, if the call has left it there.
                    true => {
                        quote_spanned!(span=> #released = #new; #value = #slot.fill(#released);)
                    }
                    false => {
                        quote_spanned!(span=> *#slot = #rt::Slot::full(#new); #value = #slot.get();)
                    }
                };
                *expr = Expr::Verbatim(quote_spanned!(span=> { #store }));
            }
            _ if plan.action_of(mention) == Action::Release => {
                *expr = Expr::Verbatim(quote!((#released = #slot.take(), #expr).1));
            }
            _ => {}
        }
    }

    fn value_of(&self, mention: &Mention, at: Span) -> Expr {
        let (plan, place) = (
            self.plan,
            self.place_of(mention.local, mention.position, at),
        );
        let names = &plan.local_names[mention.local];
        let (slot, released) = (located(&names.slot, at), located(&names.released, at));
        let value = match plan.action_of(mention) {
            Action::Take if plan.is_in_slot(mention) => {
                parse_quote_spanned!(generated_at(at)=> #slot.take())
            }
            Action::Release if plan.is_in_slot(mention) => parse_quote!(#released),
            _ => place.clone(),
        };
        match mention.node.and_then(|node| plan.check_spent(node, &place)) {
            Some(check) => Expr::Verbatim(quote!(({ #check #value }))),
            None => value,
        }
    }

    /// The local as a place expression.
    pub fn place_of(&self, local: LocalId, position: Position, at: Span) -> Expr {
        match self
            .captured
            .iter()
            .rfind(|(captured, _)| *captured == local)
        {
            Some((_, place)) => place.clone(),
            None => self.plan.place_of(local, position, at),
        }
    }

    /// A closure must capture the value of a local, and not the borrow of its slot.
    fn closure(&mut self, expr: &mut Expr, captures: &[Mention]) {
        let is_move = match expr {
            Expr::Closure(closure) => closure.capture.is_some(),
            Expr::Async(block) => block.capture.is_some(),
            _ => false,
        };
        let (plan, outer, at) = (self.plan, self.captured.len(), expr.span());
        let mut before = TokenStream::new();
        for capture in captures {
            let names = &plan.local_names[capture.local];
            let (value, slot, released) = (&names.value, &names.slot, &names.released);
            let place = self.place_of(capture.local, capture.position, at);
            before.extend(capture.node.and_then(|node| plan.check_spent(node, &place)));
            if !plan.is_in_slot(capture) {
                continue;
            }
            let (binding, name) = match (is_move, plan.action_of(capture)) {
                (true, Action::Borrow) => (quote!(let mut #value = #place;), value),
                (true, _) => (quote!(let mut #value = #slot.take();), value),
                (false, Action::Borrow) => continue,
                (false, _) => (quote!(#released = #slot.take();), released),
            };
            before.extend(binding);
            self.captured.push((capture.local, parse_quote!(#name)));
        }
        visit_mut::visit_expr_mut(self, expr);
        self.captured.truncate(outer);
        if !before.is_empty() {
            *expr = Expr::Verbatim(quote!(({ #before #expr })));
        }
    }
}
