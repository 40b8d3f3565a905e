//! Picking an arm of `choose` or `best`. An arm whose condition was false has no weight.

/// The least weight that is above zero.
const LEAST: f64 = f64::from_bits(1);

/// What a choice came to.
#[derive(Debug, Clone, Copy)]
pub struct Pick {
    /// The arm to run, if any was eligible.
    pub arm: Option<usize>,
    /// The arm that `no_repeat` left out.
    pub passed_over: Option<usize>,
}

/// Draws an arm by weight, leaving out `last` while another is eligible.
///
/// Inlined, these loops unroll and fixed weights fold. They count by hand because in a debug build
/// an iterator's step costs more than the rest of its pass.
#[inline(always)]
pub fn choose<const ARMS: usize>(
    weights: &[Option<f64>; ARMS],
    last: Option<usize>,
    draw: impl FnOnce() -> u32,
) -> Pick {
    let (mut shares, mut total, mut passed_over) = ([0.0; ARMS], 0.0, None);
    let mut arm = 0;
    while arm < ARMS {
        match (weights[arm], last) {
            (Some(LEAST..=f64::MAX), Some(last)) if last == arm => passed_over = Some(arm),
            (Some(weight @ LEAST..=f64::MAX), _) => {
                shares[arm] = weight;
                total += weight;
            }
            _ => {}
        }
        arm += 1;
    }
    if total > 0.0 {
        let arm = Some(walk(shares, total, draw()));
        return Pick { arm, passed_over };
    }
    // The last pick is alone. It still takes a draw, as any eligible arm would.
    if passed_over.is_some() {
        draw();
    }
    Pick {
        arm: passed_over,
        passed_over: None,
    }
}

/// The arm whose share holds the drawn point. Some share is above zero.
#[inline(always)]
fn walk<const ARMS: usize>(mut shares: [f64; ARMS], mut total: f64, draw: u32) -> usize {
    const DRAWS: f64 = 4_294_967_296.0;
    // Finite weights can still add up to infinity. A power of two scales them without rounding.
    if total > f64::MAX {
        super::cold();
        shares = shares.map(|share| share / DRAWS);
        total = shares.iter().sum();
    }
    let point = f64::from(draw) / DRAWS * total;
    let (mut arm, mut reached) = (0, 0.0);
    while arm < ARMS {
        reached += shares[arm];
        if point < reached {
            return arm;
        }
        arm += 1;
    }
    // Only rounding, with the tiniest of weights, puts the point at the very end.
    super::cold();
    shares.iter().rposition(|&share| share > 0.0).unwrap_or(0)
}

/// Finds the arm with the highest score, the first on a tie.
#[inline]
pub fn best(scores: &[Option<f64>]) -> Pick {
    let numbered = scores.iter().enumerate();
    let arm = numbered
        .filter_map(|(arm, score)| Some((arm, score.filter(|score| !score.is_nan())?)))
        .reduce(|best, next| if next.1 > best.1 { next } else { best })
        .map(|(arm, _)| arm);
    Pick {
        arm,
        passed_over: None,
    }
}
