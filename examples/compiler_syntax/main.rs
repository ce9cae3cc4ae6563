//! Parsing a generator with syn, and asking what each statement is.
//! Needs: cargo add syn --features full
//! Needs: cargo add quote

use quote::quote;
use syn::{Expr, ItemFn, Stmt};

// ANCHOR: parse
const SOURCE: &str = r#"
fn lights() -> impl Iterator<Item = &'static str> {
    println!("stop");
    yield "red";
    println!("yield to traffic");
    yield "amber";
}"#;

fn main() -> syn::Result<()> {
    let function: ItemFn = syn::parse_str(SOURCE)?;
    for statement in &function.block.stmts {
        let kind = match statement {
            Stmt::Expr(Expr::Yield(_), _) => "yield",
            Stmt::Expr(..) => "expression",
            Stmt::Local(_) => "let",
            Stmt::Macro(_) => "macro",
            Stmt::Item(_) => "definition",
        };
        println!("{kind}: {}", quote!(#statement));
    }
    Ok(())
}
// ANCHOR_END: parse
