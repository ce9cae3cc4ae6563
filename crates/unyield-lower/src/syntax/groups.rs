//! Keeps the precedence of what a `macro_rules!` has passed in.
//!
//! In `$value * 2`, invisible brackets stand around `$value`. rustc ignores them once they have
//! been through a procedural macro, and `1 + 2` would give 5. So they become real ones.

use proc_macro2::{Delimiter, Group, TokenStream, TokenTree};
use syn::Expr;

pub fn make_visible(tokens: TokenStream) -> TokenStream {
    let convert = |token| match token {
        TokenTree::Group(group) if has_invisible(&group) => {
            let delimiter = match group.delimiter() {
                Delimiter::None if has_operator(group.stream()) => Delimiter::Parenthesis,
                delimiter => delimiter,
            };
            let mut visible = Group::new(delimiter, make_visible(group.stream()));
            visible.set_span(group.span());
            visible.into()
        }
        token => token,
    };
    tokens.into_iter().map(convert).collect()
}

fn has_invisible(group: &Group) -> bool {
    let mut inside = group.stream().into_iter();
    group.delimiter() == Delimiter::None
        || inside.any(|token| matches!(&token, TokenTree::Group(inner) if has_invisible(inner)))
}

fn has_operator(tokens: TokenStream) -> bool {
    use Expr::*;
    matches!(
        syn::parse2(tokens),
        Ok(Assign(_) | Binary(_) | Cast(_) | Closure(_) | Range(_) | Reference(_) | Unary(_))
    )
}
