//! Has rustc confirm that two names of one spelling are one variable, which a macro cannot ask.

/// What a name still holds if the local that it was taken for does not shadow it.
pub struct OtherVariable;

#[diagnostic::on_unimplemented(
    message = "`generator!` cannot tell this from another variable of the same name",
    label = "the other one comes from a different macro",
    note = "rename one of them"
)]
pub trait SameVariable: Copy {}

#[diagnostic::do_not_recommend]
impl SameVariable for () {}

pub const fn same_variable(_: impl SameVariable) {}

#[diagnostic::on_unimplemented(
    message = "`generator!` cannot tell this from another label of the same name",
    label = "the other one comes from a different macro",
    note = "rename one of them"
)]
pub trait SameLabel {}

#[diagnostic::do_not_recommend]
impl SameLabel for () {}

/// The value of a `break` that never runs. Its type tells which block the label means.
pub const fn same_label<Block: SameLabel>() -> Block {
    unreachable!()
}
