//! Pausing and stepping.

use super::ops::Hit;

#[derive(Debug, Default)]
pub(super) struct Control {
    pub is_paused: bool,
    /// The frames still to play, although the game is paused.
    pub steps: u32,
    /// The frames that have been played.
    pub frame: u64,
    /// The breakpoint that paused the game.
    pub hit: Option<Hit>,
}

impl Control {
    pub fn set_paused(&mut self, paused: bool) {
        (self.is_paused, self.steps) = (paused, 0);
        self.hit.take_if(|_| !paused);
    }

    pub fn step(&mut self, frames: u32) {
        (self.is_paused, self.hit) = (true, None);
        self.steps = self.steps.saturating_add(frames);
    }

    pub fn stop_at(&mut self, hit: Hit) {
        self.set_paused(true);
        self.hit = Some(hit);
    }

    pub fn is_still(&self) -> bool {
        self.is_paused && self.steps == 0
    }

    /// Whether the game plays the next frame, which is then counted.
    pub fn play(&mut self) -> bool {
        let plays = !self.is_still();
        self.steps = self.steps.saturating_sub(1);
        self.frame += u64::from(plays);
        plays
    }
}
