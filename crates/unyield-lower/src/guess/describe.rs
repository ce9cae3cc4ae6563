//! What can be told about the type of each local from the way that it is declared.

use proc_macro2::TokenStream;
use quote::ToTokens;
use syn::{Lit, Pat, Type, UnOp};

use super::methods::{COUNTS, LENDS, OPEN_ENDED, OPENS, UNWRAPS};
use super::{Guess, Proof, Shape, is, is_constructor, lenders, says};
use crate::ir::print::{AsWritten, Printer};
use crate::ir::{
    Block, Body, Expr, Head, Kind, Let, LocalId, Operator, Pattern, StmtKind, operator,
};
use crate::syntax::patterns::as_variable;
use crate::syntax::{Parameter, macros};

const READERS: &str = "Read BufRead BufReader Cursor File Stdin StdinLock stdin";
const COLLECTIONS: &str = "Vec VecDeque LinkedList BinaryHeap HashMap HashSet BTreeMap BTreeSet";

#[derive(Clone)]
pub struct Description {
    pub shape: Guess<Shape>,
    pub borrows_a_local: bool,
    /// It seems to be an array or a standard collection.
    is_collection: bool,
    /// It is a mutable view of such a local, as a map's entry is, so it could never be saved.
    pub is_view: bool,
    /// Later code decides the type, so nothing can depend on it yet.
    pub is_open_ended: bool,
    pub is_reader: bool,
    /// A value built from a borrow of it may well clone it.
    is_handle: bool,
    /// It is a cursor, which is cheap to carry.
    pub is_small: bool,
    /// It is the hidden iterator of a `for` loop.
    pub is_iterated: bool,
    is_enumerated: bool,
    pub is_fn_once: bool,
    pub may_be_called_once: bool,
    /// Another local may hold a borrow of it.
    pub is_lent: bool,
    /// Its type may involve a closure or the like, and so differ between two copies of the body.
    pub is_unique: bool,
    /// The locals that its value was computed from.
    pub sources: Vec<LocalId>,
}

impl Description {
    pub const UNKNOWN: Self = Self {
        shape: Guess::new(Shape::Unknown, Proof::Evident),
        borrows_a_local: false,
        is_collection: false,
        is_view: false,
        is_open_ended: false,
        is_reader: false,
        is_handle: false,
        is_small: false,
        is_iterated: false,
        is_enumerated: false,
        is_fn_once: false,
        may_be_called_once: false,
        is_lent: false,
        is_unique: false,
        sources: Vec::new(),
    };

    /// Whether it is small and has no destructor.
    pub fn is_plain(&self) -> bool {
        self.shape.claim != Shape::Unknown
    }

    /// `bounds` are the type, and what is known of it.
    fn typed(mut self, ty: &Type, bounds: &TokenStream) -> Self {
        let shape = Shape::of_type(ty);
        let is_evident = shape == Shape::Unknown || matches!(ty, Type::Reference(_));
        self.shape = Guess::new(
            shape,
            if is_evident {
                Proof::Evident
            } else {
                Proof::NamedType
            },
        );
        self.is_open_ended &= matches!(ty, Type::Infer(_));
        self.is_collection = match ty {
            Type::Path(it) => it.path.segments.last().is_some_and(names_collection),
            _ => matches!(ty, Type::Array(_)),
        };
        self.is_reader = says(bounds, READERS);
        self.is_fn_once = says(bounds, "FnOnce") && !says(bounds, "FnMut Fn fn");
        self.may_be_called_once = false;
        self
    }
}

pub fn describe(body: &Body, parameters: &[Parameter]) -> Vec<Description> {
    let (known, related) = (vec![None; body.table.locals.len()], Vec::new());
    let mut describer = Describer {
        body,
        known,
        related,
    };
    for (local, parameter) in parameters.iter().enumerate() {
        let handle = Description {
            is_handle: true,
            ..Description::UNKNOWN
        };
        describer.known[local] = Some(handle.typed(&parameter.ty, &parameter.description));
    }
    describer.block(&body.block);
    let known = describer.known.into_iter();
    let mut all: Vec<Description> = known.map(|it| it.unwrap_or(Description::UNKNOWN)).collect();

    // A unique type can spread to any local that shares an expression with it.
    let has_written_type = |local: LocalId| match &body.table.locals[local].written_type {
        Some(ty) => !says(ty, "_") && !says(ty, "impl"),
        None => local < parameters.len(),
    };
    let mut is_spreading = true;
    while std::mem::take(&mut is_spreading) {
        for (is_unique, locals) in &describer.related {
            if *is_unique || locals.iter().any(|&local| all[local].is_unique) {
                for &local in locals {
                    let is_fixed = matches!(all[local].shape.claim, Shape::Scalar | Shape::Counter);
                    if !all[local].is_unique && !is_fixed && !has_written_type(local) {
                        (all[local].is_unique, is_spreading) = (true, true);
                    }
                }
            }
        }
    }
    all
}

struct Describer<'a> {
    body: &'a Body,
    known: Vec<Option<Description>>,
    /// For each expression: whether it holds something unique, and the locals that it names or binds.
    related: Vec<(bool, Vec<LocalId>)>,
}

impl Describer<'_> {
    fn block(&mut self, block: &Block) {
        for stmt in &block.stmts {
            match &stmt.kind {
                StmtKind::Let(declaration) => self.declaration(declaration),
                StmtKind::Expr(expr, _) => self.statement(expr),
                StmtKind::Parameter(_) | StmtKind::Item(_) => {}
            }
        }
    }

    /// Types do not flow between the branches of a statement that yields, as it has no value.
    fn statement(&mut self, expr: &Expr) {
        match &expr.kind {
            Kind::Yield(_) => self.relate(expr, &[]),
            _ if expr.holds_yield() => {}
            _ => self.relate(expr, &[]),
        }
        if let Kind::If(condition, ..) = &expr.kind {
            self.relate(condition, &[]);
        }
        self.expr(expr);
    }

    fn relate(&mut self, expr: &Expr, bound: &[LocalId]) {
        let locals = [&expr.locals(), bound].concat();
        self.related.push((expr.has(&Expr::is_unique), locals));
    }

    fn declaration(
        &mut self,
        Let {
            pattern,
            ty,
            init,
            otherwise,
            ..
        }: &Let,
    ) {
        let mut whole = match init {
            Some(init) if as_variable(&pattern.syntax).is_some() => self.value(init),
            Some(init) => self.subject(init),
            None => Description::UNKNOWN,
        };
        if let Some(ty) = ty {
            whole = whole.typed(ty, &ty.to_token_stream());
        }
        init.iter()
            .chain(otherwise)
            .for_each(|expr| self.expr(expr));
        self.bind(pattern, &whole, init.as_ref());
    }

    fn expr(&mut self, expr: &Expr) {
        match &expr.kind {
            Kind::Test(pattern, subject) => {
                self.bind(pattern, &self.subject(subject), Some(subject));
                self.expr(subject);
            }
            Kind::Match(subject, _, arms) => {
                let whole = self.subject(subject);
                self.expr(subject);
                for arm in arms {
                    self.bind(&arm.pattern, &whole, Some(subject));
                    arm.guard
                        .iter()
                        .chain([&arm.body])
                        .for_each(|it| self.statement(it));
                }
            }
            Kind::If(condition, then, otherwise) => {
                self.expr(condition);
                self.block(then);
                otherwise.iter().for_each(|it| self.statement(it));
            }
            Kind::Loop(_, head, body) => {
                match &**head {
                    Head::Forever => {}
                    Head::While(condition) => self.statement(condition),
                    Head::For(pattern, source) => self.items(pattern, source),
                }
                self.block(body);
            }
            Kind::Block(..) | Kind::Try(..) => expr.blocks().iter().for_each(|it| self.block(it)),
            _ => expr.children().iter().for_each(|child| self.expr(child)),
        }
    }

    fn items(&mut self, pattern: &Pattern, source: &Expr) {
        let iterator = source.borrowed().and_then(|(hidden, _)| self.local(hidden));
        let counter = iterator.map_or(counter(source), |it| Some(it.shape));
        let is_numbered = iterator.is_some_and(|it| it.is_enumerated);
        let item = Description {
            shape: match counter.filter(|it| it.claim == Shape::Counter) {
                Some(counter) => Guess::new(Shape::Scalar, counter.proof),
                None => Description::UNKNOWN.shape,
            },
            borrows_a_local: self.borrows_a_local(source),
            ..Description::UNKNOWN
        };
        self.expr(source);
        self.bind(pattern, &item, Some(source));
        if is_numbered
            && let Pat::Tuple(pair) = &pattern.syntax
            && pair.elems.first().and_then(as_variable).is_some()
            && let Some(Some(index)) = pattern.locals.first().map(|&it| &mut self.known[it])
        {
            index.shape = Guess::new(Shape::Scalar, Proof::NoDestructor);
        }
    }

    fn bind(&mut self, pattern: &Pattern, whole: &Description, value: Option<&Expr>) {
        // No part of a plain value has a destructor, and nor has a copy from behind a reference.
        let shape = match (whole.shape.claim, &pattern.syntax) {
            (_, syntax) if as_variable(syntax).is_some() => whole.shape,
            (Shape::Unknown, Pat::Reference(_)) => Guess::new(Shape::Plain, Proof::Evident),
            (Shape::Unknown, _) => whole.shape,
            _ => Guess::new(Shape::Plain, whole.shape.proof),
        };
        let mut sources = value.map(Expr::locals).unwrap_or_default();
        for index in 0..sources.len() {
            let earlier = self.known[sources[index]].iter().flat_map(|it| &it.sources);
            sources.extend(earlier.take(4).copied().collect::<Vec<_>>());
        }
        for &local in &pattern.locals {
            let shape = match self.body.table.locals[local].is_by_ref {
                true => Guess::new(Shape::Plain, Proof::Evident),
                false => shape,
            };
            let sources = sources.clone();
            self.known[local] = Some(Description {
                shape,
                sources,
                is_lent: false,
                is_collection: whole.is_collection && as_variable(&pattern.syntax).is_some(),
                ..whole.clone()
            });
        }
        if let Some(value) = value {
            self.relate(value, &pattern.locals);
            for lender in lenders(value) {
                self.known[lender]
                    .iter_mut()
                    .for_each(|it| it.is_lent = true);
            }
        }
    }

    fn local(&self, expr: &Expr) -> Option<&Description> {
        self.known[expr.local()?].as_ref()
    }

    /// What a pattern is matched against. Its parts are not worth a guess that needs a proof.
    fn subject(&self, expr: &Expr) -> Description {
        let mut subject = self.value(expr);
        if subject.shape.proof == Proof::NoDestructor && expr.local().is_none() {
            subject.shape = Description::UNKNOWN.shape;
        }
        subject
    }

    fn value(&self, expr: &Expr) -> Description {
        if let Some(source) = self.local(expr) {
            return source.clone();
        }
        let (shape, tokens) = (self.shape(expr), AsWritten.expr(expr));
        let hides_a_type = |part: &Expr| match (&part.kind, part.op()) {
            (_, Some((syntax, _))) => {
                matches!(
                    syntax,
                    syn::Expr::MethodCall(_) | syn::Expr::Call(_) | syn::Expr::Struct(_)
                )
            }
            (Kind::Closure(..), _) => true,
            _ => self
                .local(part)
                .is_some_and(|it| it.shape.proof == Proof::NoDestructor),
        };
        let is_evident = shape == Shape::Unknown
            || expr.borrowed().is_some()
            || matches!(expr.kind, Kind::Promoted(_))
            || !expr.has(&hides_a_type);
        let proof = match is_evident {
            true => Proof::Evident,
            false => Proof::NoDestructor,
        };
        let counter = iterated(expr).and_then(counter);
        let iterated = iterated(expr).and_then(Expr::method);
        Description {
            shape: counter.unwrap_or(Guess::new(shape, proof)),
            borrows_a_local: self.borrows_a_local(expr),
            is_collection: is_collection(expr),
            is_view: is(expr, OPENS)
                && (expr.method().and_then(|it| self.local(it.1)))
                    .is_some_and(|it| it.is_collection),
            is_open_ended: is_open_ended(expr),
            is_small: is_cursor(expr),
            is_handle: says(&tokens, "Rc Arc channel clone default"),
            is_iterated: matches!(expr.kind, Kind::Iterate(_)),
            is_enumerated: iterated.is_some_and(|(call, _)| call.method == "enumerate"),
            is_reader: says(&tokens, READERS),
            may_be_called_once: matches!(&expr.bare().kind, Kind::Closure(_, _, it) if self.may_own_a_local(it)),
            ..Description::UNKNOWN
        }
    }

    fn shape(&self, expr: &Expr) -> Shape {
        let is_scalar = |operand: &Expr| self.shape(operand) == Shape::Scalar;
        let scalar_if = |is_scalar| {
            if is_scalar {
                Shape::Scalar
            } else {
                Shape::Unknown
            }
        };
        let (syntax, operands) = match &expr.bare().kind {
            Kind::Op(syntax, operands) => (&**syntax, operands),
            Kind::Closure(head, false, body)
                if !says(head, "async") && !self.may_own_a_local(body) =>
            {
                return Shape::Plain;
            }
            Kind::Promoted(_) => return Shape::Plain,
            _ => return self.local(expr).map_or(Shape::Unknown, |it| it.shape.claim),
        };
        match syntax {
            syn::Expr::Lit(it)
                if matches!(it.lit, Lit::Str(_) | Lit::ByteStr(_) | Lit::CStr(_)) =>
            {
                Shape::Plain
            }
            syn::Expr::Lit(_) => Shape::Scalar,
            syn::Expr::Reference(_) | syn::Expr::RawAddr(_) => Shape::Plain,
            syn::Expr::Cast(cast) => Shape::of_type(&cast.ty),
            syn::Expr::Tuple(_) => Shape::made_of(operands.iter().map(|it| self.shape(it))),
            syn::Expr::Unary(it) if !matches!(it.op, UnOp::Deref(_)) => {
                scalar_if(is_scalar(&operands[0]))
            }
            syn::Expr::Binary(_) if operator(syntax) != Operator::Arithmetic => Shape::Scalar,
            syn::Expr::Binary(_) => scalar_if(operands.iter().all(is_scalar)),
            syn::Expr::MethodCall(_) => scalar_if(is(expr, COUNTS)),
            _ if self.wraps_a_borrow(syntax, operands) => Shape::Plain,
            _ => Shape::Unknown,
        }
    }

    /// Whether the value is built around a borrow of a `let`, as in `Parser::new(&line)`.
    /// It could not be saved, so the only hope is that it need not be.
    fn wraps_a_borrow(&self, syntax: &syn::Expr, operands: &[Expr]) -> bool {
        let is_view = |path: &syn::Path| match &path.segments.iter().collect::<Vec<_>>()[..] {
            [.., owner, name] => name.ident == "new" && !says(owner, "Command Regex"),
            _ => false,
        };
        let keeps_operands = match syntax {
            syn::Expr::Call(_) => {
                is_constructor(&operands[0]) || operands[0].path().is_some_and(is_view)
            }
            _ => matches!(syntax, syn::Expr::Struct(_)),
        };
        let mut lenders = operands
            .iter()
            .filter_map(|it| self.local(it.borrowed()?.0));
        keeps_operands && lenders.any(|lender| !lender.is_plain() && !lender.is_handle)
    }

    fn is_owned(&self, expr: &Expr) -> bool {
        self.local(expr).is_some_and(|local| !local.is_plain())
    }

    /// Whether the body of a closure passes on a local that might have a destructor.
    fn may_own_a_local(&self, body: &Expr) -> bool {
        self.is_owned(body)
            || body.has(&|part| match (&part.kind, part.op()) {
                (_, Some((syn::Expr::Call(_) | syn::Expr::MethodCall(_), operands))) => {
                    operands[1..].iter().any(|argument| self.is_owned(argument))
                }
                (Kind::Block(_, block), _) => (block.stmts.last()).is_some_and(
                    |last| matches!(&last.kind, StmtKind::Expr(tail, _) if self.is_owned(tail)),
                ),
                _ => false,
            })
    }

    fn borrows_a_local(&self, expr: &Expr) -> bool {
        // What `into_iter` returns usually has a destructor.
        let owns_items = expr.method().is_some()
            && expr.has(&|part| {
                part.method()
                    .is_some_and(|(call, _)| call.method == "into_iter")
            });
        let borrows = |part: &Expr| match (part.borrowed(), part.method()) {
            (Some((place, _)), _) => self.is_owned(place.place_root()),
            (_, Some((_, place))) => is(part, LENDS) && self.is_owned(place.place_root()),
            _ => self.local(part).is_some_and(|local| local.borrows_a_local),
        };
        !owns_items && expr.has(&borrows)
    }
}

fn iterated(expr: &Expr) -> Option<&Expr> {
    match &expr.kind {
        Kind::Iterate(source) => Some(source),
        _ => None,
    }
}

/// Only numbers and the like can be the items of a range. A method of one may be the user's.
fn counter(source: &Expr) -> Option<Guess<Shape>> {
    match source.method() {
        Some((call, range)) if says(&call.method, "rev step_by") => {
            counter(range).map(|_| Guess::new(Shape::Counter, Proof::NoDestructor))
        }
        _ => matches!(source.op(), Some((syn::Expr::Range(_), _)))
            .then_some(Guess::new(Shape::Counter, Proof::Evident)),
    }
}

fn names_collection(segment: &syn::PathSegment) -> bool {
    says(&segment.ident, COLLECTIONS)
}

fn is_collection(expr: &Expr) -> bool {
    match (&expr.bare().kind, expr.op()) {
        (Kind::Macro(it), _) => macros::name(&it.call) == "vec",
        (_, Some((syn::Expr::Call(_), operands))) => (operands[0].path())
            .is_some_and(|it| it.segments.iter().nth_back(1).is_some_and(names_collection)),
        (_, op) => matches!(op, Some((syn::Expr::Array(_) | syn::Expr::Repeat(_), _))),
    }
}

/// Whether the value seems to be an iterator that borrows its items.
fn is_cursor(expr: &Expr) -> bool {
    let source = iterated(expr).unwrap_or(expr);
    match source.method() {
        Some((call, receiver)) => {
            call.method != "collect" && (is(source, LENDS) || is_cursor(receiver))
        }
        None => source.borrowed().is_some(),
    }
}

fn is_open_ended(expr: &Expr) -> bool {
    match (&expr.bare().kind, expr.op()) {
        (Kind::Question(inner), _) => is_open_ended(inner),
        (_, Some((syn::Expr::Try(_), [inner]))) => is_open_ended(inner),
        // rustc works out what a closure owns last of all. With parameters, it seldom owns anything.
        (Kind::Closure(head, is_move, _), _) => {
            *is_move || says(head, "async") || head.to_string().replace(' ', "").starts_with("||")
        }
        (_, Some((syn::Expr::MethodCall(call), operands))) => {
            call.turbofish.is_none() && is(expr, OPEN_ENDED)
                || is(expr, UNWRAPS) && is_open_ended(&operands[0])
        }
        (_, Some((syn::Expr::Call(_), operands))) => (operands[0].path()).is_some_and(|path| {
            path.segments
                .iter()
                .any(|it| says(&it.ident, "Default Ok Err"))
        }),
        _ => expr.path().is_some_and(|path| path.is_ident("None")),
    }
}
