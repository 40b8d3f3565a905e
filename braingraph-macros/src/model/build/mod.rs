//! From the tree to the tables. A line that names an unknown state loses its target.

mod calls;
mod conditions;
mod names;
mod routines;
mod steps;
mod variables;

use std::collections::BTreeMap;

use self::names::Declared;
use self::steps::Owner;
use super::{
    BestArm, Initial, Kind, Model, Reference, RoutineId, Rule, State, StateId, VariableId,
};
use crate::{Diagnostics, syntax};

pub fn build(mut tree: syntax::Brain, diagnostics: &mut Diagnostics) -> Model {
    let mut builder = Builder {
        model: Model {
            header: tree.header,
            declarations: tree.declarations,
            states: Vec::new(),
            rules: Vec::new(),
            steps: Vec::new(),
            conditions: Vec::new(),
            variables: Vec::new(),
            routines: Vec::new(),
            exported: None,
            other_mentions: Vec::new(),
            regions: 1,
            is_sound: tree.is_sound,
        },
        names: BTreeMap::new(),
        declared: BTreeMap::new(),
        doubtful: tree.skipped,
        compiled_out: tree.compiled_out,
        routine_names: BTreeMap::new(),
        doubtful_routines: Vec::new(),
        compiled_out_routines: tree.compiled_out_routines,
        is_exported: tree.exported.is_some(),
        scope: Vec::new(),
        diagnostics,
    };
    builder.declare_children(&mut tree.root, &mut 0);
    builder.routines(tree.routines);
    builder.model.exported = tree.exported.map(|routine| builder.signature(routine));
    builder.state(tree.root, None, 0);
    calls::bound(&mut builder.model, builder.diagnostics);
    builder.model
}

struct Builder<'a> {
    model: Model,
    names: BTreeMap<String, StateId>,
    declared: BTreeMap<StateId, Declared>,
    /// Names that an error already reported may have hidden, or made ambiguous.
    doubtful: Vec<String>,
    compiled_out: Vec<String>,
    routine_names: BTreeMap<String, RoutineId>,
    /// Those whose signature is not certain, after an error that is already reported.
    doubtful_routines: Vec<RoutineId>,
    compiled_out_routines: Vec<String>,
    is_exported: bool,
    /// The variables that this place sees, from the outside in.
    scope: Vec<VariableId>,
    diagnostics: &'a mut Diagnostics,
}

impl Builder<'_> {
    fn state(&mut self, tree: syntax::State, parent: Option<StateId>, region: usize) -> StateId {
        let id = self.model.states.len();
        // The checks report an only child that needs arguments.
        let only_child = tree.implicit_initial().filter(|it| !it.needs_arguments());
        let only_child = only_child.map(|it| it.name.clone());
        let outer_scope = self.scope.len();
        let [arguments, lets] = self.state_variables(tree.arguments, tree.lets);
        let gate = tree.gate.map(|code| self.condition(code));
        let mut initial: Vec<_> = tree
            .initial
            .into_iter()
            .filter_map(|line| self.initial(line))
            .collect();
        if let Some(name) = only_child {
            let target = Reference {
                state: id + 1,
                name,
                given: Vec::new(),
            };
            initial.push(Initial {
                target,
                condition: None,
            });
        }

        let (first_rule, first_step) = (self.model.rules.len(), self.model.steps.len());
        for rule in tree.rules {
            self.rule(rule, id);
        }
        let sequence = tree.sequence.map(|steps| {
            self.steps(
                steps,
                Owner {
                    state: id,
                    routine: None,
                },
            )
        });
        let kind = match (tree.children.is_empty(), sequence, tree.embed) {
            (false, ..) if tree.parallel.is_some() => Kind::Parallel,
            (false, ..) => Kind::Composite,
            (_, Some(steps), _) => Kind::Sequence(steps),
            (.., Some(embed)) if !embed.brain.is_ident(&self.model.header.name) => {
                Kind::Embed(embed)
            }
            _ if tree.is_final.is_some() => Kind::Final,
            _ => Kind::Plain,
        };
        self.model.states.push(State {
            notes: tree.notes,
            name: tree.name,
            kind,
            committed: tree.committed.is_some(),
            parent,
            children: Vec::new(),
            descendants: id + 1..id + 1,
            region,
            arguments,
            lets,
            cooldown: tree.cooldown,
            initial,
            gate,
            enter: tree.enter,
            exit: tree.exit,
            tick: tree.tick,
            rules: first_rule..self.model.rules.len(),
            steps: first_step..self.model.steps.len(),
        });

        for child in tree.children {
            let region = if tree.parallel.is_some() {
                self.new_region()
            } else {
                region
            };
            let child = self.state(child, Some(id), region);
            self.model.states[id].children.push(child);
        }
        self.scope.truncate(outer_scope);
        self.model.states[id].descendants.end = self.model.states.len();
        id
    }

    fn new_region(&mut self) -> usize {
        self.model.regions += 1;
        self.model.regions - 1
    }

    fn initial(&mut self, line: syntax::Initial) -> Option<Initial> {
        let condition = line.condition.map(|code| self.condition(code));
        let target = self.target(line.target)?;
        Some(Initial { target, condition })
    }

    fn rule(&mut self, tree: syntax::Rule, state: StateId) {
        let rule = Rule {
            state,
            label: tree.label(),
            notes: tree.notes,
            keyword: tree.keyword,
            trigger: tree.trigger,
            condition: tree.condition.map(|code| self.rule_condition(code)),
            history: tree.target.as_ref().and_then(|target| target.history),
            target: tree.target.and_then(|target| self.target(target.path)),
            effect: tree.effect,
            margin: tree.margin,
            arms: tree
                .arms
                .into_iter()
                .filter_map(|arm| self.best_arm(arm))
                .collect(),
        };
        self.model.rules.push(rule);
    }

    fn best_arm(&mut self, tree: syntax::BestArm) -> Option<BestArm> {
        Some(BestArm {
            label: tree.label,
            score: tree.score,
            condition: tree.condition.map(|code| self.condition(code)),
            target: self.target(tree.target?)?,
        })
    }
}
