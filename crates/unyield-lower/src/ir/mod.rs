//! Stage 2: the body as a tree of our own, in which every name is resolved and every node has an id.
//!
//! Only what matters to a machine has a kind of its own: locals, scopes, jumps and suspensions.
//! Everything else is an [`Kind::Op`], which keeps the user's syntax around its operands.

mod lower;
pub mod print;
mod walk;

use proc_macro2::{Ident, Span, TokenStream};
use syn::{Attribute, Lifetime, Pat, Type};

use crate::names::Names;
use crate::syntax::macros;

pub use lower::lower;
pub use walk::{Operator, operator};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Id(usize);

pub type LocalId = usize;

#[derive(Clone)]
pub struct Body {
    /// The parameters, and then the block that the user wrote.
    pub block: Block,
    pub table: Table,
}

/// The locals of a body, and a source of new names and ids.
#[derive(Clone)]
pub struct Table {
    /// The parameters come first.
    pub locals: Vec<Local>,
    pub names: Names,
    /// Each binding in a closure that is taken to hide a local, with a mention of it.
    pub hiding_names: Vec<(Ident, Ident)>,
    /// Each label that is taken to hide another, with a mention of it.
    pub hiding_labels: Vec<(Lifetime, Lifetime)>,
    ids: usize,
}

#[derive(Clone)]
pub struct Local {
    pub name: Ident,
    pub is_mutable: bool,
    pub is_by_ref: bool,
    pub written_type: Option<Type>,
}

#[derive(Clone)]
pub struct Block {
    pub id: Id,
    /// The span of the braces, which also tells rustc their edition.
    pub span: Span,
    pub stmts: Vec<Stmt>,
}

#[derive(Clone)]
pub struct Stmt {
    pub id: Id,
    pub kind: StmtKind,
}

#[derive(Clone)]
pub enum StmtKind {
    /// A parameter comes into scope.
    Parameter(LocalId),
    Let(Box<Let>),
    Expr(Expr, Option<syn::Token![;]>),
    Item(TokenStream),
}

#[derive(Clone)]
pub struct Let {
    pub attrs: Vec<Attribute>,
    /// The spans of `let` and of `;`.
    pub spans: (Span, Span),
    pub pattern: Pattern,
    pub ty: Option<Type>,
    pub init: Option<Expr>,
    pub otherwise: Option<Expr>,
}

#[derive(Clone)]
pub struct Pattern {
    pub id: Id,
    pub syntax: Pat,
    /// What it binds. Inside a closure, that is none of the generator's business.
    pub locals: Vec<LocalId>,
}

#[derive(Clone)]
pub struct Expr {
    pub id: Id,
    pub attrs: Vec<Attribute>,
    /// The span of its keyword or name, or else of the whole.
    pub span: Span,
    pub kind: Kind,
}

#[derive(Clone)]
pub enum Kind {
    Local(LocalId, Ident),
    /// The syntax, with a hole for each operand, and the operands in source order.
    Op(Box<syn::Expr>, Vec<Expr>),
    /// A closure or an `async` block: what stands before its body, whether it is `move`, the body.
    Closure(TokenStream, bool, Box<Expr>),
    Macro(Box<Macro>),
    /// A block, after its label or `unsafe`.
    Block(TokenStream, Block),
    If(Box<Expr>, Block, Option<Box<Expr>>),
    /// `let pattern = subject`, in a condition.
    Test(Box<Pattern>, Box<Expr>),
    /// The subject, the span of the braces, and the arms.
    Match(Box<Expr>, Span, Vec<Arm>),
    Loop(Option<Lifetime>, Box<Head>, Block),
    Jump(Jump),
    /// `return`, with no value or `()`.
    Return,
    Yield(Option<Box<Expr>>),
    /// A `?` that yields its failure. In a `#[fallible]` body or a closure, `?` is an `Op`.
    Question(Box<Expr>),
    /// `try { … } finally { … }`
    Try(Block, Block),
    /// The iterator that a `for` loop makes of its source.
    Iterate(Box<Expr>),
    /// A borrow of something that is taken to need no temporary, such as `&TABLE`.
    Promoted(Box<Expr>),
}

#[derive(Clone)]
pub enum Head {
    Forever,
    While(Expr),
    For(Box<Pattern>, Expr),
}

#[derive(Clone)]
pub struct Arm {
    pub attrs: Vec<Attribute>,
    pub pattern: Pattern,
    pub guard: Option<Expr>,
    pub body: Expr,
}

#[derive(Clone)]
pub struct Jump {
    pub is_continue: bool,
    pub label: Option<Lifetime>,
    /// The loop or block. If there is none, rustc will say so.
    pub target: Option<Id>,
    pub value: Option<Box<Expr>>,
}

#[derive(Clone)]
pub struct Macro {
    pub call: syn::Macro,
    pub kind: macros::Kind,
    /// The arguments, and then the locals that are named in some other way.
    pub operands: Vec<Expr>,
    /// What each operand is to the call.
    pub roles: Vec<Role>,
    /// The operands as they were written. While they print the same, the tokens are not touched.
    pub written: Vec<String>,
    /// The loops and blocks whose labels it is given.
    pub targets: Vec<Id>,
}

#[derive(Clone)]
pub enum Role {
    /// An argument, with the `name =` before it.
    Argument(Option<Ident>),
    /// A word in tokens that are not a list of expressions.
    Word(Ident),
    /// A name in a format string.
    Captured(Ident),
}

impl Table {
    fn id(&mut self) -> Id {
        self.ids += 1;
        Id(self.ids)
    }

    pub fn expr(&mut self, span: Span, kind: Kind) -> Expr {
        let (id, attrs) = (self.id(), Vec::new());
        Expr {
            id,
            attrs,
            span,
            kind,
        }
    }

    pub fn stmt(&mut self, kind: StmtKind) -> Stmt {
        Stmt {
            id: self.id(),
            kind,
        }
    }

    pub fn block(&mut self, span: Span, stmts: Vec<Stmt>) -> Block {
        Block {
            id: self.id(),
            span,
            stmts,
        }
    }

    pub fn pattern(&mut self, syntax: Pat, locals: Vec<LocalId>) -> Pattern {
        Pattern {
            id: self.id(),
            syntax,
            locals,
        }
    }

    /// `expr;`
    pub fn statement(&mut self, expr: Expr) -> Stmt {
        self.stmt(StmtKind::Expr(expr, Some(Default::default())))
    }

    pub fn tail(&mut self, expr: Expr) -> Stmt {
        self.stmt(StmtKind::Expr(expr, None))
    }

    pub fn block_expr(&mut self, span: Span, stmts: Vec<Stmt>) -> Expr {
        let block = self.block(crate::names::generated_at(span), stmts);
        self.expr(span, Kind::Block(TokenStream::new(), block))
    }

    /// An operation, whose `syntax` has a `_` for each operand.
    pub fn op(&mut self, span: Span, syntax: syn::Expr, operands: Vec<Expr>) -> Expr {
        self.expr(span, Kind::Op(Box::new(syntax), operands))
    }

    pub fn assign(&mut self, local: LocalId, value: Expr) -> Expr {
        let (span, place) = (value.span, self.mention(local));
        self.op(span, syn::parse_quote!(_ = _), vec![place, value])
    }

    /// A new local that the user cannot name.
    pub fn hidden(&mut self, wish: &str, span: Span) -> LocalId {
        let name = self.names.fresh(wish, span);
        self.declare(name, true)
    }

    pub fn declare(&mut self, name: Ident, is_mutable: bool) -> LocalId {
        let (is_by_ref, written_type) = (false, None);
        self.locals.push(Local {
            name,
            is_mutable,
            is_by_ref,
            written_type,
        });
        self.locals.len() - 1
    }

    pub fn mention(&mut self, local: LocalId) -> Expr {
        let name = self.locals[local].name.clone();
        self.expr(name.span(), Kind::Local(local, name))
    }

    /// The pattern that binds just this local.
    pub fn binding(&mut self, local: LocalId) -> Pattern {
        let Local {
            name, is_mutable, ..
        } = &self.locals[local];
        let mutability = is_mutable.then(<syn::Token![mut]>::default);
        self.pattern(syn::parse_quote!(#mutability #name), vec![local])
    }

    pub fn bind(&mut self, local: LocalId, init: Option<Expr>) -> Stmt {
        let (pattern, ty) = (self.binding(local), self.locals[local].written_type.clone());
        self.declaration(pattern, ty, init)
    }

    pub fn declaration(&mut self, pattern: Pattern, ty: Option<Type>, init: Option<Expr>) -> Stmt {
        let (attrs, spans, otherwise) = (Vec::new(), (Span::call_site(), Span::call_site()), None);
        let declaration = Let {
            attrs,
            spans,
            pattern,
            ty,
            init,
            otherwise,
        };
        self.stmt(StmtKind::Let(Box::new(declaration)))
    }
}
