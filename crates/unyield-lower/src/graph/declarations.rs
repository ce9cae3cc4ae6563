//! `let`, patterns and parameters: new locals, and what can be told about their types.

use std::mem;

use proc_macro2::Ident;
use quote::ToTokens;
use syn::{Expr, Lit, Pat, Type, UnOp};

use super::builder::Builder;
use super::{Condition, Event, Hints, Key, Local, LocalId, NodeId, PatternSite, Usage};
use crate::desugar::iterated;
use crate::guess::{self, Shape};
use crate::names::spelling;
use crate::syntax::Parameter;
use crate::syntax::patterns::{
    as_variable, bindings, is_standard_variant, skips_fields, without_guard, without_type,
    written_type,
};
use crate::syntax::query::{Search, as_name, bare, field_root, is_comparison, is_lazy, place_root};

/// The value that a pattern is matched against.
pub struct Subject {
    /// The local, if the value is a whole one that the pattern could take apart.
    pub local: Option<LocalId>,
    /// Whether a guard runs between the test and the move.
    pub is_guarded: bool,
    shape: Shape,
    hints: Hints,
}

impl Builder {
    pub fn parameters(&mut self, parameters: &[Parameter]) {
        for parameter in parameters {
            let hints = Hints {
                when_called: guess::is_fn_once(&parameter.description).then_some(Usage::Move),
                is_reader: guess::is_reader(&parameter.description),
                is_handle: true,
                ..Hints::default()
            };
            let is_mutable = !matches!(&parameter.pattern, Pat::Ident(name) if name.mutability.is_none() && name.by_ref.is_none());
            self.declare(
                &parameter.name,
                is_mutable,
                Shape::of_type(&parameter.ty),
                hints,
                Event::Assign,
            );
        }
    }

    fn declare(
        &mut self,
        name: &Ident,
        is_mutable: bool,
        shape: Shape,
        hints: Hints,
        event: Event,
    ) {
        let has_value = matches!(event, Event::Assign);
        let node = self.add(event);
        self.visible.push((spelling(name), self.graph.locals.len()));
        self.graph.locals.push(Local {
            name: name.clone(),
            written_type: None,
            is_mutable,
            shape,
            scope: node..NodeId::MAX,
            ready: NodeId::MAX,
            uses: Vec::new(),
            assignments: has_value.then_some(node).into_iter().collect(),
            hints,
        });
    }

    /// Marks the point where the locals that have been bound `since` a node are all there.
    pub fn ready(&mut self, since: NodeId) -> NodeId {
        let node = self.add(Event::Nothing);
        let youngest_first = self.graph.locals.iter_mut().rev();
        for local in youngest_first.take_while(|local| local.scope.start >= since) {
            local.ready = local.ready.min(node);
        }
        node
    }

    pub fn local(&mut self, local: &syn::Local) {
        let (pattern, ty) = (without_type(&local.pat), written_type(&local.pat));
        let start = self.next_id();
        let Some(init) = &local.init else {
            self.declare_all(
                pattern,
                ty.map_or(Shape::Unknown, Shape::of_type),
                Hints::default(),
                || Event::Declare,
            );
            return self.finish_let(start, pattern, ty);
        };

        let mut subject = self.describe(&init.expr);
        if as_variable(pattern).is_some() {
            self.value(&init.expr);
        } else {
            subject.local = self.subject(&init.expr, &[pattern]).local;
        }
        if let Some(ty) = ty {
            subject.shape = Shape::of_type(ty);
            subject.hints.is_open_ended &= matches!(ty, Type::Infer(_));
            subject.hints.is_unconfirmed = false;
            subject.hints.when_called =
                guess::is_fn_once(&ty.to_token_stream()).then_some(Usage::Move);
            subject.hints.is_reader = guess::is_reader(&ty.to_token_stream());
        }
        if let Some((_, otherwise)) = &init.diverge {
            let failed = self.fork(|holds| Condition::Matches(pattern.clone(), holds));
            let matched = mem::replace(&mut self.frontier, vec![failed]);
            self.value(otherwise);
            self.frontier = matched;
        }
        self.bind(pattern, &subject);
        self.take_apart(pattern, &subject);
        self.finish_let(start, pattern, ty);
    }

    fn finish_let(&mut self, start: NodeId, pattern: &Pat, ty: Option<&Type>) {
        if let (Some(_), Some(local)) = (as_variable(pattern), self.graph.locals.last_mut()) {
            local.written_type = ty.cloned();
        }
        self.ready(start);
    }

    pub fn bind(&mut self, pattern: &Pat, subject: &Subject) {
        self.declare_all(pattern, subject.shape, subject.hints, || Event::Assign);
    }

    pub fn bind_item(&mut self, pattern: &Pat, item: &Subject, source: &Expr) {
        let first = self.graph.locals.len();
        self.bind(pattern, item);
        let is_numbered = self
            .hidden_iterator(source)
            .is_some_and(|iterator| iterator.hints.is_enumerated);
        if is_numbered
            && matches!(pattern, Pat::Tuple(pair) if pair.elems.first().and_then(as_variable).is_some())
        {
            let index = &mut self.graph.locals[first];
            (index.shape, index.hints.is_unconfirmed) = (Shape::Scalar, true);
        }
    }

    fn hidden_iterator(&self, source: &Expr) -> Option<&Local> {
        let Expr::Reference(hidden) = source else {
            return None;
        };
        self.resolve(&hidden.expr)
            .map(|local| &self.graph.locals[local])
    }

    pub fn bind_unknown(&mut self, pattern: &Pat) {
        self.declare_all(pattern, Shape::Unknown, Hints::default(), || Event::Assign);
    }

    fn declare_all(
        &mut self,
        pattern: &Pat,
        whole: Shape,
        hints: Hints,
        event: impl Fn() -> Event,
    ) {
        // No part of a plain value has a destructor, and nor has a copy from behind a reference.
        let shape = match (whole, pattern) {
            _ if as_variable(pattern).is_some() => whole,
            (Shape::Unknown, Pat::Reference(_)) => Shape::Plain,
            (Shape::Unknown, _) => Shape::Unknown,
            _ => Shape::Plain,
        };
        let first = self.graph.locals.len();
        for binding in bindings(pattern) {
            let shape = if binding.by_ref.is_some() {
                Shape::Plain
            } else {
                shape
            };
            self.declare(
                &binding.ident,
                binding.mutability.is_some(),
                shape,
                hints,
                event(),
            );
        }
        let site = PatternSite {
            locals: first..self.graph.locals.len(),
            takes_apart: None,
        };
        self.graph.sites.patterns.insert(Key::of(pattern), site);
    }

    /// Walks the expression that `patterns` are about to be matched against.
    pub fn subject(&mut self, expr: &Expr, patterns: &[&Pat]) -> Subject {
        let mut subject = self.describe(expr);
        subject.local = self.resolve(expr);
        if subject.hints.is_unconfirmed {
            subject.shape = Shape::Unknown;
        }
        let is_field = subject.local.is_none() && self.resolve(field_root(expr)).is_some();
        let binds = patterns.iter().any(|pat| !bindings(pat).is_empty());
        let usage = match binds {
            true if is_field && patterns.iter().all(|pat| unwraps_option(pat, patterns)) => {
                Usage::Move
            }
            true if !patterns.iter().any(|pat| may_split(pat)) => Usage::Borrow,
            // A closure captures only the parts that are bound.
            _ => Usage::BorrowPart,
        };
        self.expr(expr, usage);
        subject
    }

    /// The pattern has matched, and its bindings now move out of the subject.
    pub fn take_apart(&mut self, pattern: &Pat, subject: &Subject) {
        let bindings = bindings(pattern);
        let by_value =
            !bindings.is_empty() && bindings.iter().all(|binding| binding.by_ref.is_none());
        // What `..` leaves behind could not be kept, so such a pattern is taken to copy.
        if let Some(local) = subject.local.filter(|_| by_value && !skips_fields(pattern)) {
            let node = self
                .use_local(
                    local,
                    Usage::TakeApart {
                        is_guarded: subject.is_guarded,
                    },
                )
                .node;
            self.graph
                .sites
                .patterns
                .entry(Key::of(pattern))
                .and_modify(|site| site.takes_apart = node);
        }
    }

    /// Describes the items of a `for` loop.
    pub fn item_of(&self, source: &Expr) -> Subject {
        let mut item = self.describe(source);
        let counts = is_counter(source)
            || self
                .hidden_iterator(source)
                .is_some_and(|iterator| iterator.shape == Shape::Counter);
        item.shape = if counts {
            Shape::Scalar
        } else {
            Shape::Unknown
        };
        item.hints = Hints {
            borrows_a_local: item.hints.borrows_a_local,
            ..Hints::default()
        };
        item
    }

    fn describe(&self, expr: &Expr) -> Subject {
        let shape = self.shape(expr);
        if let Some(source) = self.resolve(expr) {
            let hints = Hints {
                is_unconfirmed: false,
                ..self.graph.locals[source].hints
            };
            return Subject {
                local: None,
                is_guarded: false,
                shape,
                hints,
            };
        }
        let hints = Hints {
            borrows_a_local: self.borrows_a_local(expr),
            is_open_ended: is_open_ended(expr),
            is_small: is_cursor(expr),
 is_named_by_macro: false,
 is_handle: guess::makes_handle(expr),
            is_enumerated: matches!(iterated(expr).map(bare), Some(Expr::MethodCall(call)) if call.method == "enumerate"),
            is_reader: expr.has(|part| matches!(part, Expr::Path(path) if guess::is_reader(&path.to_token_stream()))),
            when_called: matches!(bare(expr), Expr::Closure(closure) if self.may_own_a_local(&closure.body)).then_some(Usage::Consume),
            is_unconfirmed: matches!(shape, Shape::Scalar | Shape::Plain) && !matches!(expr, Expr::Reference(_))
                && expr.has(|part| matches!(part, Expr::MethodCall(_) | Expr::Closure(_) | Expr::Call(_) | Expr::Struct(_))),
        };
        Subject {
            local: None,
            is_guarded: false,
            shape,
            hints,
        }
    }

    fn shape(&self, expr: &Expr) -> Shape {
        let scalar_if = |is_scalar| {
            if is_scalar {
                Shape::Scalar
            } else {
                Shape::Unknown
            }
        };
        let is_scalar = |operand: &Expr| self.shape(operand) == Shape::Scalar;
        match bare(expr) {
            Expr::Lit(literal)
                if matches!(literal.lit, Lit::Str(_) | Lit::ByteStr(_) | Lit::CStr(_)) =>
            {
                Shape::Plain
            }
            Expr::Lit(_) => Shape::Scalar,
            Expr::Reference(_) | Expr::RawAddr(_) => Shape::Plain,
            Expr::Path(_) => self
                .resolve(expr)
                .map_or(Shape::Unknown, |local| self.graph.locals[local].shape),
            Expr::Cast(cast) => Shape::of_type(&cast.ty),
            Expr::Tuple(tuple) => {
                Shape::made_of(tuple.elems.iter().map(|element| self.shape(element)))
            }
            Expr::Unary(unary) if !matches!(unary.op, UnOp::Deref(_)) => {
                scalar_if(is_scalar(&unary.expr))
            }
            Expr::Binary(binary) if is_comparison(&binary.op) || is_lazy(&binary.op) => {
                Shape::Scalar
            }
            Expr::Binary(binary) => scalar_if(is_scalar(&binary.left) && is_scalar(&binary.right)),
            Expr::MethodCall(call) => scalar_if(guess::counts(call)),
            Expr::Closure(closure)
                if closure.capture.is_none() && !self.may_own_a_local(&closure.body) =>
            {
                Shape::Plain
            }
            init if iterated(init).is_some_and(is_counter) => Shape::Counter,
            init if self.wraps_a_borrow(init) => Shape::Plain,
            _ => Shape::Unknown,
        }
    }

    /// Whether the value is built around a borrow of a `let`, as in `Parser::new(&line)`.
    /// It could not be saved, so the only hope is that it need not be.
    fn wraps_a_borrow(&self, expr: &Expr) -> bool {
        let is_borrow = |part: &Expr| match part {
            Expr::Reference(reference) => self.resolve(&reference.expr).is_some_and(|lender| {
                let lender = &self.graph.locals[lender];
                !lender.is_plain() && !lender.hints.is_handle
            }),
            _ => false,
        };
        match expr {
            Expr::Struct(fields) => fields.fields.iter().any(|field| is_borrow(&field.expr)),
            Expr::Call(call) => guess::builds_view(&call.func) && call.args.iter().any(is_borrow),
            _ => false,
        }
    }

    /// Whether the body of a closure passes on a local that might have a destructor.
    fn may_own_a_local(&self, body: &Expr) -> bool {
        let is_owned = |expr: &Expr| {
            self.resolve(expr)
                .is_some_and(|local| !self.graph.locals[local].is_plain())
        };
        let is_tail_owned = |block: &syn::Block| matches!(block.stmts.last(), Some(syn::Stmt::Expr(tail, _)) if is_owned(tail));
        is_owned(body)
            || body.has(|part| match part {
                Expr::Call(call) => {
                    crate::syntax::macros::opened(call).is_none() && call.args.iter().any(is_owned)
                }
                Expr::MethodCall(call) => call.args.iter().any(is_owned),
                Expr::Block(inner) => is_tail_owned(&inner.block),
                _ => false,
            })
    }

    fn borrows_a_local(&self, expr: &Expr) -> bool {
        let local = |place: &Expr| {
            self.resolve(place_root(place))
                .map(|local| &self.graph.locals[local])
        };
        let is_owned = |place: &Expr| local(place).is_some_and(|local| !local.is_plain());
        // What `into_iter` returns usually has a destructor.
        let owns_items = matches!(bare(expr), Expr::MethodCall(_))
            && expr
                .has(|part| matches!(part, Expr::MethodCall(call) if call.method == "into_iter"));
        !owns_items
            && expr.has(|part| match part {
                Expr::Reference(reference) => is_owned(&reference.expr),
                Expr::MethodCall(call) => guess::lends(call) && is_owned(&call.receiver),
                Expr::Path(_) => local(part).is_some_and(|local| local.hints.borrows_a_local),
                _ => false,
            })
    }
}

/// Only numbers and the like can be the items of a range.
fn is_counter(source: &Expr) -> bool {
    match bare(source) {
        Expr::MethodCall(call) => {
            (call.method == "rev" || call.method == "step_by") && is_counter(&call.receiver)
        }
        source => matches!(source, Expr::Range(_)),
    }
}

/// Whether the value seems to be an iterator that borrows its items.
fn is_cursor(expr: &Expr) -> bool {
    match bare(iterated(expr).unwrap_or(expr)) {
        Expr::MethodCall(call) => {
            call.method != "collect" && (guess::lends(call) || is_cursor(&call.receiver))
        }
        source => matches!(source, Expr::Reference(_)),
    }
}

fn is_open_ended(expr: &Expr) -> bool {
    match bare(expr) {
        Expr::MethodCall(call) if guess::is_open_ended(call) => true,
        Expr::MethodCall(call) => guess::unwraps(call) && is_open_ended(&call.receiver),
        Expr::Try(inner) => is_open_ended(&inner.expr),
        // rustc works out what a closure owns last of all. With parameters, it seldom owns anything.
        Expr::Closure(closure) => closure.capture.is_some() || closure.inputs.is_empty(),
        Expr::Async(_) => true,
        Expr::Call(call) => match &*call.func {
            Expr::Path(function) => function.path.segments.iter().any(|name| {
                ["Default", "Ok", "Err"]
                    .iter()
                    .any(|open| name.ident == open)
            }),
            _ => false,
        },
        _ => as_name(expr).is_some_and(|name| name == "None"),
    }
}

/// Whether a pattern may be that of a tuple, a struct or an array.
fn may_split(pat: &Pat) -> bool {
    match without_guard(pat).0 {
        Pat::TupleStruct(fields) => !is_standard_variant(&fields.path),
        pat => matches!(
            pat,
            Pat::Tuple(_) | Pat::Struct(_) | Pat::Slice(_) | Pat::Paren(_)
        ),
    }
}

/// Whether this is one of a set of patterns that together move all there is out of an `Option`.
fn unwraps_option(pat: &Pat, all: &[&Pat]) -> bool {
    let is_some = |pat: &Pat| matches!(pat, Pat::TupleStruct(some) if some.path.is_ident("Some") && some.elems.len() == 1 && as_variable(&some.elems[0]).is_some());
    match without_guard(pat) {
        (_, Some(_)) => false,
        (Pat::Ident(name), _) => name.ident == "None",
        (Pat::Wild(_), _) => all.first().is_some_and(|first| is_some(first)),
        (pat, _) => is_some(pat),
    }
}
