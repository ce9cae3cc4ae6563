//! The front end of both lowerings: from tokens to a checked function.

mod depth;
mod expressions;
pub mod finally;
mod format;
mod groups;
pub mod macros;
pub mod mistakes;
mod patterns;
mod refuse;
mod repair;
mod signature;

use std::mem;

use proc_macro2::{Delimiter, TokenStream, TokenTree};
use quote::quote;
use syn::spanned::Spanned;
use syn::{
    AttrStyle, Attribute, Block, Error, Expr, ItemFn, Result, Signature, Stmt, Visibility,
    parse_quote_spanned,
};

use crate::names::{Names, generated_at, in_braces_of, is_group, is_punct};

pub use depth::check as check_depth;
pub use expressions::{Operator, as_name, label};
pub use groups::has_fragment;
pub use patterns::*;
pub use refuse::combined;
pub use repair::repair;
pub use signature::{Parameter, Returned, stub, ungrouped};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Lowering {
    /// The default: rustc makes the machine.
    Pinned,
    Heapless,
}

/// A generator, as it was written.
#[derive(Clone)]
pub struct Function {
    pub attrs: Vec<Attribute>,
    pub vis: Visibility,
    /// Each parameter is a plain name here. The patterns are in `parameters`.
    pub signature: Signature,
    pub parameters: Vec<Parameter>,
    pub returned: Returned,
    pub lowering: Lowering,
    pub is_fallible: bool,
    pub body: Block,
    pub names: Names,
}

impl Function {
    /// The function, with `statements` and then `iterator` for a body.
    pub fn returning(&self, statements: TokenStream, iterator: TokenStream) -> TokenStream {
        let is_outer = |attr: &&Attribute| matches!(attr.style, AttrStyle::Outer);
        let (outer, inner): (Vec<_>, Vec<_>) = self.attrs.iter().partition(is_outer);
        let value = self.returned.wrap(iterator);
        let body = in_braces_of(&self.body, &quote!(#(#inner)* #statements #value));
        let Self { vis, signature, .. } = self;
        quote!(#(#outer)* #vis #signature #body)
    }
}

pub fn parse(tokens: TokenStream) -> Result<Function> {
    depth::check(tokens.clone())?;
    mistakes::check_yields(tokens.clone())?;
    let mut names = Names::avoiding(tokens.clone());
    let mut function: ItemFn = syn::parse2(finally::disguise(groups::make_visible(tokens))?)?;

    let is_fallible = take_attribute(&mut function.attrs, "fallible")?.is_some();
    let returned = Returned::of(&function.sig)?;
    let lowering = take_lowering(&mut function.attrs, &returned)?;
    let parameters = signature::take_parameters(&mut function.sig, &mut names);
    let mut body = *function.block;
    refuse::check(&body)?;
    if is_fallible {
        return_the_outcome(&mut body);
    }
    Ok(Function {
        attrs: function.attrs,
        vis: function.vis,
        signature: function.sig,
        parameters,
        returned,
        lowering,
        is_fallible,
        body,
        names,
    })
}

fn take_lowering(attrs: &mut Vec<Attribute>, returned: &Returned) -> Result<Lowering> {
    let is_heapless = take_attribute(attrs, "heapless")?.is_some() || returned.is_clone;
    match take_attribute(attrs, "pinned")? {
        Some(pinned) if is_heapless => Err(Error::new_spanned(
            pinned,
            "a `#[pinned]` generator cannot also be `#[heapless]` or `Clone`: remove one of the two",
        )),
        _ if is_heapless => Ok(Lowering::Heapless),
        _ => Ok(Lowering::Pinned),
    }
}

pub fn is_cfg(attr: &Attribute) -> bool {
    attr.path().is_ident("cfg") || attr.path().is_ident("cfg_attr")
}

fn take_attribute(attrs: &mut Vec<Attribute>, name: &str) -> Result<Option<Attribute>> {
    let is_it = |attr: &mut Attribute| attr.path().is_ident(name);
    let taken = attrs.extract_if(.., is_it).last();
    if let Some(attr) = &taken {
        attr.meta.require_path_only().map_err(|_| {
            Error::new_spanned(&attr.meta, format!("`#[{name}]` takes no arguments"))
        })?;
    }
    Ok(taken)
}

/// A fallible body may end in `()` too, so its tail has no expected type. As `return Err(error)`
/// it has one, and `error` is coerced as it is in a function.
fn return_the_outcome(body: &mut Block) {
    if let Some(Stmt::Expr(tail, None)) = body.stmts.last_mut()
        && matches!(tail, Expr::Call(call) if as_name(&call.func).is_some_and(|name| name == "Err"))
    {
        *tail = parse_quote_spanned!(generated_at(tail.span())=> return #tail);
    }
}

/// Cuts after each body, so that a mistake in one function leaves the others standing.
pub fn split_functions(tokens: TokenStream) -> Vec<TokenStream> {
    let mut functions = Vec::new();
    let mut current = TokenStream::new();
    let mut tokens = tokens.into_iter().peekable();
    while let Some(token) = tokens.next() {
        // Braces in a signature are a const argument, and `>` or `,` comes after them.
        let is_argument = |next: &TokenTree| is_punct(next, '>') || is_punct(next, ',');
        let ends = ends_in_braces(&token) && !tokens.peek().is_some_and(is_argument);
        current.extend([token]);
        if ends {
            functions.push(mem::take(&mut current));
        }
    }
    functions.push(current);
    functions.retain(|function| !function.is_empty());
    functions
}

fn ends_in_braces(token: &TokenTree) -> bool {
    match token {
        // What a `macro_rules!` passes on as a `$block` or an `$item`.
        TokenTree::Group(group) if group.delimiter() == Delimiter::None => {
            let last = group.stream().into_iter().last();
            last.is_some_and(|last| ends_in_braces(&last))
        }
        _ => is_group(token, Delimiter::Brace),
    }
}
