//! Which rules fire: on a signal, and when polled.

use std::time::Duration;

use super::Run;
use super::calls::Next;
use super::timeout::Verdict;
use crate::chart::{Item, Rule, StateId, Trigger};
use crate::coverage::Situation;

impl Run<'_, '_> {
    pub fn deliver(&mut self, signal: u8) {
        self.tell_observer(format!("signal {signal}"));
        let mut is_handled = false;
        self.pass(false, |run, state| {
            for rule in &run.chart.states[state].rules {
                let is_match =
                    matches!(&rule.trigger, Trigger::On(signals) if signals.contains(&signal));
                if is_match && run.holds(state, rule.condition.as_ref()) {
                    is_handled = true;
                    if run.fire(state, rule) == Next::Onwards {
                        return Next::Onwards;
                    }
                }
            }
            is_handled |= run.offer(state, signal);
            Next::Inwards
        });
        if !is_handled {
            self.tell_observer(format!("unhandled {signal}"));
            self.report.unhandled = true;
        }
    }

    pub fn poll_rules(&mut self, state: StateId) -> Next {
        let chart = self.chart;
        let mut is_holding = false;
        // Whether the sequence has ended in this search, ahead of an `after`.
        let mut has_ended = false;
        for rule in &chart.states[state].rules {
            let target = rule.target.map(|(target, _)| target);
            if target.is_some_and(|target| self.is_held_off(state, target)) {
                continue;
            }
            let timeout_target = target.filter(|_| matches!(rule.trigger, Trigger::After(_)));
            let is_ending = matches!(rule.trigger, Trigger::Done(_) | Trigger::Failed);
            if has_ended && (is_ending || timeout_target.is_some()) {
                self.cover(Situation::RuleSkippedAfterEnding);
                continue;
            }
            let is_due = match rule.trigger {
                Trigger::On(_) => false,
                Trigger::Done(_) | Trigger::Failed => self.takes_ending(state, rule),
                Trigger::After(time) => {
                    !self.visit(state).spent.contains(&rule.tag)
                        && self.duration(state, time) <= self.visit(state).clock
                        && self.holds(state, rule.condition.as_ref())
                }
                Trigger::When(span) => {
                    let inner =
                        target.filter(|&target| target != state && chart.contains(state, target));
                    if is_holding && inner.is_some_and(|inner| !chart.is_final(inner)) {
                        continue;
                    }
                    let is_true = match span {
                        Some(_) => self.visit(state).spans.contains_key(&rule.tag),
                        None => self.holds(state, rule.condition.as_ref()),
                    };
                    if is_true && inner.is_some_and(|inner| self.brain.is_active(inner)) {
                        is_holding = true;
                        continue;
                    }
                    is_true
                        && span.is_none_or(|time| {
                            self.duration(state, time) <= self.visit(state).spans[&rule.tag]
                        })
                }
            };
            if !is_due {
                continue;
            }
            match timeout_target.map_or(Verdict::Fires, |to| self.before_timeout(state, to)) {
                Verdict::Fires => {
                    if self.fire(state, rule) == Next::Onwards {
                        return Next::Onwards;
                    }
                }
                Verdict::PassedOver => has_ended = true,
                Verdict::SearchOver(outer) => return Next::Past(outer),
            }
        }
        Next::Inwards
    }

    /// Whether a `committed` state below keeps a polled rule of `state` from going to `target`.
    fn is_held_off(&self, state: StateId, target: StateId) -> bool {
        let (chart, brain) = (self.chart, &*self.brain);
        let finishes =
            chart.is_final(target) && chart.states[target].parent == Some(chart.root_of(state));
        let is_busy = |inner: StateId| {
            chart.states[inner].committed && brain.is_active(inner) && !brain.is_done(inner)
        };
        !finishes && chart.descendants(state).any(is_busy)
    }

    /// Whether `rule` is a `done` or a `failed` that fires now.
    pub fn takes_ending(&mut self, state: StateId, rule: &Rule) -> bool {
        let is_match = match rule.trigger {
            Trigger::Done(name) => {
                self.brain.is_done(state) && name.is_none_or(|name| self.brain.is_active(name))
            }
            Trigger::Failed => self.visit(state).failed == Some(true),
            _ => false,
        };
        is_match
            && !self.visit(state).spent.contains(&rule.tag)
            && self.holds(state, rule.condition.as_ref())
    }

    pub fn fire(&mut self, state: StateId, rule: &Rule) -> Next {
        self.reach(Item::Rule(rule.tag));
        let visit = self.visit(state);
        visit.spent.insert(rule.tag);
        visit
            .spans
            .entry(rule.tag)
            .and_modify(|span| *span = Duration::ZERO);

        let Some((target, history)) = rule.target else {
            self.run_block(state, rule.effect.as_ref());
            return Next::Inwards;
        };
        self.transition(target, history, rule.effect.as_ref());
        Next::Onwards
    }
}
