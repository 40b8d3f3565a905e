//! Listing each piece of the user's Rust, with its type and what it may see.

mod steps;

use super::Lowerer;
use crate::ir::{Access, Expr, Fragment, FragmentId, Piece, Referrer, Type};
use crate::model::{
    Arguments, Code, ConditionId, Duration, ROOT, Reference, RuleId, StateId, Trigger, Value,
    VariableId,
};
use crate::tokens;
use crate::tokens::pattern::Pattern;

/// The tokens of a fragment.
#[derive(Clone, Copy)]
pub enum Source<'a> {
    Code(&'a Code),
    Value(&'a Value),
    Arguments(&'a Arguments),
}

impl<'a> Source<'a> {
    pub fn code(self) -> &'a Code {
        match self {
            Self::Code(code) => code,
            Self::Value(value) => &value.code,
            Self::Arguments(arguments) => &arguments.written,
        }
    }
}

/// What a fragment sees beside the brain's own names.
#[derive(Clone, Default)]
struct Scope {
    /// Outermost first.
    variables: Vec<VariableId>,
    pattern: Option<FragmentId>,
}

impl Scope {
    fn of(variables: &[VariableId]) -> Self {
        let (variables, pattern) = (variables.to_vec(), None);
        Self { variables, pattern }
    }
}

impl<'a> Lowerer<'a> {
    pub(super) fn declare_fragments(&mut self) {
        let model = self.model;
        if model.usable_context().is_none() {
            return;
        }
        if let Some(draw) = &model.declarations.random {
            self.declare(
                Piece::Random,
                Source::Code(draw),
                Type::Draw,
                &Scope::default(),
            );
        }
        for routine in &model.routines {
            self.declare_steps(&routine.steps, Scope::of(&routine.arguments));
        }
        let arguments = model.exported.as_ref().map(|it| &it.arguments[..]);
        let scope = Scope::of(arguments.unwrap_or_default());
        self.declare_state(ROOT, scope);
    }

    /// The nanoseconds of a rule's duration. A unit literal needs no fragment.
    pub(super) fn nanos(&self, piece: Piece, time: &Duration) -> Expr {
        time.nanos.map_or_else(|| self.rust(piece), Expr::Number)
    }

    fn declare_state(&mut self, id: StateId, mut scope: Scope) {
        let (model, state) = (self.model, &self.model.states[id]);
        for &variable in state.arguments.iter().chain(&state.lets) {
            if let Some(value) = &model.variables[variable].value {
                let id = self.declare(
                    Piece::Variable(variable),
                    Source::Value(value),
                    Type::Variable(variable),
                    &scope,
                );
                if state.arguments.contains(&variable) {
                    self.program.fragments[id.0].access = Access::Read;
                }
            }
            scope.variables.push(variable);
        }
        let scope = &scope;
        if let Some(time) = &state.cooldown {
            self.declare_time(Piece::Cooldown(id), time, scope);
        }
        let tick = state.tick.as_ref().map(|tick| &tick.block);
        let argument = state.embed().and_then(|embed| embed.params.as_ref());
        for (piece, code, ty) in [
            (Piece::Enter(id), state.enter.as_ref(), Type::Unit),
            (Piece::Exit(id), state.exit.as_ref(), Type::Unit),
            (Piece::Tick(id), tick, Type::Unit),
            (Piece::Argument(id), argument, Type::Params),
        ] {
            if let Some(code) = code {
                self.declare(piece, Source::Code(code), ty, scope);
            }
        }
        self.declare_condition(state.gate, scope);
        for (index, line) in state.initial.iter().enumerate() {
            self.declare_condition(line.condition, scope);
            self.declare_target(Referrer::Initial(id, index), &line.target, scope);
        }
        for rule in state.rules.clone() {
            self.declare_rule(rule, scope.clone());
        }
        self.declare_steps(state.sequence().unwrap_or_default(), scope.clone());
        for &child in &state.children {
            self.declare_state(child, scope.clone());
        }
    }

    fn declare_rule(&mut self, id: RuleId, mut scope: Scope) {
        let rule = &self.model.rules[id];
        match &rule.trigger {
            Trigger::When(Some(time)) | Trigger::After(time) => {
                self.declare_time(Piece::Time(id), time, &scope);
            }
            Trigger::On(pattern) => self.declare_pattern(Piece::Pattern(id), pattern, &mut scope),
            Trigger::Best => self.declare_best(id, &scope),
            Trigger::When(None) | Trigger::Done(_) | Trigger::Failed => {}
        }
        if let Some(condition) = rule.condition.filter(|_| self.binds(id)) {
            self.declare_bound(id, condition, &mut scope);
        } else {
            self.declare_condition(rule.condition, &scope);
            if let Some(target) = &rule.target {
                self.declare_target(Referrer::Rule(id), target, &scope);
            }
        }
        if let Some(effect) = &rule.effect {
            self.declare(Piece::Effect(id), Source::Code(effect), Type::Unit, &scope);
        }
    }

    fn declare_best(&mut self, id: RuleId, scope: &Scope) {
        let rule = &self.model.rules[id];
        if let Some(margin) = &rule.margin {
            self.declare(Piece::Margin(id), Source::Code(margin), Type::Weight, scope);
        }
        for (index, arm) in rule.arms.iter().enumerate() {
            self.declare(
                Piece::Score(id, index),
                Source::Code(&arm.score),
                Type::Weight,
                scope,
            );
            self.declare_condition(arm.condition, scope);
            self.declare_target(Referrer::Arm(id, index), &arm.target, scope);
        }
    }

    fn declare_target(&mut self, referrer: Referrer, target: &'a Reference, scope: &Scope) {
        for (state, given) in &target.given {
            let ty = Type::Given(*state, given.values.len());
            self.declare(
                Piece::Given(referrer, *state),
                Source::Arguments(given),
                ty,
                scope,
            );
        }
    }

    /// A condition that binds is one fragment with its target's arguments, and is added to `scope`.
    fn declare_bound(&mut self, rule: RuleId, id: ConditionId, scope: &mut Scope) {
        let (model, condition) = (self.model, &self.model.conditions[id]);
        let fragment = self.declare(
            Piece::Condition(id),
            Source::Code(&condition.code),
            Type::Bound(rule),
            scope,
        );
        for (_, given) in model.rules[rule].target.iter().flat_map(|it| &it.given) {
            self.note_uses(fragment, &given.written, scope);
        }
        let bound = condition.bound_names();
        scope
            .variables
            .retain(|&it| !bound.contains(&model.variables[it].name));
        scope.pattern = Some(fragment);
    }

    /// Adds a pattern to `scope`, where what it binds hides the variables of those names.
    fn declare_pattern(&mut self, piece: Piece, code: &'a Code, scope: &mut Scope) {
        let (bound, variables) = (Pattern::new(&code.tokens).names(), &self.model.variables);
        scope
            .variables
            .retain(|&it| !bound.contains(&variables[it].name));
        scope.pattern =
            Some(self.declare(piece, Source::Code(code), Type::Pattern, &Scope::default()));
    }

    fn declare_condition(&mut self, id: Option<ConditionId>, scope: &Scope) {
        if let Some(id) = id {
            let source = Source::Code(&self.model.conditions[id].code);
            self.declare(Piece::Condition(id), source, Type::Bool, scope);
        }
    }

    fn declare_time(&mut self, piece: Piece, time: &'a Duration, scope: &Scope) {
        if time.nanos.is_none() {
            self.declare(piece, Source::Code(&time.code), Type::Nanos, scope);
        }
    }

    fn declare(&mut self, piece: Piece, source: Source<'a>, ty: Type, scope: &Scope) -> FragmentId {
        let access = match ty {
            Type::Unit
            | Type::Command
            | Type::Count
            | Type::Draw
            | Type::Variable(_)
            | Type::Tried(_)
            | Type::Arguments(_)
            | Type::Output(_) => Access::Write,
            _ => Access::Read,
        };
        let id = FragmentId(self.sources.len());
        self.sources.push(source);
        self.program.fragments.push(Fragment {
            piece,
            ty,
            access,
            uses_params: false,
            variables: Vec::new(),
            pattern: scope.pattern,
        });
        self.fragments.insert(piece, id);
        self.note_uses(id, source.code(), scope);
        id
    }

    /// Gives a fragment the params and the variables that `code` names. Inner ones hide outer ones.
    fn note_uses(&mut self, id: FragmentId, code: &Code, scope: &Scope) {
        let (model, fragment) = (self.model, &mut self.program.fragments[id.0]);
        let (uses, name) = (
            |name| tokens::uses(&code.tokens, name),
            |id: VariableId| &model.variables[id].name,
        );
        for &id in scope.variables.iter().rev() {
            if uses(name(id))
                && !fragment
                    .variables
                    .iter()
                    .any(|&inner| name(inner) == name(id))
            {
                fragment.variables.push(id);
            }
        }
        let params = model.declarations.params.as_ref();
        fragment.uses_params |= params.is_some_and(|params| uses(&params.name));
    }
}
