//! What is known of other macros: the standard ones by their names, and the rest by their tokens.

use proc_macro2::{Ident, TokenStream, TokenTree};
use quote::{ToTokens, quote};
use syn::ext::IdentExt;
use syn::parse::discouraged::Speculative;
use syn::parse::{ParseStream, Parser};
use syn::spanned::Spanned;
use syn::{Expr, LitStr, Macro, Pat, Token};

use super::format::captures;
use super::groups::{bracket_operators, make_visible};
use crate::names::{as_operand, relocate, spelling};

/// What a macro does with its arguments.
#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    /// Reads them.
    Format,
    /// Reads them, and does not return.
    Panic,
    /// Reads them, or perhaps does not evaluate them.
    Assert,
    /// Calls a method on the first, and reads the rest.
    Write,
    /// Moves them.
    Values,
    /// Matches the first against a pattern.
    Matches,
    /// Does not evaluate them.
    Inert,
    Unknown,
}

/// The macros of log, tracing and anyhow, which pass what follows a format string to `format_args!`.
const FORMATTERS: [&str; 9] = [
    "trace", "debug", "info", "warn", "error", "log", "anyhow", "bail", "ensure",
];

pub fn kind(call: &Macro) -> Kind {
    let root = &call.path.segments[0].ident;
    let is_standard =
        call.path.segments.len() == 1 || root == "std" || root == "core" || root == "alloc";
    match name(call).as_str() {
        // Its yields are its own.
        "generator" => Kind::Inert,
        _ if !is_standard => Kind::Unknown,
        "format" | "format_args" | "print" | "println" | "eprint" | "eprintln" => Kind::Format,
        "panic" | "unreachable" | "todo" | "unimplemented" => Kind::Panic,
        "assert" | "assert_eq" | "assert_ne" | "debug_assert" | "debug_assert_eq"
        | "debug_assert_ne" => Kind::Assert,
        "write" | "writeln" => Kind::Write,
        "vec" | "dbg" | "pin" => Kind::Values,
        "matches" => Kind::Matches,
        "stringify" | "concat" | "cfg" | "env" | "option_env" | "line" | "column" | "file"
        | "module_path" | "include_str" | "include_bytes" => Kind::Inert,
        _ => Kind::Unknown,
    }
}

pub fn name(call: &Macro) -> String {
    let last = call.path.segments.last();
    last.map(|last| last.ident.to_string()).unwrap_or_default()
}

/// A statement that compiles only if a macro with a standard name is the standard one. If it is
/// not, a glob import of the real one makes the name ambiguous.
pub fn proof_of_origin(call: &Macro) -> TokenStream {
    let name = &call.path.segments[0].ident;
    let import = match name.to_string().as_str() {
        // `std` and `core` each have one, so it is compared with the prelude's. A module has that
        // in scope, but also any `macro_rules!`, so that is looked for where there is no prelude.
        "panic" => quote! {
            pub(super) use panic;
            const fn call() -> ! { panic!("") }
            #[no_implicit_prelude]
            mod bare { use ::core::*; fn call() { panic!() } }
        },
        // An import would clash with the attribute. Whatever gives a literal can touch nothing.
        "cfg" => return quote!(::core::concat!(#call);),
        "std" | "core" | "alloc" => quote!(pub extern crate #name;),
        "format" | "vec" => quote!(extern crate alloc as library; pub use library::#name;),
        "print" | "println" | "eprint" | "eprintln" | "dbg" => {
            quote!(extern crate std as library; pub use library::#name;)
        }
        "pin" => quote!(pub use ::core::pin::#name;),
        _ => quote!(pub use ::core::#name;),
    };
    let proof = quote! {
        #[allow(warnings, clippy::pedantic, clippy::nursery, clippy::restriction)]
        { mod standard { #import } use standard::*; use #name as _; };
    };
    relocate(proof, name.span())
}

/// `matches!` binds names, which only a real pattern lets the later stages see.
pub fn matches_as_match(call: &Macro) -> Option<Expr> {
    let parser = |input: ParseStream| {
        let subject: Expr = input.parse()?;
        input.parse::<Token![,]>()?;
        let pattern = Pat::parse_multi_with_leading_vert(input)?;
        let keyword: Option<Token![if]> = input.parse()?;
        let guard = keyword.map(|_| input.parse::<Expr>()).transpose()?;
        input.parse::<Option<Token![,]>>()?;
        let choice = quote!(match (#subject) { #pattern #keyword #guard => true, _ => false });
        syn::parse2(as_operand(&choice, call.path.span()))
    };
    parser.parse2(make_visible(call.tokens.clone())).ok()
}

/// The names that `text` would capture, as a format string.
pub fn captured_by(text: &LitStr) -> Vec<Ident> {
    let identifier = |name: String| match name == "self" || syn::parse_str::<Ident>(&name).is_ok() {
        true => Ident::new(&name, text.span()),
        false => Ident::new_raw(&name, text.span()),
    };
    Vec::from_iter(captures(&text.value()).into_iter().map(identifier))
}

/// The arguments of a call, as far as they are expressions.
#[derive(Clone)]
pub struct Arguments {
    pub listed: Vec<Argument>,
    /// Everything from the first argument that is not an expression.
    pub rest: TokenStream,
}

#[derive(Clone)]
pub struct Argument {
    /// The `name` of `name = value`, after a format string.
    pub name: Option<Ident>,
    pub value: Expr,
    /// The `,` or `;` after it.
    end: Option<TokenTree>,
}

impl Argument {
    fn as_string(&self) -> Option<LitStr> {
        syn::parse2(self.value.to_token_stream()).ok()
    }
}

impl Arguments {
    pub fn of(call: &Macro) -> Self {
        let kind = kind(call);
        let parse = |input: ParseStream| {
            let mut listed: Vec<Argument> = Vec::new();
            // The second argument of `matches!` is a pattern, even if it could be an expression.
            while kind != Kind::Matches || listed.is_empty() {
                let ahead = input.fork();
                let can_be_named = kind != Kind::Values && listed.len() > leading_operands(call);
                let Ok(argument) = parse_argument(&ahead, can_be_named) else {
                    break;
                };
                input.advance_to(&ahead);
                listed.push(argument);
            }
            let rest = input.parse()?;
            Ok(Self { listed, rest })
        };
        let tokens = bracket_operators(call.tokens.clone());
        let (listed, rest) = (Vec::new(), tokens.clone());
        parse.parse2(tokens).unwrap_or(Self { listed, rest })
    }

    /// Where the format string of a standard macro is, or of one for logging or errors.
    fn format_position(&self, call: &Macro) -> Option<usize> {
        let position = match kind(call) {
            Kind::Format | Kind::Panic | Kind::Write | Kind::Assert => leading_operands(call),
            Kind::Unknown if FORMATTERS.contains(&name(call).as_str()) => {
                self.listed.iter().position(|argument| {
                    let text = argument.as_string();
                    text.is_some_and(|text| text.value().contains('{'))
                })?
            }
            _ => return None,
        };
        (position < self.listed.len()).then_some(position)
    }

    /// An unknown macro may quote any argument that does not follow a known format string. One with
    /// the name of an inert macro, such as `column!`, may be a library's own.
    pub fn first_evaluated(&self, call: &Macro) -> usize {
        match kind(call) {
            Kind::Unknown | Kind::Inert => self.format_position(call).unwrap_or(self.listed.len()),
            _ => 0,
        }
    }

    /// The variables that the format string captures.
    pub fn captured(&self, call: &Macro) -> Vec<Ident> {
        let position = self.format_position(call);
        let text = position.and_then(|position| self.listed[position].as_string());
        let mut names = text.as_ref().map(captured_by).unwrap_or_default();
        for named in self.listed.iter().flat_map(|argument| &argument.name) {
            names.retain(|name| spelling(name) != spelling(named));
        }
        names
    }

    /// Adds `name = value`, in place of a variable that the format string would capture.
    pub fn push_named(&mut self, name: Ident, value: Expr) {
        if let Some(last) = self.listed.last_mut() {
            last.end = quote!(,).into_iter().next();
        }
        let (name, end) = (Some(name), None);
        self.listed.push(Argument { name, value, end });
    }

    pub fn differ_from(&self, call: &Macro) -> bool {
        self.tokens().to_string() != Self::of(call).tokens().to_string()
    }

    pub fn write_to(&self, call: &mut Macro) {
        call.tokens = match &self.listed[..] {
            // The message quotes the condition, and must not show what has been done to it.
            [Argument { value, .. }]
                if matches!(name(call).as_str(), "assert" | "debug_assert") =>
            {
                let written = bracket_operators(call.tokens.clone()).to_string();
                let message = format!("assertion failed: {}", written.trim_end_matches(','));
                let message = message.replace('{', "{{").replace('}', "}}");
                quote!(#value, #message)
            }
            _ => self.tokens(),
        };
    }

    fn tokens(&self) -> TokenStream {
        let listed = self.listed.iter().map(|Argument { name, value, end }| {
            let name = name.iter();
            quote!(#(#name =)* #value #end)
        });
        listed.chain([self.rest.clone()]).collect()
    }
}

/// How many arguments come before the format string of a standard macro.
fn leading_operands(call: &Macro) -> usize {
    match kind(call) {
        Kind::Assert if !name(call).ends_with("assert") => 2,
        kind => usize::from(matches!(kind, Kind::Assert | Kind::Write)),
    }
}

fn parse_argument(input: ParseStream, can_be_named: bool) -> syn::Result<Argument> {
    let mut name = None;
    // A name may be a keyword, but not a `$fragment`.
    let is_word = matches!(input.cursor().token_tree(), Some((TokenTree::Ident(_), _)));
    if can_be_named && is_word && input.peek2(Token![=]) && !input.peek2(Token![==]) {
        name = Some(Ident::parse_any(input)?);
        input.parse::<Token![=]>()?;
    }
    let value = input.parse()?;
    // Once it was printed again, its left side could be taken for a name.
    let is_ambiguous = can_be_named && matches!(value, Expr::Assign(_));
    if is_ambiguous || !(input.is_empty() || input.peek(Token![,]) || input.peek(Token![;])) {
        return Err(input.error("not a list"));
    }
    let end = input.parse()?;
    Ok(Argument { name, value, end })
}
