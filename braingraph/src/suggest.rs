//! Finding the name that was meant.

use alloc::vec::Vec;

/// The candidate that is the fewest edits from `name`, if at most half of the letters differ.
/// Letter case costs nothing, and the first wins a tie.
pub(crate) fn nearest<'a>(
    name: &str,
    candidates: impl IntoIterator<Item = &'a str>,
) -> Option<&'a str> {
    // The name comes from a file or a client, and comparing costs the product of two lengths.
    const LONGEST: usize = 256;

    let name = letters(Some(name).filter(|name| name.len() <= LONGEST)?);
    let measure = |candidate: &'a str| {
        let other = letters(candidate);
        let limit = name.len().max(other.len()) / 2;
        if name.len().abs_diff(other.len()) > limit {
            return None;
        }
        let edits = edits(&name, &other);
        (edits <= limit).then_some((edits, candidate))
    };
    let near = candidates.into_iter().filter_map(measure);
    near.min_by_key(|&(edits, _)| edits).map(|(_, found)| found)
}

#[inline]
fn letters(word: &str) -> Vec<char> {
    word.chars().flat_map(char::to_lowercase).collect()
}

/// How many letters must be added, dropped, changed, or swapped with a neighbour.
// `strsim` has this measure, but needs `std`.
#[inline]
fn edits(from: &[char], to: &[char]) -> usize {
    let mut row: Vec<usize> = (0..=to.len()).collect();
    let (mut above, mut two_above) = (row.clone(), row.clone());
    for (i, &letter) in from.iter().enumerate() {
        two_above.copy_from_slice(&above);
        above.copy_from_slice(&row);
        row[0] = i + 1;
        for (j, &wanted) in to.iter().enumerate() {
            let mut fewest = above[j] + usize::from(letter != wanted);
            fewest = fewest.min(above[j + 1] + 1).min(row[j] + 1);
            if i > 0 && j > 0 && letter == to[j - 1] && from[i - 1] == wanted {
                fewest = fewest.min(two_above[j - 1] + 1);
            }
            row[j + 1] = fewest;
        }
    }
    row[to.len()]
}

#[cfg(test)]
mod tests {
    use super::*;

    const NAMES: [&str; 4] = ["Grunt", "Hound", "boss", "hp"];

    #[test]
    fn a_slip_finds_its_name() {
        for slip in ["Grnt", "Gruntt", "Grant", "Grnut"] {
            assert_eq!(nearest(slip, NAMES), Some("Grunt"), "{slip}");
        }
        assert_eq!(nearest("ph", NAMES), Some("hp"));
    }

    #[test]
    fn letter_case_costs_nothing() {
        assert_eq!(nearest("BOSS", NAMES), Some("boss"));
        assert_eq!(nearest("ÄÖÜ", ["äöü"]), Some("äöü"));
    }

    #[test]
    fn the_nearest_wins_and_then_the_first() {
        assert_eq!(nearest("chase", ["chasing", "chased"]), Some("chased"));
        assert_eq!(nearest("bat", ["cat", "rat"]), Some("cat"));
    }

    #[test]
    fn nothing_is_suggested_when_nothing_is_near() {
        assert_eq!(nearest("dragon", NAMES), None);
        assert_eq!(nearest("", NAMES), None);
        assert_eq!(nearest(&"Grunt".repeat(1000), NAMES), None);
        assert_eq!(nearest("Grunt", []), None);
    }

    #[test]
    fn a_huge_name_is_near_nothing() {
        let huge = "a".repeat(100_000);
        assert_eq!(nearest(&huge, [huge.as_str()]), None);
    }
}
