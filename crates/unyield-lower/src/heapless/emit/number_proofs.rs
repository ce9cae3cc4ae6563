//! Refuses a method call whose meaning depends on when a number's type is decided.
//!
//! While `x` is only known to be an integer, `x.pow(2)` calls a trait's `pow`. Afterwards it calls
//! the integer's own. An arm may learn the type sooner or later than the written body would. So
//! where numbers have a method of that name, we offer a trait with it too, which cannot be called.

use std::collections::BTreeMap;

use proc_macro2::{Ident, Span, TokenStream};
use quote::{format_ident, quote};

use super::context::Context;
use crate::body::expressions;
use crate::names::Runtime;

/// Items that must be in scope in the proofs.
pub fn all(cx: &Context, runtime: &Runtime) -> TokenStream {
    let mut methods = BTreeMap::new();
    for expr in expressions(&cx.plan.body.root) {
        if let syn::Expr::MethodCall(call) = expr {
            methods.insert(call.method.clone(), call.args.len());
        }
    }
    let mut names = cx.plan.function.names.clone();
    let crate_path = &runtime.0;
    let proofs = methods.into_iter().map(|(mut method, count)| {
        method.set_span(Span::call_site());
        let module = names.fresh("number", Span::call_site());
        let types: Vec<Ident> = (0..count).map(|index| format_ident!("A{index}")).collect();
        quote! {
            mod #module {
                #![no_implicit_prelude]
                use #crate_path::internal::{Decided, Number};
                // A method of the type's own wins over the constant, and a function has no size.
                mod own {
                    trait Absent { const #method: u8 = 0; }
                    impl<T> Absent for T {}
                    const fn exists<T>(_: &T) -> bool { ::core::mem::size_of::<T>() == 0 }
                    // Outside an `impl`, the trait of the `impl` around the generator is in scope.
                    pub struct Has;
                    impl Has {
                        pub const INTEGERS: bool = exists(&i8::#method) || exists(&u8::#method);
                        pub const FLOATS: bool = exists(&f64::#method);
                    }
                }
                pub trait WriteTheTypeOfThisNumberOrRemoveHeapless: ::core::marker::Sized {
                    fn #method<#(#types),*>(self, #(_: #types),*) -> Self where Self: Decided { self }
                }
                impl<T: Number<{ own::Has::INTEGERS }, { own::Has::FLOATS }, Undecided = bool>>
                    WriteTheTypeOfThisNumberOrRemoveHeapless for T {}
            }
            use #module::WriteTheTypeOfThisNumberOrRemoveHeapless as _;
        }
    });
    proofs.collect()
}
