//! Where the arms of a `best` rule may lead.

use crate::Diagnostics;
use crate::model::Model;

pub fn check(model: &Model, diagnostics: &mut Diagnostics) {
    for rule in &model.rules {
        let owner = &model.states[rule.state];
        for (at, arm) in rule.arms.iter().enumerate() {
            let (state, name) = (arm.target.state, &arm.target.name);
            let message = if !owner.descendants.contains(&state) {
                format!(
                    "`{name}` is not inside `{}`: `best` picks among descendants, so move the rule out, or use a `when`",
                    owner.name
                )
            } else if model.states[state].is_final() {
                format!("`{name}` is final, so `best` cannot keep it active: reach it by a `when`")
            } else if rule.arms[..at]
                .iter()
                .any(|other| other.target.state == state)
            {
                format!(
                    "an earlier arm leads to `{name}` too: merge the two, as in `a.max(b) => {name};`"
                )
            } else {
                continue;
            };
            diagnostics.error(name.span(), message);
        }
    }
}
