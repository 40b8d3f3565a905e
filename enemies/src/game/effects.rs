use std::time::Duration;

/// A status effect: something that a blow leaves behind for a while.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Effect {
    /// Drains health.
    Burning,
    /// Halves speed.
    Slowed,
}

/// How much longer each status effect lasts on one body.
#[derive(Debug, Clone, Default)]
pub struct Effects([Duration; 2]);

impl Effects {
    const DURATION: Duration = Duration::from_secs(3);

    /// Begins the effect, or renews it. Effects do not stack.
    pub const fn apply(&mut self, effect: Effect) {
        self.0[effect as usize] = Self::DURATION;
    }

    /// Whether the effect is on.
    pub const fn has(&self, effect: Effect) -> bool {
        !self.0[effect as usize].is_zero()
    }

    /// Lets time pass.
    pub fn advance(&mut self, dt: Duration) {
        for left in &mut self.0 {
            *left = left.saturating_sub(dt);
        }
    }
}
