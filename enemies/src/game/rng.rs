use std::ops::Range;

/// The game's only source of chance: the `SplitMix64` generator.
#[derive(Debug, Clone)]
pub struct Rng(u64);

impl Rng {
    /// A generator whose numbers all follow from `seed`.
    pub const fn new(seed: u64) -> Self {
        Self(seed)
    }

    /// The next number. All are equally likely.
    pub const fn roll(&mut self) -> u32 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mut bits = self.0;
        bits = (bits ^ (bits >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        bits = (bits ^ (bits >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        ((bits ^ (bits >> 31)) >> 32) as u32
    }

    /// A number in `range`.
    pub fn within(&mut self, range: Range<f32>) -> f32 {
        let fraction = f32::from((self.roll() >> 16) as u16) / 65_536.0;
        range.start + (range.end - range.start) * fraction
    }
}
