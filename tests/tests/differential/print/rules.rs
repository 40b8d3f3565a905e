//! Rules and targets.

use std::fmt::{self, Display, Formatter};

use super::{Printer, code};
use crate::chart::{Best, History, Item, Rule, Target, Trigger};

impl Printer<'_> {
    pub fn rule(&mut self, rule: &Rule) {
        let item = Some(Item::Rule(rule.tag));
        let guard = code::guard(rule.condition.as_ref());
        let trigger = match &rule.trigger {
            Trigger::On(signals) => format!("on {signals:?}{guard}"),
            Trigger::When(span) => {
                let span = span.map(|time| format!(" for {time}")).unwrap_or_default();
                format!("when {}{span}", rule.condition.as_ref().unwrap())
            }
            Trigger::After(time) => format!("after {time}{guard}"),
            Trigger::Done(Some(state)) => format!("done S{state}{guard}"),
            Trigger::Done(None) => format!("done{guard}"),
            Trigger::Failed => format!("failed{guard}"),
            Trigger::Best(best) => return self.best(best, item),
        };
        let target = rule
            .target
            .as_ref()
            .map(|target| format!(" {target}"))
            .unwrap_or_default();
        let end = rule
            .effect
            .as_ref()
            .map_or(";".into(), |block| format!(" {block}"));
        self.line(format_args!("{trigger} =>{target}{end}"), item);
    }

    fn best(&mut self, best: &Best, item: Option<Item>) {
        let head = best
            .margin
            .map_or("best".into(), |(margin, mentions_params)| {
                format!(
                    "best margin {}",
                    code::echo(code::number(margin), mentions_params)
                )
            });
        self.nest(head, item, |this| {
            for arm in &best.arms {
                let (score, input) = (code::number(arm.score), code::input(arm.input));
                let guard = code::guard(arm.condition.as_ref());
                this.line(
                    format_args!("c.score({score}, {input}){guard} => {};", arm.target),
                    Some(Item::BestArm(arm.target.state, arm.score.to_bits())),
                );
            }
        });
    }
}

impl Display for Target {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let mut path = Vec::new();
        for (state, values) in &self.given {
            let values: Vec<_> = values
                .iter()
                .map(|&value| code::value("look", value))
                .collect();
            path.push(format!("S{state}({})", values.join(", ")));
        }
        if self.given.last().is_none_or(|given| given.0 != self.state) {
            path.push(format!("S{}", self.state));
        }
        let history = match self.history {
            None => "",
            Some(History::Shallow) => "history ",
            Some(History::Deep) => "deep history ",
        };
        write!(f, "{history}{}", path.join("."))
    }
}
