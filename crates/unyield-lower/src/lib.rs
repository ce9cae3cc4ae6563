//! The compiler behind `unyield::generator!`. Internal: any release may change it.
//!
//! There is one front end, and two lowerings. `DESIGN.md` says why each is right.
//!
//! | Module | Makes |
//! |---|---|
//! | `syntax` | a checked function |
//! | `body` | its body, with the meaning of each name and the arguments of each macro |
//! | `pinned` | the default: the body as an `async` block, for rustc to lower |
//! | `heapless` | a machine of our own, for a function with `#[heapless]` or `+ Clone` |
//! | `view` | formatted Rust, mermaid and dumps, for people |

pub mod body;
pub mod heapless;
mod names;
pub mod pinned;
pub mod syntax;
#[cfg(feature = "view")]
pub mod view;

use proc_macro2::TokenStream;
use quote::quote;
use syn::Result;

use crate::heapless::Plan;
use crate::names::Runtime;
use crate::syntax::Lowering;

/// Lowers the input of the macro: the path of the `unyield` crate, a semicolon, and functions.
pub fn expand(input: TokenStream) -> TokenStream {
    let mut input = input.into_iter();
    let is_in_path = |token: &_| !names::is_punct(token, ';');
    let runtime = Runtime(input.by_ref().take_while(is_in_path).collect());
    let functions: TokenStream = input.collect();
    if let Err(error) = syntax::mistakes::check_input(&functions) {
        return error.into_compile_error();
    }
    let lower = |function| lower_or_report(function, &runtime);
    TokenStream::from_iter(syntax::split_functions(functions).into_iter().map(lower))
}

fn lower(tokens: TokenStream, runtime: &Runtime) -> Result<TokenStream> {
    let function = syntax::parse(tokens)?;
    let lowered = match function.lowering {
        Lowering::Pinned => pinned::lower(function, runtime),
        Lowering::Heapless => Plan::of(function)?.lower(runtime, true)?,
    };
    // These would blame the user for the macro's own brackets, tails and `await`s.
    Ok(quote! {
        #[allow(unused_parens, clippy::double_parens, clippy::semicolon_if_nothing_returned)]
        #[allow(clippy::await_holding_lock, clippy::await_holding_refcell_ref)]
        #lowered
    })
}

/// A function that is refused is still defined, so that one mistake gives one message. If it is
/// only half typed it keeps its body too, so that an editor can complete the line.
fn lower_or_report(tokens: TokenStream, runtime: &Runtime) -> TokenStream {
    lower(tokens.clone(), runtime).unwrap_or_else(|error| {
        let error = error.into_compile_error();
        let repaired = syntax::repair(&tokens).and_then(|repaired| lower(repaired, runtime).ok());
        let function = repaired.or_else(|| syntax::stub(tokens));
        quote!(#function #error)
    })
}
