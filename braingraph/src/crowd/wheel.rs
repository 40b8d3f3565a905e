//! Spreading the agents of a tier over the frames of its period.

use alloc::vec;
use alloc::vec::Vec;

use super::tier::{most_to_join, most_to_stay};

/// Where a slot is listed in its wheel.
#[derive(Clone, Copy)]
pub(super) struct Seat {
    bucket: u16,
    index: u32,
}

impl Seat {
    /// Its place in its bucket.
    #[inline]
    pub fn index(self) -> usize {
        self.index as usize
    }
}

/// One tier: a bucket of slots for each frame of its period. A frame looks at one bucket only.
#[derive(Clone)]
pub(super) struct Wheel {
    buckets: Vec<Vec<u32>>,
    period: u16,
    /// The slots in all the buckets.
    len: usize,
    /// The bucket of the coming frame.
    hand: u16,
    /// Where the search for a light bucket goes on.
    filling: u16,
}

impl Wheel {
    pub fn new(period: u16) -> Self {
        Self {
            buckets: vec![Vec::new(); period.into()],
            period,
            len: 0,
            hand: 0,
            filling: 0,
        }
    }

    pub fn period(&self) -> u16 {
        self.period
    }

    /// Moves on by a frame, and gives the slots whose turn it is.
    pub fn turn(&mut self) -> &[u32] {
        let due = self.hand;
        self.hand = (due + 1) % self.period;
        &self.buckets[usize::from(due)]
    }

    /// Seats `slot` in a bucket that holds no more than the mean, give or take the slack.
    pub fn join(&mut self, slot: u32) -> Seat {
        let most = most_to_join(self.len, self.buckets.len());
        while self.size(self.filling) > most {
            self.filling = (self.filling + 1) % self.period;
        }
        let (bucket, size) = (self.filling, self.size(self.filling));
        if size == self.buckets[usize::from(bucket)].capacity() {
            // They grow together, so only a tier that is larger than ever before allocates.
            for bucket in &mut self.buckets {
                bucket.reserve((size + 1).saturating_sub(bucket.len()));
            }
        }
        self.buckets[usize::from(bucket)].push(slot);
        self.len += 1;
        let index = u32::try_from(size).expect("slots are counted in a `u32`");
        Seat { bucket, index }
    }

    /// Empties `seat`, and gives the slot that has moved into it.
    pub fn leave(&mut self, seat: Seat) -> Option<u32> {
        let bucket = &mut self.buckets[usize::from(seat.bucket)];
        bucket.swap_remove(seat.index());
        self.len -= 1;
        bucket.get(seat.index()).copied()
    }

    /// A slot to move out of the bucket that has just had its turn, if that is too far above
    /// the mean, as when other buckets have emptied.
    pub fn surplus(&self) -> Option<u32> {
        let turned = self.hand.checked_sub(1).unwrap_or(self.period - 1);
        let bucket = &self.buckets[usize::from(turned)];
        let is_crowded = bucket.len() > most_to_stay(self.len, self.buckets.len());
        bucket.last().copied().filter(|_| is_crowded)
    }

    #[inline]
    fn size(&self, bucket: u16) -> usize {
        self.buckets[usize::from(bucket)].len()
    }
}
