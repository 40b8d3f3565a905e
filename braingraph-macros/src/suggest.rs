//! Finding the name that was meant.

/// The keyword that `word` is a slip of the keyboard away from.
pub fn keyword<'a>(word: &str, keywords: &[&'a str]) -> Option<&'a str> {
    by_distance(word, keywords)
        .into_iter()
        .find(|&(distance, keyword)| distance <= (keyword.len() / 3).max(1))
        .map(|(_, keyword)| keyword)
}

/// What to write in place of the unknown `name`: the nearest of `names` if that is near, and else
/// a list of them, under the heading `plural`.
pub fn advice(name: &str, names: &[&str], plural: &str) -> String {
    const LISTED: usize = 6;

    let ranked = by_distance(name, names);
    match ranked.first() {
        None => format!("there are no {plural}"),
        Some(&(distance, nearest)) if distance * 2 <= name.len().max(nearest.len()) => {
            format!("did you mean `{nearest}`?")
        }
        Some(_) => {
            let which = if ranked.len() > LISTED {
                "nearest "
            } else {
                ""
            };
            let names = ranked.iter().take(LISTED).map(|&(_, name)| name);
            format!("the {which}{plural} are {}", list(names))
        }
    }
}

/// Whether `word` differs from `name` only in case, or by two letters that changed places.
/// Any other difference, as between `Walk` and `Talk`, could be meant.
pub fn is_mistyped(word: &str, name: &str) -> bool {
    let (word, name) = (word.to_lowercase(), name.to_lowercase());
    let is_swap = strsim::osa_distance(&word, &name) == 1 && strsim::levenshtein(&word, &name) == 2;
    let digits = |text: &str| text.replace(|it: char| !it.is_numeric(), "");
    word == name || is_swap && digits(&word) == digits(&name)
}

/// The names in backticks, with commas between.
pub fn list<'a>(names: impl IntoIterator<Item = &'a str>) -> String {
    let quoted: Vec<_> = names.into_iter().map(|name| format!("`{name}`")).collect();
    quoted.join(", ")
}

/// Nearest first. Letter case costs nothing, and ties keep their order.
fn by_distance<'a>(word: &str, names: &[&'a str]) -> Vec<(usize, &'a str)> {
    let word = word.to_lowercase();
    let mut ranked = Vec::new();
    for &name in names {
        let distance = strsim::osa_distance(&word, &name.to_lowercase());
        let place = ranked.partition_point(|&(other, _)| other <= distance);
        ranked.insert(place, (distance, name));
    }
    ranked
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_keyword_is_suggested_only_for_a_slip() {
        let keywords = ["wait", "while", "sequence"];
        assert_eq!(keyword("wiat", &keywords), Some("wait"));
        assert_eq!(keyword("Sequense", &keywords), Some("sequence"));
        assert_eq!(keyword("walk", &keywords), None);
    }

    #[test]
    fn advice_names_the_nearest_or_lists_them() {
        let advice = |name| advice(name, &["Patrol", "Chase"], "states");
        assert_eq!(advice("CHASE"), "did you mean `Chase`?");
        assert_eq!(advice("Chasing"), "did you mean `Chase`?");
        assert_eq!(advice("Flee"), "the states are `Chase`, `Patrol`");
    }
}
