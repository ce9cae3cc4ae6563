//! Builds the tree, and finds what each name and each label means.

use std::mem;

use proc_macro2::{Ident, Span, TokenStream};
use quote::{ToTokens, quote};
use syn::spanned::Spanned;
use syn::{Label, Lifetime, Pat};

use super::print::{AsWritten, Printer};
use super::walk::holes;
use super::{
    Arm, Block, Body, Expr, Head, Id, Jump, Kind, Let, LocalId, Macro, Pattern, Role, Stmt,
    StmtKind, Table,
};
use crate::names::{find_word, located, spelling};
use crate::syntax::patterns::{as_variable, bindings, without_guard, without_type, written_type};
use crate::syntax::{Function, cfg, finally, macros};

pub fn lower(function: &Function) -> Body {
    let (locals, names) = (Vec::new(), function.names.clone());
    let mut lowerer = Lowerer {
        function,
        table: Table {
            locals,
            names,
            hiding_names: Vec::new(),
            hiding_labels: Vec::new(),
            ids: 0,
        },
        visible: Vec::new(),
        targets: Vec::new(),
        in_closure: false,
        in_unknown_macro: false,
    };
    let mut stmts = lowerer.parameters();
    let mut block = lowerer.block(function.body.clone());
    let mut table = lowerer.table;
    // A fallible body may end as a function would, in `Ok(())` or `Err(error)`.
    if let Some(StmtKind::Expr(tail, None)) = block.stmts.last_mut().map(|last| &mut last.kind)
        && let Some((syn::Expr::Call(_), [callee, _])) = tail.op()
        && let Some(name) = callee.path().and_then(|path| path.segments.last())
        && function.is_fallible
        && ["Ok", "Err", "Some"].iter().any(|it| name.ident == it)
    {
        *tail = table.op(tail.span, syn::parse_quote!(return _), vec![tail.take()]);
    }
    let written = table.expr(block.span, Kind::Block(TokenStream::new(), block));
    stmts.push(table.statement(written));
    let block = table.block(Span::call_site(), stmts);
    Body { block, table }
}

struct Lowerer<'a> {
    function: &'a Function,
    table: Table,
    /// The names in scope, oldest first.
    visible: Vec<(String, Meaning)>,
    /// The enclosing loops and labelled blocks, and whether each is a loop.
    targets: Vec<(Option<Lifetime>, Id, bool)>,
    in_closure: bool,
    in_unknown_macro: bool,
}

enum Meaning {
    Local(LocalId),
    /// A closure declares it, so it is no local of ours.
    InClosure(Ident),
    Function,
}

impl Lowerer<'_> {
    fn parameters(&mut self) -> Vec<Stmt> {
        let parameters = &self.function.parameters;
        for parameter in parameters {
            let pattern = &parameter.pattern;
            let local = match as_variable(pattern) {
                Some(name) => {
                    let is_mutable = bindings(pattern)[0].mutability.is_some();
                    self.table.declare(name.clone(), is_mutable)
                }
                None => self.table.hidden("whole", pattern.span()),
            };
            let name = match parameter.is_self() {
                true => &parameter.outer,
                false => &self.table.locals[local].name,
            };
            self.visible.push((spelling(name), Meaning::Local(local)));
        }
        let mut stmts = Vec::new();
        for (local, parameter) in parameters.iter().enumerate() {
            stmts.push(self.table.stmt(StmtKind::Parameter(local)));
            if as_variable(&parameter.pattern).is_none() {
                let (pattern, value) = (self.bind(&parameter.pattern), self.table.mention(local));
                stmts.push(self.table.declaration(pattern, None, Some(value)));
            }
        }
        stmts
    }

    fn scoped<T>(&mut self, lower: impl FnOnce(&mut Self) -> T) -> T {
        let outer = self.visible.len();
        let lowered = lower(self);
        self.visible.truncate(outer);
        lowered
    }

    fn bind(&mut self, pattern: &Pat) -> Pattern {
        let mut locals = Vec::new();
        for binding in bindings(pattern) {
            let local = (!self.in_closure).then(|| {
                let local =
                    (self.table).declare(binding.ident.clone(), binding.mutability.is_some());
                self.table.locals[local].is_by_ref = binding.by_ref.is_some();
                local
            });
            let meaning = local.map_or(Meaning::InClosure(binding.ident.clone()), Meaning::Local);
            self.visible.push((spelling(&binding.ident), meaning));
            locals.extend(local);
        }
        self.table.pattern(pattern.clone(), locals)
    }

    fn block(&mut self, block: syn::Block) -> Block {
        let count = block.stmts.len();
        let stmts = self.scoped(|it| {
            for stmt in &block.stmts {
                if let syn::Stmt::Item(syn::Item::Fn(function)) = stmt {
                    it.visible
                        .push((spelling(&function.sig.ident), Meaning::Function));
                }
            }
            let numbered = block.stmts.into_iter().zip(1..);
            numbered
                .map(|(stmt, number)| it.stmt(stmt, number == count))
                .collect()
        });
        self.table.block(block.brace_token.span.join(), stmts)
    }

    fn stmt(&mut self, stmt: syn::Stmt, is_last: bool) -> Stmt {
        let kind = match stmt {
            syn::Stmt::Local(local) => StmtKind::Let(Box::new(self.declaration(local))),
            syn::Stmt::Expr(expr, end) => StmtKind::Expr(self.expr(expr), end),
            syn::Stmt::Macro(syn::StmtMacro {
                attrs,
                mac,
                semi_token,
            }) if !macros::declares_items(&mac) => {
                let call = self.expr(syn::Expr::Macro(syn::ExprMacro { attrs, mac }));
                StmtKind::Expr(call, semi_token.or((!is_last).then(Default::default)))
            }
            item => StmtKind::Item(item.into_token_stream()),
        };
        self.table.stmt(kind)
    }

    fn declaration(&mut self, local: syn::Local) -> Let {
        let (init, otherwise) = match local.init {
            Some(init) => (Some(self.expr(*init.expr)), init.diverge),
            None => (None, None),
        };
        let otherwise = otherwise.map(|(_, otherwise)| self.expr(*otherwise));
        let (pattern, ty) = (
            self.bind(without_type(&local.pat)),
            written_type(&local.pat),
        );
        if let (Some(_), &[only]) = (as_variable(&local.pat), &pattern.locals[..]) {
            self.table.locals[only].written_type = ty.cloned();
        }
        let (attrs, ty) = (local.attrs, ty.cloned());
        let spans = (local.let_token.span, local.semi_token.span);
        Let {
            attrs,
            spans,
            pattern,
            ty,
            init,
            otherwise,
        }
    }

    fn boxed(&mut self, expr: syn::Expr) -> Box<Expr> {
        Box::new(self.expr(expr))
    }

    fn expr(&mut self, mut syntax: syn::Expr) -> Expr {
        let attrs = cfg::attributes(&mut syntax)
            .map(mem::take)
            .unwrap_or_default();
        // An attribute inside the braces is as good as one before them.
        let outer = |attr| syn::Attribute {
            style: syn::AttrStyle::Outer,
            ..attr
        };
        let (id, attrs) = (self.table.id(), attrs.into_iter().map(outer).collect());
        let (span, kind) = self.kind(syntax, id);
        Expr {
            id,
            attrs,
            span,
            kind,
        }
    }

    fn kind(&mut self, syntax: syn::Expr, id: Id) -> (Span, Kind) {
        use syn::Expr as Syntax;
        if let Some((body, cleanup)) = finally::blocks(&syntax) {
            let (body, cleanup) = (self.block(body.clone()), self.block(cleanup.clone()));
            return (body.span, Kind::Try(body, cleanup));
        }
        match syntax {
            Syntax::Path(ref path)
                if let (None, Some(name)) = (&path.qself, path.path.get_ident())
                    && let Some(local) = self.resolve(name) =>
            {
                (name.span(), local)
            }
            Syntax::Macro(call) => match macros::matches_as_match(&call.mac) {
                Some(written_out) => self.kind(written_out, id),
                None => (call.mac.path.span(), self.macro_call(call.mac)),
            },
            Syntax::Closure(mut closure) => {
                let nothing = Syntax::Verbatim(TokenStream::new());
                let written = mem::replace(&mut *closure.body, nothing);
                let body = self.apart(closure.inputs.iter(), written);
                let mut head: Vec<_> = closure.to_token_stream().into_iter().collect();
                // Before a body that is not a block, syn puts braces after a return type.
                head.pop_if(|_| !matches!(closure.output, syn::ReturnType::Default));
                let (head, is_move) = (head.into_iter().collect(), closure.capture.is_some());
                (
                    closure.inputs_begin.span,
                    Kind::Closure(head, is_move, body),
                )
            }
            Syntax::Async(syn::ExprAsync {
                async_token,
                capture,
                block,
                ..
            }) => {
                let (attrs, label) = (Vec::new(), None);
                let body = self.apart(
                    [],
                    Syntax::Block(syn::ExprBlock {
                        attrs,
                        label,
                        block,
                    }),
                );
                let head = quote!(#async_token #capture);
                (
                    async_token.span,
                    Kind::Closure(head, capture.is_some(), body),
                )
            }
            Syntax::Block(it) => {
                let block = self.target(&it.label, id, false, |lowerer| lowerer.block(it.block));
                (block.span, Kind::Block(it.label.into_token_stream(), block))
            }
            Syntax::Unsafe(it) => {
                let keyword = it.unsafe_token.into_token_stream();
                (
                    it.unsafe_token.span,
                    Kind::Block(keyword, self.block(it.block)),
                )
            }
            Syntax::If(it) => {
                let (condition, then) =
                    self.scoped(|lowerer| (lowerer.boxed(*it.cond), lowerer.block(it.then_branch)));
                let otherwise = it.else_branch.map(|(_, otherwise)| self.boxed(*otherwise));
                (it.if_token.span, Kind::If(condition, then, otherwise))
            }
            Syntax::Let(it) => {
                let subject = self.boxed(*it.expr);
                (
                    it.let_token.span,
                    Kind::Test(Box::new(self.bind(&it.pat)), subject),
                )
            }
            Syntax::Match(it) => {
                let subject = self.boxed(*it.expr);
                let arms = it
                    .arms
                    .into_iter()
                    .map(|arm| self.scoped(|it| it.arm(arm)))
                    .collect();
                (
                    it.match_token.span,
                    Kind::Match(subject, it.brace_token.span.join(), arms),
                )
            }
            Syntax::Loop(it) => (
                it.loop_token.span,
                self.repeat(it.label, id, it.body, |_| Head::Forever),
            ),
            Syntax::While(it) => {
                let head = |lowerer: &mut Self| Head::While(lowerer.expr(*it.cond));
                (
                    it.while_token.span,
                    self.repeat(it.label, id, it.body, head),
                )
            }
            Syntax::ForLoop(it) => {
                let source = self.expr(*it.expr);
                let head = |lowerer: &mut Self| Head::For(Box::new(lowerer.bind(&it.pat)), source);
                (it.for_token.span, self.repeat(it.label, id, it.body, head))
            }
            Syntax::Break(it) => (it.break_token.span, self.jump(false, it.label, it.expr)),
            Syntax::Continue(it) => (it.continue_token.span, self.jump(true, it.label, None)),
            Syntax::Return(it) if !self.in_closure && it.expr.as_deref().is_none_or(is_unit) => {
                (it.return_token.span, Kind::Return)
            }
            Syntax::Yield(it) => (
                it.yield_token.span,
                Kind::Yield(it.expr.map(|item| self.boxed(*item))),
            ),
            Syntax::Try(it) if !self.in_closure && !self.function.is_fallible => {
                (it.question_token.span, Kind::Question(self.boxed(*it.expr)))
            }
            mut syntax => {
                let taken = holes(&mut syntax).into_iter();
                let taken = taken.map(|hole| mem::replace(hole, Syntax::PLACEHOLDER));
                let operands: Vec<Expr> = taken.map(|operand| self.expr(operand)).collect();
                let span = operands
                    .first()
                    .map_or_else(|| syntax.span(), |first| first.span);
                (span, Kind::Op(Box::new(syntax), operands))
            }
        }
    }

    fn resolve(&mut self, name: &Ident) -> Option<Kind> {
        let wanted = spelling(name);
        let mut meanings = self.visible.iter().rev().filter(|it| it.0 == wanted);
        let local = match &meanings.next()?.1 {
            &Meaning::Local(local) => local,
            Meaning::InClosure(binding) if meanings.any(|it| matches!(it.1, Meaning::Local(_))) => {
                (self.table.hiding_names).push((binding.clone(), name.clone()));
                return None;
            }
            _ => return None,
        };
        if name != "self" {
            return Some(Kind::Local(local, name.clone()));
        }
        // Only a signature can bind `self`. A macro may quote it, so a `&self` is captured instead.
        let is_shared = matches!(&self.function.parameters[0].ty,
            syn::Type::Reference(it) if it.mutability.is_none());
        let renamed = located(&self.table.locals[local].name, name.span());
        (!is_shared || !self.in_unknown_macro).then_some(Kind::Local(local, renamed))
    }

    /// The body of a closure or an `async` block.
    fn apart<'p>(
        &mut self,
        inputs: impl IntoIterator<Item = &'p Pat>,
        body: syn::Expr,
    ) -> Box<Expr> {
        let outer = (
            mem::replace(&mut self.in_closure, true),
            mem::take(&mut self.targets),
        );
        let body = self.scoped(|it| {
            inputs.into_iter().for_each(|input| drop(it.bind(input)));
            it.boxed(body)
        });
        (self.in_closure, self.targets) = outer;
        body
    }

    fn arm(&mut self, arm: syn::Arm) -> Arm {
        let (pattern, guard) = without_guard(&arm.pat);
        let pattern = self.bind(pattern);
        let guard = guard.map(|guard| self.expr(guard.clone()));
        let (attrs, body) = (arm.attrs, self.expr(*arm.body));
        Arm {
            attrs,
            pattern,
            guard,
            body,
        }
    }

    fn target<T>(
        &mut self,
        label: &Option<Label>,
        id: Id,
        is_loop: bool,
        lower: impl FnOnce(&mut Self) -> T,
    ) -> T {
        (self.targets).push((label.as_ref().map(|it| it.name.clone()), id, is_loop));
        let lowered = self.scoped(lower);
        self.targets.pop();
        lowered
    }

    fn repeat(
        &mut self,
        label: Option<Label>,
        id: Id,
        body: syn::Block,
        head: impl FnOnce(&mut Self) -> Head,
    ) -> Kind {
        let (head, body) = self.target(&label, id, true, |it| (head(it), it.block(body)));
        Kind::Loop(label.map(|it| it.name), Box::new(head), body)
    }

    fn jump(
        &mut self,
        is_continue: bool,
        label: Option<Lifetime>,
        value: Option<Box<syn::Expr>>,
    ) -> Kind {
        let is_meant = |it: &&(Option<Lifetime>, Id, bool)| match label {
            Some(_) => it.0 == label,
            None => it.2,
        };
        let meant: Vec<_> = self.targets.iter().filter(is_meant).collect();
        if let ([.., _, (Some(inner), ..)], Some(label)) = (&meant[..], &label) {
            (self.table.hiding_labels).push((inner.clone(), label.clone()));
        }
        let target = meant.last().map(|it| it.1);
        let value = value.map(|value| self.boxed(*value));
        Kind::Jump(Jump {
            is_continue,
            label,
            target,
            value,
        })
    }

    fn macro_call(&mut self, call: syn::Macro) -> Kind {
        let name = macros::name(&call);
        let is_redefined = self.function.items.iter().any(|item| {
            matches!(item, syn::Item::Macro(it) if it.ident.as_ref().is_some_and(|it| *it == name))
        });
        let kind = if is_redefined {
            macros::Kind::Unknown
        } else {
            macros::kind(&call)
        };
        let outer = self.in_unknown_macro;
        self.in_unknown_macro |= kind == macros::Kind::Unknown;

        let (mut roles, mut operands, mut keys) = (Vec::new(), Vec::new(), Vec::new());
        let mut named = Vec::new();
        match macros::arguments(&call) {
            _ if kind == macros::Kind::Inert => {}
            Some(arguments) => {
                for (key, argument) in arguments {
                    keys.extend(key.as_ref().map(spelling));
                    roles.push(Role::Argument(key));
                    operands.push(self.expr(argument));
                }
            }
            None => drop(macros::map_variables(call.tokens.clone(), &mut |word| {
                named.push((word.clone(), Role::Word(word.clone())));
                TokenStream::new()
            })),
        }
        for name in macros::captured(&call, kind) {
            if !keys.contains(&spelling(&name)) {
                keys.push(spelling(&name));
                named.push((name.clone(), Role::Captured(name)));
            }
        }
        let mut written: Vec<String> = Vec::new();
        let has_self = find_word(call.tokens.clone(), "self").is_some();
        for operand in &operands {
            let text = AsWritten.expr(operand).to_string();
            let is_renamed = has_self && operand.mentions(0);
            written.push(if is_renamed { String::new() } else { text });
        }
        for (name, role) in named {
            if let Some(local) = self.resolve(&name) {
                roles.push(role);
                written.push(name.to_string());
                operands.push(self.table.expr(name.span(), local));
            }
        }
        self.in_unknown_macro = outer;

        let is_named = |label: &Lifetime| find_word(call.tokens.clone(), &label.ident.to_string());
        let targets = self
            .targets
            .iter()
            .filter(|it| it.0.as_ref().and_then(is_named).is_some());
        let targets = targets.map(|it| it.1).collect();
        Kind::Macro(Box::new(Macro {
            call,
            kind,
            operands,
            roles,
            written,
            targets,
        }))
    }
}

fn is_unit(value: &syn::Expr) -> bool {
    matches!(value, syn::Expr::Tuple(unit) if unit.elems.is_empty())
}
