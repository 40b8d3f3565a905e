//! Step 3 of a tick: one state's polled rules, in written order.

use proc_macro2::TokenStream;

use super::Generator;
use super::fragments::nanos;
use super::names::{call_condition, instance, number, numbered, report};
use crate::model::{Duration, ROOT, Rule, RuleId, StateId, Trigger};

impl Generator<'_> {
    fn polled_rules(&self, id: StateId) -> impl Iterator<Item = (RuleId, &Rule)> {
        // A brain whose root is done is finished, so the root's `done` rules are never tried.
        let polls_completion = id != ROOT && self.can_stay_done(id);
        let rules = self.model.rules_of(id);
        rules.filter(move |(_, rule)| {
            rule.is_polled() && (polls_completion || !rule.awaits_completion())
        })
    }

    pub fn searches(&self, id: StateId) -> bool {
        self.polled_rules(id).next().is_some()
    }

    /// Statements that try a state's polled rules, and return `moved` after a transition.
    pub fn search(&self, id: StateId, moved: &TokenStream) -> Option<TokenStream> {
        if !self.searches(id) {
            return None;
        }
        let (model, krate) = (self.model, self.crate_path());
        let can_yield = self
            .polled_rules(id)
            .any(|(_, rule)| model.yields_to_committed(rule));
        let committed = can_yield
            .then(|| self.is_committed_below(&instance(), id))
            .flatten();

        let mut may_be_held = false;
        let mut attempts = Vec::new();
        for (rule_id, rule) in self.polled_rules(id) {
            let (index, attempt) = (number(rule_id), self.attempt(rule_id, moved));
            let pass_over = |flag: TokenStream, reason: TokenStream| {
                let passed =
                    report(&code!(passed_over(#index, #krate::observer::PassReason::#reason)));
                code!(if #flag { #passed } else)
            };
            let by_committed = (committed.is_some() && model.yields_to_committed(rule))
                .then(|| pass_over(code!(committed), code!(Committed)));
            let by_holding = (may_be_held && model.yields_to_holding(rule))
                .then(|| pass_over(code!(holding), code!(Holding)));
            attempts.push(code!(#by_committed #by_holding #attempt));
            may_be_held |= model.can_hold(rule);
        }

        let committed = committed.into_iter();
        let holding = may_be_held.then(|| code!(let mut holding = false;));
        Some(code!(#(let committed = #committed;)* #holding #(#attempts)*))
    }

    /// An `if` that tries one polled rule, and returns `moved` if it makes a transition.
    pub fn attempt(&self, id: RuleId, moved: &TokenStream) -> TokenStream {
        let rule = &self.model.rules[id];
        let condition = rule.condition.map_or_else(|| code!(true), call_condition);
        let result = self.result(id, moved);

        let trigger = match &rule.trigger {
            Trigger::When(span) => return self.when(id, span.as_ref(), &condition, &result),
            Trigger::After(time) => reached(id, self.layout.ages[&rule.state], time),
            Trigger::Done(Some(name)) => match self.model.child_named(rule.state, name) {
                Some(child) => self.is_active(&instance(), child),
                None => Self::guest_ended_in(rule.state, id),
            },
            Trigger::Done(None) => self.is_done(&instance(), rule.state),
            Trigger::Failed => self.has_failed(rule.state),
            Trigger::On(_) => code!(false),
        };
        if let Some(flag) = self.layout.fired.get(&id) {
            code! {
                if !self.brain.flags[#flag] && #trigger && #condition {
                    self.brain.flags[#flag] = true;
                    #result
                }
            }
        } else {
            code!(if #trigger && #condition { #result })
        }
    }

    fn when(
        &self,
        id: RuleId,
        span: Option<&Duration>,
        condition: &TokenStream,
        result: &TokenStream,
    ) -> TokenStream {
        let (rule, index) = (&self.model.rules[id], number(id));
        let target = rule.target_state().filter(|_| self.model.can_hold(rule));
        let holds = target.map(|target| {
            let is_active = self.is_active(&instance(), target);
            let held = report(&code!(held(#index)));
            code!(if #is_active { holding = true; #held } else)
        });
        let Some(time) = span else {
            let result = holds.map_or_else(|| result.clone(), |holds| code!(#holds { #result }));
            return code!(if #condition { #result });
        };
        // The condition was sampled in step 2, and the span is idle if it was false.
        let clock = self.layout.spans[&id];
        let reached = reached(id, clock, time);
        code! {
            if !self.brain.clocks[#clock].is_idle() {
                #holds if #reached {
                    self.brain.clocks[#clock] = __runtime::Clock::ZERO;
                    #result
                }
            }
        }
    }

    fn result(&self, id: RuleId, moved: &TokenStream) -> TokenStream {
        if self.model.rules[id].target.is_some() {
            let fire = self.fire(id);
            return code!(#fire return #moved;);
        }
        let effect = numbered("effect", id);
        self.rule_transition(id, &code!(self.#effect();))
    }
}

fn reached(rule: RuleId, clock: usize, time: &Duration) -> TokenStream {
    let nanos = nanos(time, &numbered("time", rule));
    let clock = code!(self.brain.clocks[#clock]);
    let timer = report(&code!(timer(#rule, #clock, nanos)));
    code!(({ let nanos = #nanos; #timer #clock.0 >= nanos }))
}
