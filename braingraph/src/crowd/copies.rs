//! Showing a sleeper's brain as it would be, had it ticked.
//!
//! Its clocks stand still while it sleeps, and a view cannot change them. So a view gets a copy
//! whose clocks are right. Otherwise a game that saves or clones the brain would lose that time.

use alloc::boxed::Box;
use alloc::vec::Vec;
use core::sync::atomic::{AtomicBool, Ordering};

use once_cell::race::OnceBox;

use super::any_brain::AnyBrain;

/// The slots whose copies are allocated and dropped together.
const CHUNK: usize = 256;

type Chunk = [OnceBox<Box<dyn AnyBrain>>; CHUNK];

/// The copies that have been made since time last passed.
#[derive(Default)]
pub(crate) struct Copies {
    chunks: Vec<OnceBox<Chunk>>,
    has_any: AtomicBool,
}

impl Copies {
    pub fn grow(&mut self, slots: u32) {
        (self.chunks).resize_with((slots as usize).div_ceil(CHUNK), OnceBox::new);
    }

    /// `brain`, after `slept` more nanoseconds.
    pub fn get(&self, slot: u32, brain: &dyn AnyBrain, slept: u64) -> &dyn AnyBrain {
        self.has_any.store(true, Ordering::Relaxed);
        let chunk = &self.chunks[slot as usize / CHUNK];
        let chunk = chunk.get_or_init(|| Box::new([const { OnceBox::new() }; CHUNK]));
        &**chunk[slot as usize % CHUNK].get_or_init(|| {
            let mut copy = brain.duplicate();
            copy.pass(slept);
            Box::new(copy)
        })
    }

    #[inline]
    pub fn clear(&mut self) {
        if core::mem::take(self.has_any.get_mut()) {
            self.chunks.fill_with(OnceBox::new);
        }
    }
}

impl Clone for Copies {
    fn clone(&self) -> Self {
        Self {
            chunks: self.chunks.iter().map(|_| OnceBox::new()).collect(),
            has_any: AtomicBool::new(false),
        }
    }
}
