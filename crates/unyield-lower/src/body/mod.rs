//! The body as the later stages read it: syn's own tree, and tables that say what its names mean.

pub mod macro_calls;
mod operands;
pub mod print;
mod resolve;
mod tree;

use std::collections::{HashMap, HashSet};
use std::rc::Rc;

use proc_macro2::{Ident, Span};
use syn::{Attribute, Expr, ExprForLoop, Type};

use crate::names::{Names, spelling};

pub use operands::{Usage, operands, results};
pub use tree::*;

pub type LocalId = usize;

pub struct Body {
    /// The block that the user wrote.
    pub root: Rc<Expr>,
    /// The parameters come first.
    pub locals: Vec<Local>,
    pub parameters: usize,
    /// The local that each path names, if it names one.
    pub mentions: HashMap<Id, LocalId>,
    /// What a `let` statement binds, or the pattern before a block or before the body of an arm.
    bound: HashMap<Id, Vec<LocalId>>,
    /// For each expression, how many locals are declared before it.
    pub locals_before: HashMap<Id, usize>,
    /// The hidden local of each `for` loop that may suspend.
    pub iterators: HashMap<Id, LocalId>,
    /// The loop or block that each `break` and `continue` names.
    pub targets: HashMap<Id, Id>,
    /// The jumps that are inside two labels of the name that they give.
    pub ambiguous_labels: Vec<Span>,
    /// The words that name something other than a local, such as a function.
    pub other_names: HashSet<String>,
    pub names: Names,
}

pub struct Local {
    pub name: Ident,
    /// It is bound with `mut`, or with `ref mut`.
    pub is_mutable: bool,
    pub is_by_ref: bool,
    /// Its pattern is nothing but its name.
    pub is_whole: bool,
    /// The written type of its pattern, and the expression that is matched against that.
    pub pattern_type: Option<Type>,
    pub value: Option<Id>,
    /// The `#[cfg]` attributes of its `let`.
    pub cfgs: Vec<Attribute>,
}

impl Local {
    pub fn written_type(&self) -> Option<&Type> {
        self.pattern_type.as_ref().filter(|_| self.is_whole)
    }

    pub fn label(&self) -> String {
        spelling(&self.name)
    }
}

impl Body {
    pub fn bound(&self, id: Id) -> &[LocalId] {
        self.bound.get(&id).map_or(&[], Vec::as_slice)
    }

    /// The local that `expr` is, perhaps in brackets.
    pub fn local(&self, expr: &Expr) -> Option<LocalId> {
        self.mentions.get(&bare(expr).id()).copied()
    }

    /// Every mention in `expr` of a local that is declared outside it.
    pub fn mentions_in<'a>(&self, expr: &'a Expr) -> Vec<(&'a Expr, LocalId)> {
        let outside = self.locals_before[&expr.id()];
        let mention = |part: &'a Expr| Some((part, *self.mentions.get(&part.id())?));
        let all = expressions(expr).filter_map(mention);
        all.filter(|&(_, local)| local < outside).collect()
    }

    /// Each `for` loop that may suspend, with its iterator.
    pub fn suspending_loops<'a>(&'a self) -> Vec<(&'a ExprForLoop, LocalId)> {
        let with_iterator = |expr: &'a Expr| match expr {
            Expr::ForLoop(each) => Some((each, *self.iterators.get(&expr.id())?)),
            _ => None,
        };
        expressions(&self.root).filter_map(with_iterator).collect()
    }
}
