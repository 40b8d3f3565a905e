//! Whether different conditions are likely to hold together, as far as their words show.
//!
//! Opposites have endless names, as `is_night` and `is_day` do. So conditions count as opposites
//! unless they are of the few kinds that are known to overlap.

use super::operands::names;
use crate::model::complements::comparison;

/// The text of a fact, and whether it is true.
pub type Claim<'a> = (&'a str, bool);

const NOTICING_WORDS: &str = "see sees seen sight visible spots spotted detects detected hear hears \
    heard aware alerted aggro";
const TARGET_WORDS: &str = "target enemy foe player prey";
const NEARNESS_WORDS: &str = "near nearby close range reach melee adjacent";
const DISTANCE_WORDS: &str = "dist distance";
/// Words that turn the others round, as in `out_of_range` and `lost_sight`.
const OPPOSING_WORDS: &str = "far away out outside beyond distant lost lose gone hidden unseen blind \
    no not none cannot empty full done finished over ended complete dead calm clear escaped safe too";

/// Whether all of `conditions`, each given as what it needs, are likely to hold at once.
pub fn overlap(conditions: &[Vec<Claim<'_>>]) -> bool {
    let is_opposing = |it: &Claim<'_>| it.1 && has_word(it.0, OPPOSING_WORDS);
    let agree = |one: Claim<'_>, other: Claim<'_>| {
        bound_alike(one, other)
            || notices(one) && (notices(other) || is_near(other))
            || is_near(one) && notices(other)
    };
    !conditions.iter().flatten().any(is_opposing)
        && conditions.iter().enumerate().all(|(at, later)| {
            conditions[..at].iter().all(|earlier| {
                (earlier.iter()).any(|&one| later.iter().any(|&other| agree(one, other)))
            })
        })
}

/// Such as `c.sees_player()`, `c.has_target()` or `c.foe.is_some()`.
fn notices((text, truth): Claim<'_>) -> bool {
    let has_target = has_word(text, TARGET_WORDS) && has_word(text, "has some");
    truth && comparison(text).is_none() && (has_target || has_word(text, NOTICING_WORDS))
}

/// Such as `c.in_range()` or `c.distance() < 2.0`.
fn is_near(claim: Claim<'_>) -> bool {
    match low_and_high(claim) {
        Some([low, _]) => has_word(low, DISTANCE_WORDS),
        None => claim.1 && comparison(claim.0).is_none() && has_word(claim.0, NEARNESS_WORDS),
    }
}

/// Whether both bound one term from the same side, as `d < 9` and `d < 2` do.
pub fn bound_alike(one: Claim<'_>, other: Claim<'_>) -> bool {
    let sides = low_and_high(one).zip(low_and_high(other));
    sides.is_some_and(|(one, other)| (one[0] == other[0]) != (one[1] == other[1]))
}

fn low_and_high((text, truth): Claim<'_>) -> Option<[&str; 2]> {
    let (left, operator, right) = comparison(text)?;
    (operator == "<").then_some(if truth { [left, right] } else { [right, left] })
}

/// Whether a name in `text` has one of `words` between its underscores.
pub fn has_word(text: &str, words: &str) -> bool {
    let is_listed = |word| words.split(' ').any(|it| it == word);
    names(text)
        .iter()
        .any(|name| name.split('_').any(is_listed))
}
