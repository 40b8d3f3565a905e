//! One signal on its way through the `on` rules.

/// Lends a signal to patterns that bind by value.
///
/// A rule that does not match gives its copy back, so the signal is cloned once for each rule
/// that takes it, and not once for each rule that is tried.
pub struct Delivery<'a, S> {
    signal: &'a S,
    spare: Option<S>,
    /// Whether a rule has matched.
    pub handled: bool,
}

impl<'a, S> Delivery<'a, S> {
    #[inline(always)]
    pub(super) fn new(signal: &'a S) -> Self {
        Self {
            signal,
            spare: None,
            handled: false,
        }
    }

    /// A copy to match against.
    #[inline(always)]
    pub fn lend(&mut self, clone: impl FnOnce(&S) -> S) -> S {
        self.spare.take().unwrap_or_else(|| clone(self.signal))
    }

    /// Takes back a copy that did not match.
    #[inline(always)]
    pub fn give_back(&mut self, copy: S) {
        self.spare = Some(copy);
    }
}
