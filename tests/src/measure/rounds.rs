//! Timing on a machine that has other work to do.

use std::hint::black_box;
use std::time::{Duration, Instant};

/// The least that `measure` gives for each contender.
///
/// Each round measures every contender once, so that a busy moment falls on all of them.
pub fn best_of<T>(
    rounds: usize,
    contenders: &[T],
    mut measure: impl FnMut(&T) -> Duration,
) -> Vec<Duration> {
    let mut best = vec![Duration::MAX; contenders.len()];
    for _ in 0..rounds {
        for (contender, best) in contenders.iter().zip(&mut best) {
            *best = measure(contender).min(*best);
        }
    }
    best
}

/// How long `work` takes by the clock. Its result counts as used.
pub fn timed<T>(work: impl FnOnce() -> T) -> Duration {
    let start = Instant::now();
    black_box(work());
    start.elapsed()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn rounds_are_interleaved_and_the_least_is_kept() {
        let mut order = String::new();
        let mut times = [5, 2, 3, 9, 4, 7].map(Duration::from_secs).into_iter();
        let best = best_of(3, &['a', 'b'], |&name| {
            order.push(name);
            times.next().unwrap()
        });
        assert_eq!(order, "ababab");
        assert_eq!(best, [3, 2].map(Duration::from_secs));
    }
}
