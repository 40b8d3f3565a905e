//! Saying which targets were met.

use std::fmt::{self, Display, Formatter};

/// A list of targets, each shown as met, missed or not measured.
#[derive(Debug, Default)]
pub struct Targets {
    lines: Vec<String>,
}

impl Targets {
    /// Adds the target that `figure` is at most `limit`.
    pub fn at_most(&mut self, what: &str, figure: Option<f64>, limit: f64) {
        self.lines.push(match figure {
            Some(figure) => {
                let verdict = if figure <= limit { "met" } else { "MISSED" };
                format!("{verdict:>12}  {what}: {figure:.3}, at most {limit}")
            }
            None => format!("not measured  {what}"),
        });
    }
}

impl Display for Targets {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        self.lines.iter().try_for_each(|line| writeln!(f, "{line}"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_figure_within_its_limit_is_met() {
        let mut targets = Targets::default();
        for figure in [Some(1.1), Some(1.101), Some(f64::NAN), None] {
            targets.at_most("Time", figure, 1.1);
        }
        let text = targets.to_string();
        let verdicts: Vec<_> = text.lines().map(|line| line[..12].trim()).collect();
        assert_eq!(verdicts, ["met", "MISSED", "MISSED", "not measured"]);
    }
}
