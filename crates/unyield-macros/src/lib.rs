//! The procedural macro behind `unyield::generator!`. Internal: depend on `unyield` instead.

use proc_macro::TokenStream;

/// Takes the path of the `unyield` crate, a semicolon, and the functions to lower.
#[doc(hidden)]
#[proc_macro]
pub fn lower(input: TokenStream) -> TokenStream {
    unyield_lower::expand(input.into()).into()
}
