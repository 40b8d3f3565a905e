//! The values of variables, and the forms that they may come in.

use core::fmt::Debug;

/// A type that a variable may have.
#[diagnostic::on_unimplemented(
    message = "a variable cannot be a `{Self}`",
    label = "not `Copy + Debug`",
    note = "keep it in a field of the blackboard, which need not be `Copy`: `bb.field = run command;`"
)]
pub trait Variable: Sized + 'static {
    /// A copy of it.
    #[must_use]
    fn copy(&self) -> Self;

    /// It, for a tool.
    fn show(&self) -> &dyn Debug;
}

#[diagnostic::do_not_recommend]
impl<T: Copy + Debug + 'static> Variable for T {
    #[inline(always)]
    fn copy(&self) -> Self {
        *self
    }

    #[inline]
    fn show(&self) -> &dyn Debug {
        self
    }
}

/// Stands for a variable that is not alive. No code that the macro writes reads one.
#[cold]
pub fn dead_variable() -> ! {
    unreachable!("a variable was read outside its scope")
}

/// What may stand before the `?` of a `let`.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not an `Option` or a `Result` of `{T}`",
    label = "`?` needs one"
)]
pub trait Tried<T> {
    /// The value, if there is one.
    fn tried(self) -> Option<T>;
}

impl<T> Tried<T> for Option<T> {
    #[inline(always)]
    fn tried(self) -> Self {
        self
    }
}

impl<T, E> Tried<T> for Result<T, E> {
    #[inline(always)]
    fn tried(self) -> Option<T> {
        self.ok()
    }
}

/// An item of what `for` reads.
#[diagnostic::on_unimplemented(
    message = "these items are `{Self}`, and the variable is a `{T}`",
    label = "`for` takes items of the variable's type, or references to it"
)]
pub trait Item<T> {
    /// The variable's value.
    fn value(self) -> T;
}

#[diagnostic::do_not_recommend]
impl<T> Item<T> for T {
    #[inline(always)]
    fn value(self) -> T {
        self
    }
}

#[diagnostic::do_not_recommend]
impl<T: Copy> Item<T> for &T {
    #[inline(always)]
    fn value(self) -> T {
        *self
    }
}

/// The item at `position`. As `repeat` does, `for` counts up to `u32::MAX`.
#[inline]
pub fn item<T, I: IntoIterator<Item: Item<T>>>(items: I, position: u32) -> Option<T> {
    let position = usize::try_from(position)
        .ok()
        .filter(|_| position < u32::MAX)?;
    items.into_iter().nth(position).map(Item::value)
}
