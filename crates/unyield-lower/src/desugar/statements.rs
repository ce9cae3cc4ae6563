//! Turns each expression that holds a `yield` into a statement.
//!
//! ```text
//! let x = if a { yield; 1 } else { 2 };   →   let result;
//!                                             if a { yield; result = 1; } else { result = 2; }
//!                                             let x = result;
//! ```

use std::mem;

use proc_macro2::Ident;
use syn::spanned::Spanned;
use syn::{Block, Error, Expr, ExprIf, ExprWhile, Result, Stmt, parse_quote};

use super::{block_expr, block_of, fill_expr, jumps, statement};
use crate::names::Names;
use crate::syntax::patterns::written_type;
use crate::syntax::query::{Search, bare_mut, is_lazy};
use crate::syntax::{finally, take};

pub struct Flattener<'a> {
    pub names: &'a mut Names,
}

impl Flattener<'_> {
    /// Flattens a block. Its value is assigned to `result`, if there is one.
    pub fn block(&mut self, block: &mut Block, result: Option<&Ident>) -> Result<()> {
        let mut stmts = mem::take(&mut block.stmts);
        let tail = stmts.pop_if(|last| matches!(last, Stmt::Expr(_, None)));

        for mut stmt in stmts {
            match &mut stmt {
                Stmt::Local(syn::Local {
                    pat,
                    init: Some(init),
                    ..
                }) => {
                    self.operand(&mut init.expr, written_type(pat), &mut block.stmts)?;
                    if let Some((_, otherwise)) = &mut init.diverge {
                        self.branch(otherwise, None)?;
                    }
                }
                Stmt::Expr(expr, _) => self.expr(expr, None)?,
                _ => {}
            }
            block.stmts.push(stmt);
        }

        match (tail, result) {
            (Some(Stmt::Expr(mut tail, _)), _) => {
                self.expr(&mut tail, result)?;
                block.stmts.push(Stmt::Expr(tail, None));
            }
            (_, Some(result)) if !ends_in_jump(block) => {
                block.stmts.push(parse_quote!(#result = ();))
            }
            _ => {}
        }
        Ok(())
    }

    /// Flattens an expression that stands where a statement could.
    pub fn expr(&mut self, expr: &mut Expr, result: Option<&Ident>) -> Result<()> {
        if !expr.holds_yield() {
            if let Some(result) = result.filter(|_| !is_jump(expr)) {
                *expr = fill_expr(parse_quote!(#result = HOLE), take(expr));
            }
            return Ok(());
        }
        *expr = take(bare_mut(expr));
        if let Some((body, _)) = finally::blocks_mut(expr) {
            return self.block(body, result);
        }

        let mut before = Vec::new();
        let mut is_unit = false;
        match expr {
            Expr::Yield(inner) => {
                if let Some(item) = &mut inner.expr {
                    self.operand(item, None, &mut before)?;
                }
                is_unit = true;
            }
            Expr::Block(inner) => {
                jumps::assign_break_values(inner, result, self.names);
                self.block(&mut inner.block, result)?;
            }
            Expr::Unsafe(inner) => self.block(&mut inner.block, result)?,
            Expr::If(branch) => self.branches(branch, result, &mut before)?,
            Expr::Match(matched) => {
                self.operand(&mut matched.expr, None, &mut before)?;
                for arm in &mut matched.arms {
                    self.branch(&mut arm.body, result)?;
                    arm.comma.get_or_insert_default();
                }
            }
            Expr::While(looped) if looped.cond.holds_yield() => {
                *expr = as_plain_loop(looped);
                return self.expr(expr, result);
            }
            Expr::Loop(looped) => {
                jumps::relabel_loop(&mut looped.label, &mut looped.body, result, self.names);
                self.block(&mut looped.body, None)?;
            }
            Expr::While(ExprWhile { label, body, .. })
            | Expr::ForLoop(syn::ExprForLoop { label, body, .. }) => {
                jumps::relabel_loop(label, body, None, self.names);
                self.block(body, None)?;
                is_unit = true;
            }
            Expr::Binary(binary) if is_lazy(&binary.op) => {
                *expr = as_if(binary)?;
                return self.expr(expr, result);
            }
            _ => {
                self.operands(expr, &mut before)?;
                self.expr(expr, result)?;
            }
        }

        let unit = result.filter(|_| is_unit);
        if !before.is_empty() || unit.is_some() {
            before.push(if unit.is_some() {
                statement(take(expr))
            } else {
                Stmt::Expr(take(expr), None)
            });
            before.extend(unit.map(|result| -> Stmt { parse_quote!(#result = ();) }));
            *expr = block_expr(before);
        }
        Ok(())
    }

    fn branches(
        &mut self,
        branch: &mut ExprIf,
        result: Option<&Ident>,
        before: &mut Vec<Stmt>,
    ) -> Result<()> {
        self.condition(&mut branch.cond, before)?;
        self.block(&mut branch.then_branch, result)?;
        if result.is_some() {
            branch
                .else_branch
                .get_or_insert_with(|| (Default::default(), parse_quote!({})));
        }
        match &mut branch.else_branch {
            Some((_, otherwise)) => self.branch(otherwise, result),
            None => Ok(()),
        }
    }

    /// Flattens an arm or an `else`, as a block: a resumed machine can only be inside blocks.
    fn branch(&mut self, branch: &mut Expr, result: Option<&Ident>) -> Result<()> {
        let is_block = matches!(branch, Expr::Block(block) if block.label.is_none());
        if !is_block && (branch.holds_yield() || matches!(branch, Expr::If(_))) {
            *branch = block_expr(vec![Stmt::Expr(take(branch), None)]);
        }
        match branch {
            Expr::Block(inner) if inner.label.is_none() => self.block(&mut inner.block, result),
            _ => self.expr(branch, result),
        }
    }

    fn condition(&mut self, condition: &mut Expr, before: &mut Vec<Stmt>) -> Result<()> {
        match condition {
            Expr::Let(test) => self.operand(&mut test.expr, None, before),
            Expr::Binary(chain) if is_lazy(&chain.op) && !chain.right.holds_yield() => {
                self.condition(&mut chain.left, before)
            }
            _ => self.operand(condition, None, before),
        }
    }

    /// If `operand` holds a yield, computes it in `before` and leaves only its result.
    pub fn operand(
        &mut self,
        operand: &mut Expr,
        ty: Option<&syn::Type>,
        before: &mut Vec<Stmt>,
    ) -> Result<()> {
        if operand.holds_yield() {
            let result = self.names.fresh("result", operand.span());
            let ty = ty.into_iter();
            before.push(parse_quote!(let mut #result #(: #ty)*;));
            // The braces move the result even where a place would do, as the operand did.
            let mut computation = mem::replace(operand, parse_quote!(({ #result })));
            self.expr(&mut computation, Some(&result))?;
            before.push(statement(computation));
        }
        Ok(())
    }
}

fn as_plain_loop(looped: &mut ExprWhile) -> Expr {
    let mut test: ExprIf = parse_quote!(if HOLE {
    } else {
        break;
    });
    *test.cond = take(&mut looped.cond);
    test.then_branch = mem::replace(&mut looped.body, block_of(Vec::new()));
    let label = &looped.label;
    fill_expr(parse_quote!(#label loop { HOLE }), Expr::If(test))
}

fn as_if(binary: &mut syn::ExprBinary) -> Result<Expr> {
    if is_let_chain(&binary.left) || is_let_chain(&binary.right) {
        let message = "only the first test of a `let` chain can hold a `yield`: use a nested `if`";
        return Err(Error::new(binary.op.span(), message));
    }
    let template = match binary.op {
        syn::BinOp::And(_) => parse_quote!(if true { HOLE } else { false }),
        _ => parse_quote!(if true { true } else { HOLE }),
    };
    let mut branch = fill_expr(template, take(&mut binary.right));
    if let Expr::If(branch) = &mut branch {
        *branch.cond = take(&mut binary.left);
    }
    Ok(branch)
}

fn is_let_chain(expr: &Expr) -> bool {
    match expr {
        Expr::Binary(chain) => is_let_chain(&chain.left) || is_let_chain(&chain.right),
        _ => matches!(expr, Expr::Let(_)),
    }
}

fn is_jump(expr: &Expr) -> bool {
    matches!(expr, Expr::Break(_) | Expr::Continue(_) | Expr::Return(_))
        || crate::guess::never_returns(expr)
}

fn ends_in_jump(block: &Block) -> bool {
    matches!(block.stmts.last(), Some(Stmt::Expr(last, _)) if is_jump(last))
}
