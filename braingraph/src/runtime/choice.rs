//! Picking an arm of `choose` or `best`. An arm whose condition was false has no weight.

/// What a choice came to.
#[derive(Debug, Clone, Copy)]
pub struct Pick {
    /// The arm to run, if any was eligible.
    pub arm: Option<usize>,
    /// The arm that `no_repeat` left out.
    pub passed_over: Option<usize>,
}

/// Draws an arm by weight, leaving out `last` while another is eligible.
pub fn choose(weights: &[Option<f64>], last: Option<usize>, draw: impl FnOnce() -> u32) -> Pick {
    let eligible = present(weights).filter(|&(_, weight)| weight.is_finite() && weight > 0.0);
    let passed_over = last.filter(|&last| {
        eligible.clone().any(|(arm, _)| arm == last) && eligible.clone().nth(1).is_some()
    });
    let entries = eligible.filter(|&(arm, _)| Some(arm) != passed_over);
    let arm = entries.clone().next().and_then(|_| walk(&entries, draw()));
    Pick { arm, passed_over }
}

fn walk(entries: &(impl Iterator<Item = (usize, f64)> + Clone), draw: u32) -> Option<usize> {
    const DRAWS: f64 = 4_294_967_296.0;
    let total = |scale: f64| -> f64 { entries.clone().map(|(_, weight)| weight * scale).sum() };

    // Finite weights can still add up to infinity. A power of two scales them without rounding.
    let scale = if total(1.0).is_finite() {
        1.0
    } else {
        1.0 / DRAWS
    };
    let point = f64::from(draw) / DRAWS * total(scale);
    let mut reached = 0.0;
    let hit = entries.clone().find(|&(_, weight)| {
        reached += weight * scale;
        point < reached
    });
    hit.or_else(|| entries.clone().last()).map(|(arm, _)| arm)
}

/// Finds the arm with the highest score, the first on a tie.
pub fn best(scores: &[Option<f64>]) -> Pick {
    let arm = present(scores)
        .filter(|(_, score)| !score.is_nan())
        .reduce(|best, next| if next.1 > best.1 { next } else { best })
        .map(|(arm, _)| arm);
    Pick {
        arm,
        passed_over: None,
    }
}

fn present(weights: &[Option<f64>]) -> impl Iterator<Item = (usize, f64)> + Clone {
    let numbered = weights.iter().enumerate();
    numbered.filter_map(|(arm, weight)| Some((arm, (*weight)?)))
}
