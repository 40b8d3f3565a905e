//! Failures and final states that nothing takes. The state would stand idle after one.

use quote::quote;

use super::Linter;
use crate::diagnostics::Lint;
use crate::model::{Action, Callee, Embed, Flows, Query, ROOT, Rule, StateId, StepKind, Trigger};
use crate::tokens;

impl Linter<'_> {
    pub fn endings(&mut self) {
        let model = self.model;
        // The failure of a `routine!` is for its caller.
        if model.exported.is_some() {
            return;
        }
        let mut flows = Flows::new(model);
        for (id, state) in model.states.iter().enumerate().skip(ROOT + 1) {
            if !model.can_become_done(id) || self.is_left_anyway(id) {
                continue;
            }
            let named = model
                .rules_of(id)
                .find(|(_, it)| matches!(it.trigger, Trigger::Done(Some(_))));
            match (named, state.embed()) {
                (Some((_, rule)), Some(embed)) => self.embedded_endings(rule, embed),
                (Some((_, rule)), None) => self.own_endings(rule),
                (None, _) => self.failures(id, &mut flows),
            }
        }
    }

    /// Whether something takes every ending of a state: a plain `done` or `failed`, which may be that
    /// of its parallel state, or an `after` that leaves it.
    fn is_left_anyway(&self, state: StateId) -> bool {
        let model = self.model;
        let mut notices = std::iter::successors(Some(state), |&it| model.parallel_parent(it));
        let takes_all = |rule: &Rule| matches!(rule.trigger, Trigger::Done(None) | Trigger::Failed);
        let leaves = |rule: &Rule| {
            let is_elsewhere = |target| !model.are_side_by_side(target, state);
            matches!(rule.trigger, Trigger::After(_))
                && rule.target_state().is_some_and(is_elsewhere)
                && (rule.state == state || !model.leads_inwards(rule))
        };
        notices.any(|it| model.rules_of(it).any(|(_, rule)| takes_all(rule)))
            || model
                .lineage(state)
                .any(|it| model.rules_of(it).any(|(_, rule)| leaves(rule)))
    }

    /// The final states that the `done` rules of `state` name.
    fn taken(&self, state: StateId) -> Vec<String> {
        let mut names = Vec::new();
        for (_, rule) in self.model.rules_of(state) {
            if let Trigger::Done(Some(name)) = &rule.trigger {
                let name = name.to_string().replace("r#", "");
                if !names.contains(&name) {
                    names.push(name);
                }
            }
        }
        names
    }

    fn own_endings(&mut self, rule: &Rule) {
        let (model, taken) = (self.model, self.taken(rule.state));
        for id in model.final_children(rule.state) {
            let (ending, out) = (&model.states[id], model.declarations.out.as_ref());
            let raises = ending
                .enter
                .as_ref()
                .zip(out)
                .is_some_and(|(code, out)| tokens::uses(&code.tokens, out));
            let is_reached = self.reached.map_or(self.reachable[id], |it| it.states[id]);
            if is_reached
                && !taken.contains(&ending.label())
                && !raises
                && !model.is_queried(Query::In, id)
            {
                let (name, parent) = (&ending.name, &model.states[rule.state].name);
                let message = format!(
                    "`{parent}` can end in `{name}`, and no rule takes that ending: add `done {name}` or `done`{}",
                    self.way_to(id)
                );
                let mut levels = [&ending.notes.levels, &rule.notes.levels].into_iter();
                let levels = levels
                    .find(|it| it.of(Lint::UnhandledEnding).is_some())
                    .unwrap_or(&ending.notes.levels);
                self.warn(Lint::UnhandledEnding, levels, name.span(), message);
            }
        }
    }

    /// Only the compiler can see the other brain's tables.
    fn embedded_endings(&mut self, rule: &Rule, embed: &Embed) {
        let (model, taken) = (self.model, self.taken(rule.state));
        let mut heard = Vec::new();
        for (_, rule) in model.lineage(rule.state).flat_map(|it| model.rules_of(it)) {
            if let (Trigger::On(pattern), Some(_)) = (&rule.trigger, &rule.target) {
                heard.push(&pattern.label);
            }
        }
        let (krate, brain) = (model.header.library(), &embed.brain);
        let only_if = quote! {
            #krate::runtime::endings::has_other(<#brain as #krate::Brain>::GRAPH, &[#(#taken),*], &[#(#heard),*])
        };
        let message = format!(
            "the brain in `{}` can finish in another state than `{}`, and no rule takes that ending: add a `done` rule for each of its final states, or a plain `done`",
            model.states[rule.state].name,
            taken.join("` or `")
        );
        self.warn_if(
            Some(only_if),
            Lint::UnhandledEnding,
            &rule.notes.levels,
            rule.keyword,
            message,
        );
    }

    fn failures(&mut self, id: StateId, flows: &mut Flows) {
        let (model, state) = (self.model, &self.model.states[id]);
        let Some(steps) = state.sequence() else {
            return;
        };
        if self
            .reached
            .is_some_and(|it| it.states[id] && !it.failures[id])
        {
            return;
        }
        let (own, calls) = flows.failures(steps);
        let (krate, name) = (model.header.library(), &state.name);
        let mut none_before = quote!();
        let calls = calls.into_iter();
        for (step, call) in own
            .map(|it| (it, None))
            .into_iter()
            .chain(calls.map(|(it, call)| (it, Some(call))))
        {
            let (step, label) = (&model.steps[step], &model.steps[step].label);
            let message = match step.kind {
                StepKind::Action(Action::Fail) => {
                    format!("nothing in `{name}` takes this failure: add a `failed` or `done` rule")
                }
                StepKind::Goto(_) => format!(
                    "`{label}` fails during a cooldown, and nothing in `{name}` takes the failure: test `ready` first, or add a `failed` or `done` rule"
                ),
                _ => format!(
                    "`{label}` can fail, and nothing in `{name}` takes the failure: add `else {{ … }}`, or a `failed` or `done` rule"
                ),
            };
            let routine = call
                .and_then(|it| model.steps[it].kind.callee())
                .and_then(Callee::path);
            let only_if = routine.map(|routine| {
                let fails = quote!(<#routine as #krate::runtime::embed::Routine>::CAN_FAIL);
                let test = quote!(#none_before #fails);
                none_before.extend(quote!(!#fails &&));
                test
            });
            self.warn_if(
                only_if,
                Lint::UnhandledFailure,
                &step.levels,
                step.span,
                message,
            );
        }
    }
}
