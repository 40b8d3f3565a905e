//! States that change on every tick, and raised signals that chase each other.

use super::Linter;
use crate::diagnostics::{Level, Lint};
use crate::explore::{Cause, Cycle, Move};
use crate::model::Trigger;

impl Linter<'_> {
    pub fn churn(&mut self, cycles: &[Cycle]) {
        let mut told: Vec<Move> = Vec::new();
        for cycle in cycles {
            // Cycles that share a move have one cause.
            if !cycle.moves.iter().any(|made| told.contains(made)) {
                told.extend(&cycle.moves);
                self.cycle(cycle);
            }
        }
        for made in told {
            self.churning.extend(made.target);
        }
    }

    fn cycle(&mut self, cycle: &Cycle) {
        let (model, moves) = (self.model, &*cycle.moves);
        let (first, last) = (self.origin(moves[0]), self.origin(moves[moves.len() - 1]));
        let pulls_back = matches!(moves[0].cause, Cause::Rule(id) if matches!(model.rules[id].trigger, Trigger::When(_)) && model.can_hold(&model.rules[id]));
        let is_flip_flop = moves.len() == 2 && first.label == last.label;

        let mut story = match &cycle.held[..] {
            [] => String::new(),
            [one] => format!("while `{one}` holds, "),
            all => format!("while `{}` hold, ", all.join("` and `")),
        };
        let start = &model.states[moves[moves.len() - 1].target.unwrap_or(last.state)].name;
        if cycle.is_in_one_call {
            story += "raised signals chase each other until the call overruns: ";
            for &made in moves {
                story.extend(["`", self.origin(made).label, "` → "]);
            }
            story.extend([
                "`",
                first.label,
                "`: drop one `raise`, or give a rule an `if` that its block makes false",
            ]);
        } else {
            story.extend([
                "the state changes on every tick: `",
                &start.to_string(),
                "`",
            ]);
            for &made in moves {
                story += &self.tell(made);
            }
            let mend = if pulls_back {
                format!(
                    ". `{}` fires in every other state of `{}`: move it into the states that it should leave, or put `{start}` inside its target",
                    first.label, model.states[first.state].name
                )
            } else if is_flip_flop {
                ". Negate one condition, or add a `for`".to_owned()
            } else {
                ". Let one of these states take time, with a `for` or a `wait`, or change a condition".to_owned()
            };
            story += &mend;
        }

        // The level may be set on any of its rules. `flip_flop` denies only what it used to find.
        let mut place = if pulls_back { first } else { last };
        let mut levels = place.levels.clone();
        for &made in moves {
            let origin = self.origin(made);
            let own = origin
                .levels
                .with_former(Lint::Churn, Lint::FlipFlop, is_flip_flop);
            match own.of(Lint::Churn) {
                Some(Level::Allow) => return,
                Some(Level::Deny) => levels = own,
                _ => {}
            }
            if origin.levels.is_in_variant && !place.levels.is_in_variant {
                place = origin;
            }
        }
        self.warn(Lint::Churn, &levels, place.span, story);
    }
}
