//! Which rules fire: on a signal, and when polled.

use std::time::Duration;

use super::Run;
use super::calls::Next;
use super::timeout::Verdict;
use crate::chart::{Best, Item, Rule, StateId, Time, Trigger};
use crate::coverage::Situation;

impl<'a> Run<'_, 'a> {
    pub fn deliver(&mut self, signal: u8) {
        self.tell_observer(format!("signal {signal}"));
        let mut is_handled = false;
        self.pass(false, |run, state| {
            for rule in &run.chart.states[state].rules {
                let is_match =
                    matches!(&rule.trigger, Trigger::On(signals) if signals.contains(&signal));
                if is_match
                    && !run.is_rule_blocked(state, rule, Situation::OnBlocked)
                    && run.holds(state, rule.condition.as_ref())
                {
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
            if let Trigger::Best(best) = &rule.trigger {
                if self.poll_best(state, rule, best, &mut is_holding) == Next::Onwards {
                    return Next::Onwards;
                }
                continue;
            }
            let target = rule.target.as_ref();
            if target.is_some_and(|target| self.is_held_off(state, target.state)) {
                continue;
            }
            let timeout_target = target.filter(|_| matches!(rule.trigger, Trigger::After(_)));
            let is_ending = matches!(rule.trigger, Trigger::Done(_) | Trigger::Failed);
            if has_ended && (is_ending || timeout_target.is_some()) {
                self.cover(Situation::RuleSkippedAfterEnding);
                continue;
            }
            let is_due = match rule.trigger {
                Trigger::On(_) | Trigger::Best(_) => false,
                Trigger::Done(_) | Trigger::Failed => self.takes_ending(state, rule),
                Trigger::After(time) => {
                    !self.visit(state).spent.contains(&rule.tag)
                        && !self.is_rule_blocked(state, rule, Situation::AfterBlocked)
                        && self.duration(state, time) <= self.visit(state).clock
                        && self.holds(state, rule.condition.as_ref())
                }
                Trigger::When(span) => self.poll_when(state, rule, span, &mut is_holding),
            };
            if !is_due {
                continue;
            }
            match timeout_target.map_or(Verdict::Fires, |to| self.before_timeout(state, to)) {
                Verdict::Fires => {
                    let is_late =
                        timeout_target.is_some() || matches!(rule.trigger, Trigger::When(Some(_)));
                    if is_late && rule.binds() && !self.holds(state, rule.condition.as_ref()) {
                        self.cover(if timeout_target.is_some() {
                            Situation::BindingLostInAfter
                        } else {
                            Situation::BindingLostInFor
                        });
                        continue;
                    }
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

    /// Whether a `when` is due.
    fn poll_when(
        &mut self,
        state: StateId,
        rule: &Rule,
        span: Option<Time>,
        is_holding: &mut bool,
    ) -> bool {
        let chart = self.chart;
        let target = rule.target.as_ref().map(|target| target.state);
        let inner = target.filter(|&target| target != state && chart.contains(state, target));
        if *is_holding && inner.is_some_and(|inner| !chart.is_final(inner)) {
            return false;
        }
        let can_hold = inner.is_some_and(|inner| self.brain.is_active(inner));
        if !can_hold && self.is_rule_blocked(state, rule, Situation::WhenBlocked) {
            return false;
        }
        let is_true = match span {
            Some(_) => self.visit(state).spans.contains_key(&rule.tag),
            None => self.holds(state, rule.condition.as_ref()),
        };
        if is_true && can_hold {
            self.cover_if(rule.binds(), Situation::BindingHeld);
            *is_holding = true;
            return false;
        }
        is_true
            && span
                .is_none_or(|time| self.duration(state, time) <= self.visit(state).spans[&rule.tag])
    }

    fn poll_best(
        &mut self,
        state: StateId,
        rule: &Rule,
        best: &'a Best,
        is_holding: &mut bool,
    ) -> Next {
        // No arm leads to a final state, so what holds off one holds off all.
        if self.is_held_off(state, best.arms[0].target.state) {
            self.cover(Situation::BestYieldedToCommitted);
            return Next::Inwards;
        }
        if *is_holding {
            self.cover(Situation::BestYieldedToHolding);
            return Next::Inwards;
        }
        let Some(target) = self.pick_target(state, best) else {
            return Next::Inwards;
        };
        if self.brain.is_active(target.state) {
            self.cover(Situation::BestHeld);
            *is_holding = true;
            return Next::Inwards;
        }
        self.reach(Item::Rule(rule.tag));
        let arguments = self.arguments(state, target, false);
        self.transition(target, arguments, None);
        Next::Onwards
    }

    fn is_rule_blocked(&self, state: StateId, rule: &Rule, situation: Situation) -> bool {
        let target = rule.target.as_ref();
        target.is_some_and(|target| self.is_blocked(state, target, situation))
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
            && !self.is_rule_blocked(state, rule, Situation::EndingBlocked)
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

        let Some(target) = &rule.target else {
            self.run_block(state, rule.effect.as_ref());
            return Next::Inwards;
        };
        let arguments = self.arguments(state, target, rule.binds());
        self.transition(target, arguments, rule.effect.as_ref());
        Next::Onwards
    }
}
