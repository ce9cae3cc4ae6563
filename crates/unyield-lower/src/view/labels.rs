//! The words on the arrows of a diagram.

use std::collections::HashMap;

use proc_macro2::TokenStream;
use quote::quote;
use syn::{BinOp, Expr, ExprBinary, UnOp, parse_quote};

use crate::body::print::{AsWritten, Printer};
use crate::body::{Body, Id, Node, declarations, expressions, links};
use crate::syntax::{without_guard, without_type};

const LONGEST_TEXT: usize = 36;

/// For each condition, pattern and `for`: what it means for it to fail, and to hold.
pub fn of_branches(body: &Body) -> HashMap<Id, [String; 2]> {
    let mut labels = HashMap::new();
    for (id, declaration) in declarations(&body.root) {
        if declaration.init.iter().any(|init| init.diverge.is_some()) {
            let text = pattern(without_type(&declaration.pat));
            labels.insert(id, [format!("not {text}"), text]);
        }
    }
    let mut conditions: Vec<&Expr> = Vec::new();
    for expr in expressions(&body.root) {
        match expr {
            Expr::If(choice) => conditions.push(&choice.cond),
            Expr::While(repeat) => conditions.push(&repeat.cond),
            Expr::Match(choice) => {
                for arm in &choice.arms {
                    let (tested, guard) = without_guard(&arm.pat);
                    let text = guard.map(|guard| format!(" if {}", code(guard)));
                    let text = pattern(tested) + &text.unwrap_or_default();
                    labels.insert(arm.body.id(), [String::new(), text]);
                    conditions.extend(guard);
                }
            }
            Expr::ForLoop(each) => {
                let text = format!("next {}", pattern(&each.pat).trim_start_matches("mut "));
                labels.insert(each.body.id(), [format!("no {text}"), text]);
            }
            _ => {}
        }
    }
    for link in conditions.into_iter().flat_map(links) {
        let describe = |holds| match link {
            Expr::Let(test) => {
                let subject = code(&test.expr);
                let not = if holds { "" } else { "not " };
                format!("{subject} is {not}{}", pattern(&test.pat))
            }
            _ => condition(link, holds),
        };
        labels.insert(link.id(), [false, true].map(describe));
    }
    labels
}

fn condition(test: &Expr, holds: bool) -> String {
    match test {
        _ if holds => code(test),
        Expr::Unary(not) if matches!(not.op, UnOp::Not(_)) => code(&not.expr),
        Expr::Binary(both) => match opposite(both.op) {
            Some(op) => code(&Expr::Binary(ExprBinary { op, ..both.clone() })),
            None => format!("not ({})", code(test)),
        },
        _ => format!("not {}", code(test)),
    }
}

fn opposite(comparison: BinOp) -> Option<BinOp> {
    Some(match comparison {
        BinOp::Eq(_) => parse_quote!(!=),
        BinOp::Ne(_) => parse_quote!(==),
        BinOp::Lt(_) => parse_quote!(>=),
        BinOp::Le(_) => parse_quote!(>),
        BinOp::Gt(_) => parse_quote!(<=),
        BinOp::Ge(_) => parse_quote!(<),
        _ => return None,
    })
}

fn code(expr: &Expr) -> String {
    let written = AsWritten.expr(expr);
    formatted(quote!(const _: () = #written;), "const _: () = ", ";")
}

fn pattern(pat: &syn::Pat) -> String {
    let item = quote!(const _: () = for #pat in _ {};);
    formatted(item, "const _: () = for ", " in _ {};")
}

/// prettyplease formats only whole items, so a fragment goes in one, and is cut out again.
fn formatted(item: TokenStream, before: &str, after: &str) -> String {
    let text =
        syn::parse2(item.clone()).map_or(item.to_string(), |file| prettyplease::unparse(&file));
    let words: Vec<&str> = text.split_whitespace().collect();
    let text = words.join(" ").replace(" .", ".");
    let text = text.trim_start_matches(before).trim_end_matches(after);
    match text.char_indices().nth(LONGEST_TEXT) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.to_owned(),
    }
}
