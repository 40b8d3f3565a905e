//! The numbers that sequences take.

/// A weight of `choose`, or a score of `best`.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a weight or a score",
    label = "expected an integer or a float",
    note = "a condition goes after the number: `3 if condition => step`"
)]
pub trait Weight {
    /// The number, or the nearest `f64`.
    fn weight(self) -> f64;
}

/// The count of `repeat`.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a count",
    label = "`repeat` takes an integer"
)]
pub trait Count {
    /// The number, brought within `0..=u32::MAX`.
    fn count(self) -> u32;
}

macro_rules! weights {
    ($($number:ty)*) => {$(
        #[diagnostic::do_not_recommend]
        impl Weight for $number {
            #[inline]
            #[allow(clippy::cast_lossless, clippy::cast_precision_loss)]
            fn weight(self) -> f64 {
                self as f64
            }
        }
    )*};
}

macro_rules! counts {
    ($($integer:ty)*) => {$(
        #[diagnostic::do_not_recommend]
        impl Count for $integer {
            #[inline]
            fn count(self) -> u32 {
                u32::try_from(self.max(0)).unwrap_or(u32::MAX)
            }
        }
    )*};
}

weights!(u8 u16 u32 u64 u128 usize i8 i16 i32 i64 i128 isize f32 f64);
counts!(u8 u16 u32 u64 u128 usize i8 i16 i32 i64 i128 isize);
