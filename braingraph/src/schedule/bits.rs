//! A set of small numbers, which gives them in order.

use alloc::vec::Vec;
use core::ops::Range;

const WORD: usize = u64::BITS as usize;

/// A bit for each number, and one for each word of those, so that a search skips what is empty.
#[derive(Clone, Default)]
pub struct Bits {
    words: Vec<u64>,
    summary: Vec<u64>,
    len: usize,
}

impl Bits {
    /// Makes room for the numbers below `end`.
    pub fn grow(&mut self, end: usize) {
        self.words.resize(end.div_ceil(WORD), 0);
        self.summary.resize(self.words.len().div_ceil(WORD), 0);
    }

    #[inline]
    pub fn len(&self) -> usize {
        self.len
    }

    /// Says whether the number is new.
    #[inline]
    pub fn insert(&mut self, number: usize) -> bool {
        let (word, bit) = (number / WORD, 1 << (number % WORD));
        let is_new = self.words[word] & bit == 0;
        self.words[word] |= bit;
        self.summary[word / WORD] |= 1 << (word % WORD);
        self.len += usize::from(is_new);
        is_new
    }

    /// Says whether the number was there.
    #[inline]
    pub fn remove(&mut self, number: usize) -> bool {
        let (word, was_there) = (number / WORD, self.contains(number));
        self.len -= usize::from(was_there);
        self.words[word] &= !(1 << (number % WORD));
        if self.words[word] == 0 {
            self.summary[word / WORD] &= !(1 << (word % WORD));
        }
        was_there
    }

    #[inline]
    pub fn contains(&self, number: usize) -> bool {
        self.words[number / WORD] >> (number % WORD) & 1 == 1
    }

    /// The least number that is at least `start`.
    #[inline]
    pub fn next(&self, start: usize) -> Option<usize> {
        let word = start / WORD;
        match self.words.get(word).filter(|_| self.len > 0)? >> (start % WORD) {
            0 => {
                let word = first_bit(&self.summary, word + 1, 0)?;
                Some(word * WORD + self.words[word].trailing_zeros() as usize)
            }
            rest => Some(start + rest.trailing_zeros() as usize),
        }
    }

    /// Removes and gives that number.
    #[inline]
    pub fn take_next(&mut self, start: usize) -> Option<usize> {
        self.next(start).inspect(|&number| _ = self.remove(number))
    }

    /// Its first unbroken run within `range`.
    #[inline(always)]
    pub fn first_run(&self, range: Range<usize>) -> Option<Range<usize>> {
        let start = self.next(range.start).filter(|&start| start < range.end)?;
        let end = first_bit(&self.words[..range.end.div_ceil(WORD)], start, u64::MAX);
        Some(start..end.map_or(range.end, |end| end.min(range.end)))
    }

    /// Its last unbroken run within `range`, which should be short.
    #[inline(always)]
    pub fn last_run(&self, range: Range<usize>) -> Option<Range<usize>> {
        let after_last = |mut end: usize, flip: u64| {
            while end > range.start {
                let word = (self.words[(end - 1) / WORD] ^ flip) << (WORD - 1 - (end - 1) % WORD);
                if word != 0 {
                    return range.start.max(end - word.leading_zeros() as usize);
                }
                end = (end - 1) / WORD * WORD;
            }
            range.start
        };
        let end = after_last(range.end, 0);
        (end > range.start).then(|| after_last(end, u64::MAX)..end)
    }
}

/// The first bit from `start` on that is set once each word has the bits of `flip` inverted.
#[inline]
fn first_bit(words: &[u64], start: usize, flip: u64) -> Option<usize> {
    let mut index = start / WORD;
    let mut word = (words.get(index)? ^ flip) & u64::MAX << (start % WORD);
    while word == 0 {
        index += 1;
        word = words.get(index)? ^ flip;
    }
    Some(index * WORD + word.trailing_zeros() as usize)
}

#[cfg(test)]
mod tests {
    use super::Bits;

    #[test]
    fn numbers_and_runs_are_found_across_words() {
        let mut bits = Bits::default();
        bits.grow(10_000);
        for number in (60..130).chain([4095, 4096, 9999]) {
            assert!(bits.insert(number) && !bits.insert(number));
        }
        assert_eq!((bits.len(), bits.next(0)), (73, Some(60)));
        let runs = [0..9999, 61..70, 130..4095].map(|it| bits.first_run(it));
        assert_eq!(runs, [Some(60..130), Some(61..70), None]);
        let runs = [0..4095, 61..70, 130..4095].map(|it| bits.last_run(it));
        assert_eq!(runs, [Some(60..130), Some(61..70), None]);
        let rest = [(); 4].map(|()| bits.take_next(130));
        assert_eq!(rest, [Some(4095), Some(4096), Some(9999), None]);
    }
}
