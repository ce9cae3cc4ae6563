//! Finds the local that each name means, and the loop or block that each jump leaves.

use std::collections::{HashMap, HashSet};
use std::rc::Rc;

use proc_macro2::TokenStream;
use syn::spanned::Spanned;
use syn::visit_mut::VisitMut;
use syn::{Block, Expr, ExprBlock, Lifetime, Pat, Stmt, Type, parse_quote};

use super::{Body, Id, Local, LocalId, Node, Part, loop_body, macro_calls, parts, statement_parts};
use crate::names::spelling;
use crate::syntax::{
    Function, Lowering, as_name, as_variable, bindings, is_cfg, label, without_guard, written_type,
};

impl Body {
    pub fn of(function: &Function, lowering: Lowering) -> Self {
        let mut root = Expr::Block(ExprBlock {
            attrs: Vec::new(),
            label: None,
            block: function.body.clone(),
        });
        let defined = TokenStream::new();
        macro_calls::Opener { lowering, defined }.visit_expr_mut(&mut root);
        let root = Rc::new(root);
        let mut resolver = Resolver {
            body: Body {
                root: Rc::clone(&root),
                names: function.names.clone(),
                locals: Vec::new(),
                parameters: 0,
                mentions: HashMap::new(),
                bound: HashMap::new(),
                locals_before: HashMap::new(),
                iterators: HashMap::new(),
                targets: HashMap::new(),
                ambiguous_labels: Vec::new(),
                other_names: HashSet::new(),
            },
            is_fallible: function.is_fallible,
            visible: Vec::new(),
            enclosing: Vec::new(),
        };
        for parameter in &function.parameters {
            let (name, ty) = (&parameter.name, Some(&parameter.ty));
            // One with no name of its own still has to be kept.
            match bindings(&parameter.pattern).is_empty() {
                true => resolver.bind(&parse_quote!(#name), ty, None),
                false => resolver.bind(&parameter.pattern, ty, None),
            }
        }
        resolver.body.parameters = resolver.body.locals.len();
        resolver.expr(&root);
        resolver.body
    }
}

struct Resolver<'a> {
    body: Body,
    is_fallible: bool,
    /// The locals in scope, oldest first.
    visible: Vec<LocalId>,
    /// The expressions that the walk is in, outermost first.
    enclosing: Vec<&'a Expr>,
}

impl<'a> Resolver<'a> {
    /// `ty` is the type of the whole value.
    fn bind(&mut self, pattern: &Pat, ty: Option<&Type>, value: Option<&Expr>) {
        for binding in bindings(pattern) {
            self.visible.push(self.body.locals.len());
            self.body.locals.push(Local {
                name: binding.ident.clone(),
                is_mutable: binding.mutability.is_some(),
                is_by_ref: binding.by_ref.is_some(),
                is_whole: as_variable(pattern).is_some(),
                pattern_type: ty.cloned(),
                value: value.map(Node::id),
                cfgs: Vec::new(),
            });
        }
    }

    /// Notes that the visible locals from `first` on are those that `id` brings into use.
    fn note_bound(&mut self, id: Id, first: usize) {
        self.body.bound.insert(id, self.visible[first..].to_vec());
    }

    /// The bindings from `first` on, such as those of an `if let`, are for the next block.
    fn walk(&mut self, first: usize, parts: impl Iterator<Item = Part<'a>>) {
        for part in parts {
            match part {
                Part::Expr(expr) => self.expr(expr),
                Part::Block(block) => self.block(first, block),
            }
        }
    }

    /// Walks the block that the bindings from `outer` on are for, and ends their scope.
    fn block(&mut self, outer: usize, block: &'a Block) {
        self.note_bound(block.id(), outer);
        for stmt in &block.stmts {
            let first = self.visible.len();
            self.walk(first, statement_parts(stmt));
            if let Stmt::Local(declaration) = stmt {
                let value = declaration.init.as_ref().map(|init| &*init.expr);
                self.bind(&declaration.pat, written_type(&declaration.pat), value);
                self.note_bound(stmt.id(), first);
                for &local in &self.visible[first..] {
                    let cfgs = declaration.attrs.iter().filter(|attr| is_cfg(attr));
                    self.body.locals[local].cfgs.extend(cfgs.cloned());
                }
            }
        }
        self.visible.truncate(outer);
    }

    /// The same, for the body of an arm or of a closure.
    fn branch(&mut self, outer: usize, code: &'a Expr) {
        self.note_bound(code.id(), outer);
        self.expr(code);
        self.visible.truncate(outer);
    }

    fn expr(&mut self, expr: &'a Expr) {
        let outer = self.visible.len();
        let declared = self.body.locals.len();
        self.body.locals_before.insert(expr.id(), declared);
        // The source of a `for` is outside the loop.
        if let Expr::ForLoop(each) = expr {
            self.expr(&each.expr);
        }
        self.enclosing.push(expr);
        match expr {
            Expr::Path(_) => self.mention(expr),
            Expr::Break(jump) => self.jump(expr, jump.label.as_ref()),
            Expr::Continue(jump) => self.jump(expr, jump.label.as_ref()),
            Expr::Let(test) => {
                self.expr(&test.expr);
                self.bind(&test.pat, None, Some(&test.expr));
            }
            Expr::ForLoop(each) => {
                self.bind(&each.pat, None, Some(&each.expr));
                self.block(outer, &each.body);
                if self.may_suspend(&each.body) {
                    let name = self.body.names.fresh("iter", each.expr.span());
                    self.bind(&parse_quote!(mut #name), None, Some(&each.expr));
                    let iterator = self.visible.pop().expect("it has just been bound");
                    self.body.iterators.insert(expr.id(), iterator);
                }
            }
            Expr::Match(choice) => {
                self.expr(&choice.expr);
                for arm in &choice.arms {
                    let (pattern, guard) = without_guard(&arm.pat);
                    self.bind(pattern, None, Some(&choice.expr));
                    if let Some(guard) = guard {
                        self.expr(guard);
                    }
                    self.branch(outer, &arm.body);
                }
            }
            Expr::Closure(closure) => {
                for input in &closure.inputs {
                    self.bind(input, None, None);
                }
                self.branch(outer, &closure.body);
            }
            _ => self.walk(outer, parts(expr)),
        }
        self.enclosing.pop();
    }

    fn mention(&mut self, path: &Expr) {
        let Some(name) = as_name(path).map(spelling) else {
            return;
        };
        let is_meant = |local: &&LocalId| self.body.locals[**local].label() == name;
        match self.visible.iter().rfind(is_meant) {
            Some(&local) => _ = self.body.mentions.insert(path.id(), local),
            None => _ = self.body.other_names.insert(name),
        }
    }

    /// If there is no such target, rustc will say so.
    fn jump(&mut self, jump: &'a Expr, wanted: Option<&Lifetime>) {
        let mut targets = self.enclosing.iter().rev().filter(|target| match wanted {
            Some(wanted) => {
                label(target).map(|name| spelling(&name.ident)) == Some(spelling(&wanted.ident))
            }
            None => loop_body(target).is_some(),
        });
        if let Some(target) = targets.next() {
            self.body.targets.insert(jump.id(), target.id());
        }
        let ambiguous = targets.next().and(wanted).map(|name| name.span());
        self.body.ambiguous_labels.extend(ambiguous);
        self.walk(self.visible.len(), parts(jump));
    }

    fn may_suspend(&self, block: &Block) -> bool {
        Part::Block(block).expressions().any(|expr| match expr {
            Expr::Try(_) => !self.is_fallible,
            _ => matches!(expr, Expr::Yield(_)),
        })
    }
}
