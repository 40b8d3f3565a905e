//! Where a brain's params come from.

/// The params `P` of a call in the context `C`: a reference, or an `embed`'s argument.
///
/// An argument is the host's Rust, and may be valid only while the host's state is rightly
/// active. So it is evaluated just before each piece of Rust that uses it, and at no other time.
pub trait Argument<C: ?Sized, P>: Copy {
    /// Whether the params are there already. Generated code then needs no closure to reach them.
    const IS_READY: bool = false;

    /// The params, if they are ready.
    fn ready(&self) -> &P {
        unreachable!("an argument has to be evaluated")
    }

    /// Calls `run` with the params. `holder` has the context, which an argument may read.
    fn lend<H: AsRef<C>, R>(self, holder: &mut H, run: impl FnOnce(&mut H, &P) -> R) -> R;
}

impl<C: ?Sized, P> Argument<C, P> for &P {
    const IS_READY: bool = true;

    #[inline(always)]
    fn ready(&self) -> &P {
        self
    }

    #[inline(always)]
    fn lend<H: AsRef<C>, R>(self, holder: &mut H, run: impl FnOnce(&mut H, &P) -> R) -> R {
        run(holder, self)
    }
}
