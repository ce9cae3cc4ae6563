//! `let`, patterns and parameters: where new locals come from.

use std::mem;

use proc_macro2::Ident;
use quote::ToTokens;
use syn::{Expr, Pat, Type};

use super::builder::Builder;
use super::describe::is_counter;
use super::{Condition, Event, Hints, Key, Local, LocalId, NodeId, PatternSite, Usage};
use crate::guess::{self, Shape};
use crate::names::spelling;
use crate::syntax::Parameter;
use crate::syntax::patterns::{
    as_variable, bindings, is_standard_variant, picks_fields, skips_fields, without_guard,
    without_type, written_type,
};
use crate::syntax::query::field_root;

/// The value that a pattern is matched against.
pub struct Subject {
    /// The local, if the value is a whole one that the pattern could take apart.
    pub local: Option<LocalId>,
    /// Whether a guard runs between the test and the move.
    pub is_guarded: bool,
    pub(super) shape: Shape,
    pub(super) hints: Hints,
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
            let is_mutable = match &parameter.pattern {
                Pat::Ident(name) => name.mutability.is_some() || name.by_ref.is_some(),
                _ => true,
            };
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
            mentions: Vec::new(),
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
        self.pick_fields(pattern, &subject);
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
            && let Pat::Tuple(pair) = pattern
            && pair.elems.first().and_then(as_variable).is_some()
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
            picks_from: None,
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
        // What `..` leaves behind must stay in the local, so such a pattern does not take it.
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

    /// The same, for a pattern with `..`, once nothing more can fail.
    pub fn pick_fields(&mut self, pattern: &Pat, subject: &Subject) {
        let Some(local) = subject.local.filter(|_| picks_fields(pattern)) else {
            return;
        };
        let bound = self.graph.sites.patterns[&Key::of(pattern)].locals.clone();
        // The fields are picked through a `&mut`, which would end any other borrow of the local.
        let is_lent = self.visible.iter().any(|&(_, other)| {
            (local + 1..bound.start).contains(&other)
                && self.graph.locals[other].hints.borrows_a_local
        });
        let is_wanted_by_guard = (self.graph.locals[bound].iter()).any(|it| !it.uses.is_empty());
        if !is_lent && !is_wanted_by_guard && self.closures.is_empty() {
            let mention = self.use_local(local, Usage::BorrowPart);
            let site = self.graph.sites.patterns.entry(Key::of(pattern));
            site.and_modify(|site| site.picks_from = Some(mention));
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
    let is_some = |pat: &Pat| match pat {
        Pat::TupleStruct(some) if some.path.is_ident("Some") => {
            some.elems.len() == 1 && as_variable(&some.elems[0]).is_some()
        }
        _ => false,
    };
    match without_guard(pat) {
        (_, Some(_)) => false,
        (Pat::Ident(name), _) => name.ident == "None",
        (Pat::Wild(_), _) => all.first().is_some_and(|first| is_some(first)),
        (pat, _) => is_some(pat),
    }
}
