//! What each kind of state may hold.

use super::TreeChecker;
use crate::syntax::State;

impl TreeChecker<'_> {
    pub fn root(&mut self, root: &State) {
        let contents = ["sequence", "embed"].map(|keyword| Some((keyword, root.line(keyword)?)));
        if let Some((keyword, span)) = contents.into_iter().flatten().next() {
            let message = format!("the root holds only states: put this `{keyword}` in a `state`");
            self.diagnostics.error(span, message);
        } else if root.children.is_empty() && !self.may_have_lost(&["state"]) {
            let message = format!(
                "`{}` has no states: add one, such as `state Idle;`",
                root.name
            );
            self.diagnostics.error(root.name.span(), message);
        } else {
            self.completion(root);
        }
        for (keyword, span) in &root.lines {
            let message = match *keyword {
                "let" => {
                    "the root has no `let`: keep the value in the `blackboard`, or move this into a state"
                }
                "cooldown" => {
                    "the root is never left, so it has no `cooldown`: move this into a state"
                }
                _ => continue,
            };
            self.diagnostics.error(*span, message);
        }
        if !root.children.is_empty() {
            self.entry(root);
        }
        root.children.iter().for_each(|child| self.state(child));
    }

    fn state(&mut self, state: &State) {
        if state.is_final.is_some() {
            self.final_state(state);
        } else {
            self.contents(state);
            self.completion(state);
            match state.parallel {
                Some(_) => self.regions(state),
                None => self.entry(state),
            }
        }
        state.children.iter().for_each(|child| self.state(child));
    }

    fn final_state(&mut self, state: &State) {
        let name = &state.name;
        if let Some(span) = state.committed.or(state.parallel) {
            let message = format!(
                "`{name}` is final, so it is neither committed nor parallel: remove a word"
            );
            self.diagnostics.error(span, message);
        }
        let mut lines = state.lines.iter();
        if let Some((keyword, span)) =
            lines.find(|line| !matches!(line.0, "let" | "enter" | "exit"))
        {
            let message = format!(
                "a final state has only variables, `enter` and `exit`: remove this `{keyword}`, or `final` from `{name}`"
            );
            self.diagnostics.error(*span, message);
        }
    }

    fn contents(&mut self, state: &State) {
        let has_children = !state.children.is_empty();
        let extra = match (state.line("sequence"), state.line("embed")) {
            (Some(span), _) | (_, Some(span)) if has_children => span,
            (Some(_), Some(span)) => span,
            _ => return,
        };
        let message = format!(
            "`{}` holds children, a `sequence` or an `embed`, but only one of them: move this into a child state",
            state.name
        );
        self.diagnostics.error(extra, message);
    }

    fn regions(&mut self, state: &State) {
        let name = &state.name;
        if state.children.is_empty() && !self.may_have_lost(&["state"]) {
            let message = format!("parallel state `{name}` has no regions: give it child states");
            self.diagnostics.error(name.span(), message);
        }
        if let Some(line) = state.initial.first() {
            let message =
                format!("all the regions of `{name}` are entered: move `initial` into one of them");
            self.diagnostics.error(line.keyword, message);
        }
        for span in state.children.iter().filter_map(|region| region.is_final) {
            let message = "a region cannot be final: put the final state inside a region";
            self.diagnostics.error(span, message);
        }
    }

    /// Entry must have one place to go on to, whatever the conditions say.
    fn entry(&mut self, state: &State) {
        let name = &state.name;
        let Some((last, earlier)) = state.initial.split_last() else {
            return self.missing_initial(state);
        };
        if state.children.is_empty() {
            if !self.may_have_lost(&["state"]) {
                let message =
                    format!("`{name}` has no children for `initial` to choose from: remove it");
                self.diagnostics.error(last.keyword, message);
            }
        } else if let Some(at) = earlier.iter().position(|line| line.condition.is_none()) {
            let message = format!(
                "`initial {}` above has no condition, so this line is never read: only the last has none",
                earlier[at].target.label()
            );
            self.diagnostics
                .error(state.initial[at + 1].keyword, message);
        } else if last.condition.is_some() && !self.may_have_lost(&["initial"]) {
            let message =
                "the last `initial` has no condition: add an `initial State;` below this one";
            self.diagnostics.error(last.keyword, message);
        }
    }

    fn missing_initial(&mut self, state: &State) {
        if state.children.is_empty() || state.has_best() || self.may_have_lost(&["initial", "best"])
        {
            return;
        }
        let name = &state.name;
        let message = match state.children.iter().find(|child| child.is_final.is_none()) {
            Some(child) if state.children.len() == 1 && child.needs_arguments() => {
                let names: Vec<_> = child
                    .arguments
                    .iter()
                    .map(|it| it.name.to_string())
                    .collect();
                let message = format!(
                    "`{0}` is entered with `{name}`, and needs its arguments: add `initial {0}({1});`, or give them defaults",
                    child.name,
                    names.join(", ")
                );
                return self.diagnostics.error(child.name.span(), message);
            }
            Some(_) if state.children.len() == 1 => return,
            Some(child) => format!(
                "`{name}` has several children and no `initial`: add `initial {};`, or name another",
                child.name
            ),
            None if self.may_have_lost(&["state"]) => return,
            None => format!("`{name}` needs a child that is not final, as its `initial` state"),
        };
        self.diagnostics.error(name.span(), message);
    }
}
