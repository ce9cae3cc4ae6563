//! Finds the `generator!` calls of a file.

use std::ops::Range;

use proc_macro2::{Span, TokenStream, TokenTree};
use quote::ToTokens;
use syn::ext::IdentExt;
use syn::spanned::Spanned;
use syn::visit::{self, Visit};
use syn::{
    ImplItemMacro, ItemImpl, ItemMacro, ItemMod, Macro, Result, StmtMacro, Token, TraitItemMacro,
    Type,
};

use crate::names::for_each_leaf;
use crate::syntax::{self, Function, macros};

pub struct Generator {
    pub tokens: TokenStream,
    /// The modules and the type that it is in, and then its own name.
    path: Vec<String>,
    /// The bytes of the macro call that holds it.
    pub call: Range<usize>,
    pub functions_in_call: usize,
}

impl Generator {
    pub fn parse(&self) -> Result<Function> {
        Function::parse(self.tokens.clone()).map_err(|error| placed(error, &self.tokens))
    }

    pub fn path(&self) -> String {
        self.path.join("::")
    }

    /// `walk`, `Tree::walk` and `trees::Tree::walk` all name the same method.
    pub fn is_called(&self, name: &str) -> bool {
        let parts: Vec<String> = name
            .split("::")
            .map(|part| part.trim_start_matches("r#").to_owned())
            .collect();
        self.path.ends_with(&parts)
    }

    pub fn range(&self) -> Range<usize> {
        self.tokens.span().byte_range()
    }

    pub fn last_line(&self) -> usize {
        self.tokens.span().end().line
    }

    pub fn has_multiline_literal(&self) -> bool {
        let mut found = false;
        for_each_leaf(self.tokens.clone(), &mut |token| {
            found |= token.to_string().contains('\n')
        });
        found
    }
}

/// In source order.
pub fn generators(source: &str) -> Result<Vec<Generator>> {
    // A script's first line is not Rust. Blanking it keeps every position.
    let shebang = source
        .lines()
        .next()
        .filter(|line| line.starts_with("#!") && !line.starts_with("#!["));
    let skipped = shebang.map_or(0, str::len);
    let tokens: TokenStream = format!("{}{}", " ".repeat(skipped), &source[skipped..])
        .parse()
        .map_err(|error: proc_macro2::LexError| {
            syn::Error::new(
                error.span(),
                "this bracket, string or comment is not closed, or was never opened",
            )
        })?;
    syntax::check_depth(tokens.clone())?;
    let mut finder = Finder::default();
    let file = syn::parse2(tokens.clone()).map_err(|error| placed(error, &tokens))?;
    finder.visit_file(&file);
    Ok(finder.found)
}

/// `syn` gives the end of its input no place, so this blames the last token.
fn placed(error: syn::Error, tokens: &TokenStream) -> syn::Error {
    match (
        error.span().source_text(),
        tokens.clone().into_iter().last(),
    ) {
        (None, Some(last)) => syn::Error::new(last.span(), error),
        _ => error,
    }
}

#[derive(Default)]
struct Finder {
    path: Vec<String>,
    found: Vec<Generator>,
}

impl Finder {
    fn call(&mut self, call: &Macro, semicolon: Option<Token![;]>) {
        if macros::name(call) != "generator" {
            return;
        }
        let end: Span = semicolon.map_or(call.delimiter.span().close(), |semicolon| semicolon.span);
        let bytes = call.path.span().byte_range().start..end.byte_range().end;
        let functions = syntax::split_functions(call.tokens.clone());
        for tokens in &functions {
            let mut words = tokens.clone().into_iter().filter_map(|token| match token {
                TokenTree::Ident(word) => Some(word.unraw().to_string()),
                _ => None,
            });
            let name = words.by_ref().skip_while(|word| word != "fn").nth(1);
            self.found.push(Generator {
                tokens: tokens.clone(),
                path: self.path.iter().cloned().chain(name).collect(),
                call: bytes.clone(),
                functions_in_call: functions.len(),
            });
        }
    }

    fn within(&mut self, name: String, visit: impl FnOnce(&mut Self)) {
        self.path.push(name);
        visit(self);
        self.path.pop();
    }
}

impl Visit<'_> for Finder {
    fn visit_item_mod(&mut self, module: &ItemMod) {
        self.within(module.ident.unraw().to_string(), |finder| {
            visit::visit_item_mod(finder, module)
        });
    }

    fn visit_item_impl(&mut self, block: &ItemImpl) {
        let name = match &*block.self_ty {
            Type::Path(ty) if let Some(last) = ty.path.segments.last() => {
                last.ident.unraw().to_string()
            }
            ty => ty.to_token_stream().to_string(),
        };
        self.within(name, |finder| visit::visit_item_impl(finder, block));
    }

    fn visit_item_macro(&mut self, item: &ItemMacro) {
        self.call(&item.mac, item.semi_token);
    }

    fn visit_impl_item_macro(&mut self, item: &ImplItemMacro) {
        self.call(&item.mac, item.semi_token);
    }

    fn visit_trait_item_macro(&mut self, item: &TraitItemMacro) {
        self.call(&item.mac, item.semi_token);
    }

    fn visit_stmt_macro(&mut self, stmt: &StmtMacro) {
        self.call(&stmt.mac, stmt.semi_token);
    }
}
