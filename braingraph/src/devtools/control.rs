//! What clients have done to the game: pauses, steps and unsaved edits.

use core::sync::atomic::{AtomicU64, Ordering};
use std::time::{SystemTime, UNIX_EPOCH};

use super::breakpoint::Hit;
use super::params::Unsaved;
use crate::std_prelude::*;

/// A name that no earlier run has had, in this process or another on the same port.
pub(super) fn new_run() -> String {
    static RUNS: AtomicU64 = AtomicU64::new(0);

    let now = SystemTime::now()
        .duration_since(UNIX_EPOCH)
        .unwrap_or_default();
    format!(
        "{:x}-{}",
        now.as_micros(),
        RUNS.fetch_add(1, Ordering::Relaxed)
    )
}

#[derive(Debug, Default)]
pub(super) struct Control {
    /// Changes when agents' ids and transitions' numbers begin again.
    pub run: String,
    pub is_paused: bool,
    /// The frames still to play, although the game is paused.
    pub steps: u32,
    /// The frames that have been played.
    pub frame: u64,
    /// The breakpoint that paused the game.
    pub hit: Option<Hit>,
    /// How many frames were played for the step that is being answered.
    pub played_for_answer: u32,
    pub unsaved: Unsaved,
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
