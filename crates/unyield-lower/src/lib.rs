//! The compiler behind `unyield::generator!`. Internal: any release may change it.
//!
//! Data flows one way, as [`analyse`] shows. Each stage takes values that it does not change, and
//! returns a new one. `unyield explain FILE FUNCTION` prints them.
//!
//! | Module | Makes |
//! |---|---|
//! | `syntax` | a checked function, with no `#[cfg]` left in it |
//! | `ir` | its body as a small tree, with every name resolved |
//! | `desugar` | the same body, where a `yield` is always a statement |
//! | `guess` | what names and shapes suggest about types and moves, each with its proof |
//! | `graph` | the control-flow graph, with every use of a local |
//! | `states` | the points at which the machine can be entered |
//! | `saving` | what to keep at those points |
//! | `layout` | where to keep it |
//! | `emit` | Rust: the machine, the proofs and the straight copy |
//! | `view` | formatted Rust, mermaid and dumps, for people |
//!
//! A `#[pinned]` generator takes none of this road: `pinned` hands it to rustc as an `async` block.
//!
//! A macro sees no types. Three rules keep it from being wrong in silence:
//!
//! 1. Touch only what you understand. Another macro is given the user's own tokens, and finds each
//!    local under its own name.
//! 2. No guess without a proof, by which rustc refuses the program if the guess is wrong.
//! 3. Write code twice only if nobody could tell. A macro may hide a `static`.

mod desugar;
mod emit;
mod graph;
mod guess;
mod ir;
mod layout;
mod names;
mod pinned;
mod plan;
mod saving;
mod states;
mod syntax;
#[cfg(feature = "view")]
pub mod view;

use proc_macro2::TokenStream;
use quote::quote;
use syn::Result;

use crate::emit::Style;
use crate::graph::Graph;
use crate::layout::Layout;
use crate::plan::Plan;
use crate::saving::Saving;
use crate::states::States;
use crate::syntax::{Function, Parsed};

/// Every stage between parsing and writing. `is_for_speed` allows a faster, less plain machine.
fn analyse(function: Function, is_for_speed: bool) -> Result<Plan> {
    let written = ir::lower(&function);
    let body = desugar::body(&written, &function.parameters)?;
    let described = guess::describe(&body, &function.parameters);
    let graph = Graph::of(&body, &described, function.is_fallible);
    let states = States::of(&graph, is_for_speed);
    let parameters = function.parameters.len();
    let is_fixed = |it| is_for_speed && it >= parameters && guess::is_fixed(&body, &described, it);
    let saving = Saving::of(&graph, &states, &described, parameters, is_fixed);
    let layout = Layout::of(&graph, &states, &saving, &described);
    Ok(Plan {
        function,
        written,
        body,
        described,
        graph,
        states,
        saving,
        layout,
    })
}

fn compile(tokens: &TokenStream, runtime: &TokenStream) -> Result<TokenStream> {
    syntax::check_depth(tokens.clone())?;
    syntax::mistakes::check_yields(tokens.clone())?;
    if pinned::is_wanted(tokens) {
        return pinned::function(tokens.clone(), runtime);
    }
    match syntax::parse(tokens.clone())? {
        Parsed::Function(function) => {
            emit::function(&analyse(*function, true)?, runtime, Style::Build)
        }
        Parsed::Depends(condition) => {
            let [with, without] =
                [true, false].map(|it| syntax::cfg::answered(tokens, &condition, it));
            Ok(quote! {
                #[cfg(#condition)] #runtime::internal::lower! { #runtime; #with }
                #[cfg(not(#condition))] #runtime::internal::lower! { #runtime; #without }
            })
        }
    }
}

/// Lowers the input of the macro: the path of the `unyield` crate, a semicolon, and functions.
pub fn expand(input: TokenStream) -> TokenStream {
    let mut input = input.into_iter();
    let runtime: TokenStream = input
        .by_ref()
        .take_while(|it| !names::is_punct(it, ';'))
        .collect();
    let functions: TokenStream = input.collect();
    if let Err(error) = syntax::mistakes::check_input(&functions) {
        return error.into_compile_error();
    }
    // A function that is refused leaves a stub, so that one mistake gives one message.
    let lower = |tokens: TokenStream| {
        compile(&tokens, &runtime).unwrap_or_else(|error| {
            let (error, stub) = (error.into_compile_error(), syntax::stub(tokens));
            quote!(#error #stub)
        })
    };
    syntax::split_functions(functions)
        .into_iter()
        .map(lower)
        .collect()
}
