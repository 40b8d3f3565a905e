//! What the sender of a request and the game tell each other while it is under way.

use core::sync::atomic::{AtomicBool, AtomicU32, Ordering::Relaxed};

#[derive(Debug, Default)]
pub(super) struct Ticket {
    is_claimed: AtomicBool,
    is_stopped: AtomicBool,
    played: AtomicU32,
}

impl Ticket {
    /// The game claims it as it begins, and the sender as it gives up. True for the first.
    pub fn claim(&self) -> bool {
        !self.is_claimed.swap(true, Relaxed)
    }

    pub fn is_claimed(&self) -> bool {
        self.is_claimed.load(Relaxed)
    }

    /// Asks the game to play no more frames for it, and to answer.
    pub fn stop(&self) {
        self.is_stopped.store(true, Relaxed);
    }

    pub fn is_stopped(&self) -> bool {
        self.is_stopped.load(Relaxed)
    }

    /// Stops it, and takes it back if the game has not begun on it.
    pub fn cancel(&self) {
        self.claim();
        self.stop();
    }

    pub fn count_frame(&self) {
        self.played.fetch_add(1, Relaxed);
    }

    /// How many frames have been played for it.
    pub fn played(&self) -> u32 {
        self.played.load(Relaxed)
    }
}
