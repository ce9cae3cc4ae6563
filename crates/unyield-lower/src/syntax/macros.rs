//! Lets the later stages see the expressions inside a macro call.
//!
//! To *open* a call is to make it look like a call of a function, with the macro for the function.
//! What a format string captures becomes an argument too. To *close* it is to change it back.
//!
//! ```text
//! println!("{a} {}", b + 1)   ⇄   (println!(…))("{a} {}", b + 1, a)
//! ```
//!
//! If the tokens are not a list of expressions, the arguments are the names that occur in them.

use proc_macro2::{Group, Ident, Spacing, Span, TokenStream, TokenTree};
use quote::{ToTokens, quote};
use syn::parse::{ParseStream, Parser};
use syn::punctuated::Punctuated;
use syn::visit_mut::{self, VisitMut};
use syn::{Block, Expr, ExprCall, ExprMacro, Item, Lit, Macro, Pat, Stmt, Token, parse_quote};

use super::items::declares_items;
use super::query::as_name;
use super::{format, is_punct, take};
use crate::names::{for_each_leaf, spelling};

/// What a macro does with its arguments.
#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    /// Borrows each, once.
    Format,
    /// Borrows each, and does not return.
    Panic,
    /// Borrows each, perhaps not at all.
    Assert,
    /// Moves each, once.
    Values,
    /// Does not evaluate them.
    Inert,
    Unknown,
}

pub fn kind(call: &Macro) -> Kind {
    match name(call).as_str() {
        "format" | "format_args" | "print" | "println" | "eprint" | "eprintln" | "write"
        | "writeln" => Kind::Format,
        "panic" | "unreachable" | "todo" | "unimplemented" => Kind::Panic,
        "assert" | "assert_eq" | "assert_ne" | "debug_assert" | "debug_assert_eq"
        | "debug_assert_ne" => Kind::Assert,
        "vec" | "dbg" | "pin" => Kind::Values,
        "stringify" | "concat" | "cfg" | "env" | "option_env" | "line" | "column" | "file"
        | "module_path" | "include_str" | "include_bytes" | "offset_of" => Kind::Inert,
        _ => Kind::Unknown,
    }
}

pub fn name(call: &Macro) -> String {
    let last = call.path.segments.last();
    last.map(|segment| segment.ident.to_string())
        .unwrap_or_default()
}

/// The macro, if `call` is an opened macro call.
pub fn opened(call: &ExprCall) -> Option<&Macro> {
    match &*call.func {
        Expr::Macro(function) => Some(&function.mac),
        _ => None,
    }
}

pub fn is_unknown(call: &ExprCall) -> bool {
    opened(call).is_some_and(|mac| kind(mac) == Kind::Unknown)
}

pub fn has_format_string(call: &ExprCall) -> bool {
    opened(call)
        .and_then(format_string)
        .is_some_and(|text| text.value().contains('{'))
}

pub fn open(body: &mut Block) {
    Opener.visit_block_mut(body);
}

struct Opener;

impl VisitMut for Opener {
    fn visit_stmt_mut(&mut self, stmt: &mut Stmt) {
        if let Stmt::Macro(call) = stmt
            && !declares_items(&call.mac)
        {
            let (attrs, mac) = (call.attrs.clone(), call.mac.clone());
            *stmt = Stmt::Expr(Expr::Macro(ExprMacro { attrs, mac }), call.semi_token);
        }
        visit_mut::visit_stmt_mut(self, stmt);
    }

    fn visit_expr_mut(&mut self, expr: &mut Expr) {
        let Expr::Macro(call) = expr else {
            return visit_mut::visit_expr_mut(self, expr);
        };
        if let Some(written_out) = matches_as_match(&call.mac) {
            *expr = written_out;
            return self.visit_expr_mut(expr);
        }
        let arguments = Arguments::of(&call.mac);
        let mut args: Punctuated<Expr, Token![,]> = arguments.all().collect();
        args.iter_mut().for_each(|arg| self.visit_expr_mut(arg));
        *expr = Expr::Call(ExprCall {
            attrs: std::mem::take(&mut call.attrs),
            paren_token: syn::token::Paren(*call.mac.delimiter.span()),
            func: Box::new(take(expr)),
            args,
        });
    }

    fn visit_item_mut(&mut self, _: &mut Item) {}
    fn visit_pat_mut(&mut self, pat: &mut Pat) {
        if let Pat::Guard(guarded) = pat {
            self.visit_expr_mut(&mut guarded.guard);
        }
    }
    fn visit_type_mut(&mut self, _: &mut syn::Type) {}
}

/// `matches!` binds names, which only a real pattern lets the later stages see.
fn matches_as_match(call: &Macro) -> Option<Expr> {
    let parser = |input: ParseStream| {
        let subject: Expr = input.parse()?;
        input.parse::<Token![,]>()?;
        let pattern = Pat::parse_multi_with_leading_vert(input)?;
        let guard = input
            .parse::<Option<Token![if]>>()?
            .map(|_| input.parse::<Expr>());
        let guard = guard.transpose()?.into_iter();
        input.parse::<Option<Token![,]>>()?;
        syn::parse2(quote!((match (#subject) { #pattern #(if #guard)* => true, _ => false })))
    };
    (name(call) == "matches").then(|| call.parse_body_with(parser).ok())?
}

/// Closes every macro call in `expr`.
pub fn close_all(expr: &mut Expr) {
    struct Closer;
    impl VisitMut for Closer {
        fn visit_expr_mut(&mut self, expr: &mut Expr) {
            visit_mut::visit_expr_mut(self, expr);
            close(expr);
        }
        fn visit_item_mut(&mut self, _: &mut Item) {}
    }
    Closer.visit_expr_mut(expr);
}

/// Closes `expr` if it is an opened call. Those in its arguments must be closed already.
pub fn close(expr: &mut Expr) {
    if let Expr::Call(call) = expr
        && let Some(mac) = opened(call)
    {
        let mut mac = mac.clone();
        let now: Vec<Expr> = call.args.iter().cloned().collect();
        mac.tokens = Arguments::of(&mac).rewrite(&mac, &now);
        let attrs = std::mem::take(&mut call.attrs);
        // Not an `Expr::Macro`, or a call of its result would pass for an opened call.
        *expr = Expr::Verbatim(ExprMacro { attrs, mac }.into_token_stream());
    }
}

/// The arguments of a call as it was written.
struct Arguments {
    /// Each with the `name =` before it, if it has one. `None` if they cannot be parsed.
    listed: Option<Vec<(Option<Ident>, Expr)>>,
    /// The names in the tokens, if they cannot be parsed.
    mentioned: Vec<Ident>,
    captured: Vec<Ident>,
}

impl Arguments {
    fn of(call: &Macro) -> Self {
        let mut arguments = Self {
            listed: None,
            mentioned: Vec::new(),
            captured: Vec::new(),
        };
        if kind(call) == Kind::Inert {
            return arguments;
        }
        arguments.listed = parse_list(call);
        if arguments.listed.is_none() {
            for_each_leaf(call.tokens.clone(), &mut |token| match token {
                TokenTree::Ident(word)
                    if is_variable(word) && !arguments.mentioned.contains(word) =>
                {
                    arguments.mentioned.push(word.clone());
                }
                _ => {}
            });
        }
        if let Some(text) = format_string(call) {
            let listed = arguments.listed.iter().flatten();
            let named: Vec<String> = listed
                .filter_map(|(name, _)| name.as_ref().map(spelling))
                .collect();
            let captured = format::captures(&text.value()).into_iter();
            let captured = captured.filter(|name| !named.contains(name));
            arguments.captured = captured
                .map(|name| identifier(&name, text.span()))
                .collect();
        }
        arguments
    }

    fn all(&self) -> impl Iterator<Item = Expr> {
        let listed = self.listed.iter().flatten().map(|(_, value)| value.clone());
        let names = self.mentioned.iter().chain(&self.captured);
        listed.chain(names.map(|name| parse_quote!(#name)))
    }

    /// The tokens of `call`, now that its arguments have become `now`.
    fn rewrite(&self, call: &Macro, now: &[Expr]) -> TokenStream {
        let text = |expr: &Expr| expr.to_token_stream().to_string();
        if self
            .all()
            .zip(now)
            .all(|(before, now)| text(&before) == text(now))
        {
            return call.tokens.clone();
        }
        let (now, now_captured) = now.split_at(now.len() - self.captured.len());
        let captured = (self.captured.iter().zip(now_captured))
            .filter(|(name, now)| as_name(now) != Some(name))
            .map(|(name, now)| quote!(, #name = #now));

        let mut tokens = match (&self.listed, now) {
            (None, _) => substitute(call.tokens.clone(), &self.mentioned, now),
            (_, [Expr::Repeat(repeat)]) if is_repetition(call) => {
                let (value, count) = (&repeat.expr, &repeat.len);
                quote!(#value; #count)
            }
            // The message quotes the condition, and must not show what has been done to it.
            (Some(_), [condition])
                if name(call).ends_with("assert") && kind(call) == Kind::Assert =>
            {
                let message = format!("assertion failed: {}", call.tokens);
                let message = message
                    .trim_end_matches(',')
                    .replace('{', "{{")
                    .replace('}', "}}");
                quote!(#condition, #message)
            }
            (Some(listed), _) => {
                let names = listed
                    .iter()
                    .map(|(name, _)| name.as_ref().map(|name| quote!(#name =)));
                quote!(#(#names #now),*)
            }
        };
        tokens.extend(captured);
        tokens
    }
}

fn is_repetition(call: &Macro) -> bool {
    name(call) == "vec"
        && call
            .tokens
            .clone()
            .into_iter()
            .any(|token| is_punct(&token, ';'))
}

fn parse_list(call: &Macro) -> Option<Vec<(Option<Ident>, Expr)>> {
    let tokens = &call.tokens;
    if is_repetition(call) {
        return Some(vec![(None, syn::parse2(quote!([#tokens])).ok()?)]);
    }
    let list = Punctuated::<Expr, Token![,]>::parse_terminated.parse2(tokens.clone());
    let takes_names = kind(call) != Kind::Unknown || format_string(call).is_some();
    let split = |argument| match argument {
        Expr::Assign(named) if takes_names && as_name(&named.left).is_some() => {
            (as_name(&named.left).cloned(), *named.right)
        }
        value => (None, value),
    };
    Some(list.ok()?.into_iter().map(split).collect())
}

/// The first argument that is a string, after those that the macro is known to take first.
fn format_string(call: &Macro) -> Option<syn::LitStr> {
    let name = name(call);
    let leading = match kind(call) {
        Kind::Values | Kind::Inert => return None,
        Kind::Assert if name.ends_with("assert") => 1,
        Kind::Assert => 2,
        _ => 0,
    };
    let tokens: Vec<TokenTree> = call.tokens.clone().into_iter().collect();
    let mut arguments = tokens.split(|token| is_punct(token, ',')).skip(leading);
    arguments.find_map(|argument| match argument {
        [only] => match syn::parse2(only.clone().into()) {
            Ok(Lit::Str(text)) => Some(text),
            _ => None,
        },
        _ => None,
    })
}

fn is_variable(word: &Ident) -> bool {
    word == "self" || syn::parse2::<Ident>(word.to_token_stream()).is_ok()
}

fn identifier(name: &str, span: Span) -> Ident {
    let plain = Ident::new(name, span);
    if is_variable(&plain) {
        plain
    } else {
        Ident::new_raw(name, span)
    }
}

/// Replaces each of `names`, except where it is a field, a method or part of a path.
fn substitute(tokens: TokenStream, names: &[Ident], values: &[Expr]) -> TokenStream {
    let tokens: Vec<TokenTree> = tokens.into_iter().collect();
    let joint = |token: &TokenTree, c| match token {
        TokenTree::Punct(punct) => punct.as_char() == c && punct.spacing() == Spacing::Joint,
        _ => false,
    };
    let replace = |(index, token): (usize, &TokenTree)| {
        let is_member = match &tokens[..index] {
            [.., before, last] if is_punct(last, '.') => !joint(before, '.'),
            [.., before, last] => joint(before, ':') && is_punct(last, ':'),
            _ => false,
        };
        let starts_path = tokens.get(index + 1).is_some_and(|next| joint(next, ':'));
        match token {
            TokenTree::Group(group) => {
                let mut rewritten =
                    Group::new(group.delimiter(), substitute(group.stream(), names, values));
                rewritten.set_span(group.span());
                rewritten.into_token_stream()
            }
            TokenTree::Ident(word) if !is_member && !starts_path => {
                match names.iter().zip(values).find(|(name, _)| *name == word) {
                    Some((_, value)) if as_name(value).is_none() => quote!((#value)),
                    Some((_, value)) if as_name(value) != Some(word) => quote!(#value),
                    _ => quote!(#word),
                }
            }
            _ => quote!(#token),
        }
    };
    tokens.iter().enumerate().map(replace).collect()
}
