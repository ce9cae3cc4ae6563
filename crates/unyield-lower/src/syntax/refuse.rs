//! What no generator may contain, and what to write instead.

use std::mem;

use proc_macro2::Span;
use syn::spanned::Spanned;
use syn::visit::{self, Visit};
use syn::{Block, Error, Expr, Item, Lifetime, Macro, Result, Type};

use super::macros::{self, Arguments, Kind};
use super::{finally, label, patterns};
use crate::names::find_word;

pub fn check(body: &Block) -> Result<()> {
    let mut checker = Checker {
        inside: Inside::Body,
        targets: Vec::new(),
        errors: Vec::new(),
    };
    checker.visit_block(body);
    combined(checker.errors)
}

/// Every mistake in a function, so that one build reports them all.
pub fn combined(errors: Vec<Error>) -> Result<()> {
    let mut errors = errors.into_iter();
    let Some(mut all) = errors.next() else {
        return Ok(());
    };
    all.extend(errors);
    Err(all)
}

#[derive(Clone, Copy)]
enum Inside {
    Body,
    Finally,
    /// A closure or the like, which has its own `return`. It holds why it cannot `yield`.
    Other(&'static str),
}

const CLOSURE: &str =
    "a closure cannot `yield`: use a `for` loop, or return the value and yield it outside";
const BLOCK: &str = "an `async` or `const` block cannot `yield`: move the `yield` out of it";
const ITEM: &str = "a nested function cannot `yield`: give it a `generator!` of its own, and \
    yield its items in a `for` loop";
const FINALLY: &str = "a `finally` block cannot `yield`, since it may run when nobody is asking \
    for items: put the `yield` after it";
const MACRO: &str = "`generator!` cannot see how another macro uses a `yield`: yield in a \
    statement of its own, outside the macro";

struct Checker {
    inside: Inside,
    /// The loops and labelled blocks that began since `inside` last changed.
    targets: Vec<Option<Lifetime>>,
    errors: Vec<Error>,
}

impl Checker {
    fn refuse(&mut self, span: Span, message: &str) {
        self.errors.push(Error::new(span, message));
    }

    fn within(&mut self, inside: Inside, visit: impl FnOnce(&mut Self)) {
        let outer = mem::replace(&mut self.inside, inside);
        let outer_targets = mem::take(&mut self.targets);
        visit(self);
        self.inside = outer;
        self.targets = outer_targets;
    }

    fn check_in_finally(&mut self, expr: &Expr) {
        let leaves = |label: &Option<Lifetime>| match label {
            Some(_) => !self.targets.contains(label),
            None => self.targets.is_empty(),
        };
        let (span, word) = match expr {
            Expr::Yield(point) => return self.refuse(point.yield_token.span, FINALLY),
            Expr::Try(jump) => (jump.question_token.span, "?"),
            Expr::Return(jump) => (jump.return_token.span, "return"),
            Expr::Break(jump) if leaves(&jump.label) => (jump.break_token.span, "break"),
            Expr::Continue(jump) if leaves(&jump.label) => (jump.continue_token.span, "continue"),
            _ => return,
        };
        let message = format!(
            "`{word}` cannot leave a `finally` block, which also runs on a panic and on drop: \
             use `if` or `match` to skip the rest of it"
        );
        self.refuse(span, &message);
    }
}

impl Visit<'_> for Checker {
    fn visit_expr(&mut self, expr: &Expr) {
        if let Some((body, finally)) = finally::blocks(expr) {
            if let Inside::Other(_) = self.inside {
                let message = "`try … finally` works only in the generator's own body: here, use \
                    a value that implements `Drop`";
                return self.refuse(expr.span(), message);
            }
            self.visit_block(body);
            return self.within(Inside::Finally, |checker| checker.visit_block(finally));
        }
        match (self.inside, expr) {
            (Inside::Other(reason), Expr::Yield(point)) => {
                self.refuse(point.yield_token.span, reason);
            }
            (Inside::Other(_), _) => {}
            (_, Expr::Await(point)) => {
                let message =
                    "a generator cannot `await`: for a stream, use the `async-stream` crate";
                self.refuse(point.await_token.span, message);
            }
            (Inside::Body, _) => {}
            (Inside::Finally, _) => self.check_in_finally(expr),
        }

        let descend = |checker: &mut Self| visit::visit_expr(checker, expr);
        match expr {
            Expr::Closure(_) => self.within(Inside::Other(CLOSURE), descend),
            Expr::Async(_) | Expr::Const(_) => self.within(Inside::Other(BLOCK), descend),
            Expr::Block(inner) if inner.label.is_none() => descend(self),
            Expr::Block(_) | Expr::Loop(_) | Expr::While(_) | Expr::ForLoop(_) => {
                self.targets.push(label(expr).cloned());
                descend(self);
                self.targets.pop();
            }
            _ => descend(self),
        }
    }

    fn visit_macro(&mut self, call: &Macro) {
        let unread = match macros::kind(call) {
            Kind::Inert => return,
            // A macro that writes generators leaves their yields to them.
            Kind::Unknown if find_word(call.tokens.clone(), "generator").is_some() => return,
            // It may quote its tokens, or run them somewhere else.
            Kind::Unknown => call.tokens.clone(),
            _ => {
                let arguments = Arguments::of(call);
                for argument in &arguments.listed {
                    self.visit_expr(&argument.value);
                }
                arguments.rest
            }
        };
        if let Some(word) = find_word(unread, "yield") {
            self.refuse(word.span(), MACRO);
        }
    }

    fn visit_local(&mut self, local: &syn::Local) {
        if let Some(Expr::Yield(point)) = local.init.as_ref().map(|init| &*init.expr)
            && let Some(Type::Path(_) | Type::Reference(_)) = patterns::written_type(&local.pat)
        {
            let message = "`yield` gives `()`, since `next` takes no argument: to send values in, \
                share a `Cell` with the caller, or use the `genawaiter` crate";
            self.refuse(point.yield_token.span, message);
        }
        visit::visit_local(self, local);
    }

    fn visit_item(&mut self, item: &Item) {
        let descend = |checker: &mut Self| visit::visit_item(checker, item);
        self.within(Inside::Other(ITEM), descend);
    }
}
