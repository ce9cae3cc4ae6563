//! The arguments of a macro call, as far as they are expressions.

use proc_macro2::{Ident, TokenStream, TokenTree};
use quote::{ToTokens, quote};
use syn::parse::discouraged::Speculative;
use syn::parse::{ParseStream, Parser};
use syn::{Expr, ExprLit, Lit, Macro, Token};

use crate::syntax::captures;
use crate::syntax::groups::bracket_operators;

/// What a macro does with its arguments, to go by its name.
#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    /// One of `std`'s that only read them.
    Reads,
    /// One of `std`'s that may change or move them.
    Evaluates,
    /// It does not run them here.
    Inert,
    Unknown,
}

pub fn kind(call: &Macro) -> Kind {
    match name(call).as_str() {
        "format" | "format_args" | "print" | "println" | "eprint" | "eprintln" | "panic"
        | "unreachable" | "todo" | "unimplemented" | "assert" | "assert_eq" | "assert_ne"
        | "debug_assert" | "debug_assert_eq" | "debug_assert_ne" | "matches" => Kind::Reads,
        "write" | "writeln" | "vec" | "dbg" | "pin" => Kind::Evaluates,
        "stringify" | "cfg" | "offset_of" | "generator" => Kind::Inert,
        _ => Kind::Unknown,
    }
}

fn name(call: &Macro) -> String {
    let last = call.path.segments.last();
    last.map(|it| it.ident.to_string()).unwrap_or_default()
}

/// The locals that the call's format strings capture.
pub fn captured(call: &Macro) -> Vec<Ident> {
    let mut names = Vec::new();
    for token in call.tokens.clone() {
        if let TokenTree::Literal(text) = token {
            let captured = captures(&text.to_string());
            names.extend(captured.iter().map(|name| Ident::new(name, text.span())));
        }
    }
    names
}

fn is_format(argument: &Expr) -> bool {
    matches!(argument, Expr::Lit(ExprLit { lit: Lit::Str(text), .. }) if text.value().contains('{'))
}

pub struct Arguments {
    /// The leading expressions, each with the `,` or `;` after it.
    listed: Vec<(Expr, Option<TokenTree>)>,
    /// How many of those the macro may do more with than evaluate.
    unknown: usize,
    /// Everything from the first argument that is not an expression.
    rest: TokenStream,
}

impl Arguments {
    /// Lets `change` edit the arguments. If it does not, the call keeps its very tokens.
    pub fn edit(call: &mut Macro, change: impl FnOnce(&mut Self)) {
        let mut arguments = Self::of(call);
        let before = arguments.tokens().to_string();
        change(&mut arguments);
        if arguments.tokens().to_string() == before {
            return;
        }
        call.tokens = match &arguments.listed[..] {
            // The message quotes the condition, and must not show what has been done to it.
            [(condition, _)] if matches!(name(call).as_str(), "assert" | "debug_assert") => {
                let written = call.tokens.to_string();
                let written = written.trim_end_matches(',');
                let message = format!("assertion failed: {written}");
                let message = message.replace('{', "{{").replace('}', "}}");
                quote!(#condition, #message)
            }
            _ => arguments.tokens(),
        };
    }

    /// All but the [values](Self::values).
    pub fn opaque(&self) -> TokenStream {
        let (unknown, rest) = (
            self.listed[..self.unknown].iter().map(|it| &it.0),
            &self.rest,
        );
        quote!(#(#unknown,)* #rest)
    }

    /// The arguments that are only evaluated. In `name = value`, the name is the macro's business.
    pub fn values(&mut self) -> impl Iterator<Item = &mut Expr> {
        self.listed
            .iter_mut()
            .skip(self.unknown)
            .map(|(argument, _)| {
                let is_named =
                    matches!(argument, Expr::Assign(it) if matches!(*it.left, Expr::Path(_)));
                match (is_named, argument) {
                    (true, Expr::Assign(named)) => &mut *named.right,
                    (_, argument) => argument,
                }
            })
    }

    fn of(call: &Macro) -> Self {
        // The second argument of `matches!` is a pattern, even if it could be an expression.
        let most = if name(call) == "matches" {
            1
        } else {
            usize::MAX
        };
        let parse = |input: ParseStream| {
            let mut listed: Vec<(Expr, _)> = Vec::new();
            while listed.len() < most {
                let ahead = input.fork();
                let Ok(argument) = ahead.parse() else { break };
                if !(ahead.is_empty() || ahead.peek(Token![,]) || ahead.peek(Token![;])) {
                    break;
                }
                input.advance_to(&ahead);
                listed.push((argument, input.parse()?));
            }
            let rest = input.parse()?;
            // What follows a string with a placeholder is taken for the arguments of `format!`.
            let unknown = match kind(call) {
                Kind::Unknown => listed.iter().take_while(|it| !is_format(&it.0)).count(),
                _ => 0,
            };
            Ok(Self {
                listed,
                unknown,
                rest,
            })
        };
        let tokens = bracket_operators(call.tokens.clone());
        parse.parse2(tokens.clone()).unwrap_or_else(|_| Self {
            listed: Vec::new(),
            unknown: 0,
            rest: tokens,
        })
    }

    fn tokens(&self) -> TokenStream {
        let listed = self.listed.iter().map(|(it, end)| quote!(#it #end));
        listed.chain([self.rest.to_token_stream()]).collect()
    }
}
