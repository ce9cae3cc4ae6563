//! Puts the arguments of a macro call in the tree, where the other stages can see them.
//!
//! `println!("{a} {}", b)` becomes `println!("{a} {}", b)("{a} {}", b, a)`: a call whose arguments
//! are what the macro evaluates. After those come the words that an unknown macro may quote, or
//! use in any other way.
//!
//! The heapless lowering must also see every binding. So for that one `matches!` becomes a `match`,
//! and a pattern such as `MAX` becomes `MAX::<>`, which is an error unless it names an item.

use proc_macro2::{Ident, TokenStream, TokenTree};
use quote::quote;
use syn::visit_mut::{self, VisitMut};
use syn::{Expr, ExprCall, ExprMacro, Item, Macro, Pat, Stmt, parse_quote_spanned};

use super::print::{AsWritten, Printer};
use crate::names::{find_word, is_punct};
use crate::syntax::macros::{self, Arguments, Kind};
use crate::syntax::{Lowering, has_fragment, is_binding};

/// The macro and the arguments, if `expr` is a call that has been opened.
pub fn opened(expr: &Expr) -> Option<(&Macro, Vec<&Expr>)> {
    let Expr::Call(call) = expr else { return None };
    match &*call.func {
        Expr::Macro(written) => Some((&written.mac, call.args.iter().collect())),
        _ => None,
    }
}

pub fn kind(expr: &Expr) -> Option<Kind> {
    opened(expr).map(|(written, _)| macros::kind(written))
}

/// The arguments of an opened call that stand for words which the macro may quote.
pub fn quoted(expr: &Expr) -> Vec<&Expr> {
    let rest = |(written, mut all): (_, Vec<_>)| all.split_off(read(written)[0].len());
    opened(expr).map_or(Vec::new(), rest)
}

/// Puts these in the place of what the macro evaluates.
pub fn set_arguments(call: &mut Macro, evaluated: Vec<TokenStream>) {
    let mut arguments = Arguments::of(call);
    let (first, captured) = (arguments.first_evaluated(call), arguments.captured(call));
    let mut evaluated = evaluated.into_iter();
    for (argument, value) in arguments.listed[first..].iter_mut().zip(&mut evaluated) {
        argument.value = Expr::Verbatim(value);
    }
    for (name, value) in captured.into_iter().zip(evaluated) {
        if name != value.to_string() && arguments.rest.is_empty() {
            arguments.push_named(name, Expr::Verbatim(value));
        }
    }
    // rustc may read a fragment otherwise than we have, unless it gets that from us.
    let has_fragment = has_fragment(call.tokens.clone()) && macros::kind(call) != Kind::Inert;
    if arguments.differ_from(call) || has_fragment {
        arguments.write_to(call);
    }
}

pub struct Opener {
    pub lowering: Lowering,
    /// The macros that the body has defined so far. A call of one can use any local that they name.
    pub defined: TokenStream,
}

impl VisitMut for Opener {
    fn visit_expr_mut(&mut self, expr: &mut Expr) {
        if let Expr::Macro(written) = expr
            && self.lowering == Lowering::Heapless
            && macros::kind(&written.mac) == Kind::Matches
            && written.attrs.is_empty()
            && let Some(written_out) = macros::matches_as_match(&written.mac)
        {
            *expr = written_out;
        }
        let Expr::Macro(written) = expr else {
            return visit_mut::visit_expr_mut(self, expr);
        };
        let (kind, mut evaluated) = (macros::kind(&written.mac), read(&written.mac).concat());
        if kind == Kind::Unknown
            && find_word(self.defined.clone(), &macros::name(&written.mac)).is_some()
        {
            evaluated.extend(places(self.defined.clone()));
        }
        for argument in &mut evaluated {
            self.visit_expr_mut(argument);
        }
        if self.lowering == Lowering::Heapless && !matches!(kind, Kind::Inert | Kind::Unknown) {
            let printed = evaluated.iter().map(|argument| AsWritten.expr(argument));
            set_arguments(&mut written.mac, printed.collect());
        }
        *expr = Expr::Call(ExprCall {
            attrs: written.attrs.clone(),
            func: Box::new(expr.clone()),
            paren_token: Default::default(),
            args: evaluated.into_iter().collect(),
        });
    }

    fn visit_stmt_mut(&mut self, stmt: &mut Stmt) {
        if let Stmt::Macro(written) = stmt {
            let (attrs, mac) = (written.attrs.clone(), written.mac.clone());
            *stmt = Stmt::Expr(Expr::Macro(ExprMacro { attrs, mac }), written.semi_token);
        }
        visit_mut::visit_stmt_mut(self, stmt);
    }

    fn visit_item_mut(&mut self, item: &mut Item) {
        if let Item::Macro(definition) = item {
            self.defined.extend(quote!(#definition));
        }
    }

    fn visit_pat_mut(&mut self, pattern: &mut Pat) {
        match pattern {
            Pat::Ident(name) if self.lowering == Lowering::Heapless && !is_binding(name) => {
                *pattern = parse_quote_spanned!(name.ident.span()=> #name::<>)
            }
            _ => visit_mut::visit_pat_mut(self, pattern),
        }
    }

    fn visit_expr_repeat_mut(&mut self, array: &mut syn::ExprRepeat) {
        self.visit_expr_mut(&mut array.expr);
    }

    fn visit_attribute_mut(&mut self, _: &mut syn::Attribute) {}
    fn visit_expr_const_mut(&mut self, _: &mut syn::ExprConst) {}
    fn visit_generic_argument_mut(&mut self, _: &mut syn::GenericArgument) {}
    fn visit_type_mut(&mut self, _: &mut syn::Type) {}
}

/// What the macro evaluates, with the names in its format string last, and what it may quote.
fn read(call: &Macro) -> [Vec<Expr>; 2] {
    if macros::name(call) == "generator" {
        return Default::default();
    }
    let arguments = Arguments::of(call);
    let values = arguments.listed.iter().map(|argument| &argument.value);
    let mut opaque: Vec<Expr> = values.cloned().collect();
    let mut evaluated = opaque.split_off(arguments.first_evaluated(call));
    evaluated.extend(arguments.captured(call).iter().filter_map(as_path));
    let rest = &arguments.rest;
    [evaluated, places(quote!(#(#opaque,)* #rest))]
}

/// Each `self.field` in `tokens`, and each word that could be a local, in a string too.
pub fn places(tokens: TokenStream) -> Vec<Expr> {
    let tokens: Vec<TokenTree> = tokens.into_iter().collect();
    let mut found = Vec::new();
    for (index, token) in tokens.iter().enumerate() {
        let is_member = matches!(&tokens[..index], [.., before, last] if is_punct(last, '.') && !is_punct(before, '.'));
        match (token, &tokens[index + 1..]) {
            (TokenTree::Group(group), _) => found.extend(places(group.stream())),
            (TokenTree::Ident(word), [dot, TokenTree::Ident(field), rest @ ..])
                if word == "self"
                    && is_punct(dot, '.')
                    && !matches!(rest, [TokenTree::Group(_), ..]) =>
            {
                found.extend(syn::parse2(quote!(#word.#field)).ok());
            }
            (TokenTree::Ident(word), _) if !is_member => found.extend(as_path(word)),
            _ => {
                let captured = syn::parse2(quote!(#token)).map(|text| macros::captured_by(&text));
                found.extend(captured.unwrap_or_default().iter().filter_map(as_path));
            }
        }
    }
    found
}

/// A keyword is none.
fn as_path(word: &Ident) -> Option<Expr> {
    syn::parse2(quote!(#word)).map(Expr::Path).ok()
}
