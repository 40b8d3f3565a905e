//! Whether a call has an observer, as a type.

use crate::runtime::{Observed, Unobserved};

/// The last parameter of a [`Call`](crate::Call): [`Observed`] or [`Unobserved`].
///
/// Use it as a bound, so that one function takes both. No other type can implement it.
///
/// ```
/// use braingraph::coverage::Coverage;
/// use braingraph::prelude::*;
/// use braingraph::{Call, Observation};
/// use std::time::Duration;
///
/// fn play_a_second<B: Think<C>, C>(mut call: Call<'_, B, impl Observation>, context: &mut C) {
///     for _ in 0..50 {
///         call.tick(context, Duration::from_millis(20));
///     }
/// }
///
/// brain! {
///     Counter(count: &mut u32);
///     state Counting { tick { *count += 1; } }
/// }
///
/// let (mut count, mut coverage) = (0, Coverage::new(Counter::GRAPH));
/// play_a_second(Counter::new().with(&()), &mut count);
/// play_a_second(Counter::new().observe(&mut coverage), &mut count);
/// assert_eq!(count, 100);
/// assert!(coverage.is_complete());
/// ```
pub trait Observation: sealed::Sealed {}

impl Observation for Observed<'_> {}
impl Observation for Unobserved {}

mod sealed {
    /// Generated code must name `Watch`, so that alone would seal nothing.
    pub trait Sealed: crate::runtime::Watch {}

    impl Sealed for super::Observed<'_> {}
    impl Sealed for super::Unobserved {}
}
