//! Writes the outermost brain as a base, and a variant that makes it the chart's brain.

use super::{Part, Printer};
use crate::chart::{ROOT, StateId};

impl Printer<'_> {
    pub fn variant(&mut self) {
        let chart = self.chart;
        self.part = Part::Whole;
        self.nest(format_args!("pub variant S{ROOT}"), None, |this| {
            this.replaced_routines();
            this.additions(ROOT);
            for id in chart.own_descendants(ROOT) {
                let state = &chart.states[id];
                let is_replaced = chart
                    .replaced
                    .is_some_and(|outer| chart.contains(outer, id));
                if chart.replaced == Some(id) {
                    this.state("replace ", id);
                } else if state.added_rules > 0 && !is_replaced {
                    this.nest(format_args!("extend state S{id}"), None, |this| {
                        this.additions(id);
                    });
                }
            }
        });
    }

    fn additions(&mut self, id: StateId) {
        let state = &self.chart.states[id];
        self.lets(state.added_let.as_slice());
        for rule in &state.rules[..state.added_rules] {
            self.rule(rule);
        }
        for &child in &state.children {
            if self.chart.states[child].is_added {
                self.state("", child);
            }
        }
    }
}
