//! Playing in real time.

use std::thread::sleep;
use std::time::Instant;

use enemies::arena::FRAME;

/// Holds a loop to one pass a frame.
pub struct Pace {
    next_frame: Instant,
}

impl Pace {
    pub fn start() -> Self {
        Self {
            next_frame: Instant::now(),
        }
    }

    /// After a hitch the game goes on at its usual pace, and does not race to catch up.
    pub fn wait(&mut self) {
        self.next_frame = Instant::now().max(self.next_frame + FRAME);
        sleep(self.next_frame.saturating_duration_since(Instant::now()));
    }
}
