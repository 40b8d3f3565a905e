//! Listing each piece of the user's Rust, with its type and what it may see.

use super::Lowerer;
use crate::ir::{Access, Expr, Fragment, FragmentId, Piece, Type};
use crate::model::{
    Action, Arguments, Code, ConditionId, Duration, RuleId, Sink, StateId, StepId, StepKind,
    Trigger, Value, VariableId,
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
        (0..model.states.len()).for_each(|id| self.declare_state(id, &scope));
        // Those of lines that an error has dropped.
        (0..model.conditions.len()).for_each(|id| self.declare_condition(Some(id), &scope));
    }

    /// The nanoseconds of a rule's duration. A unit literal needs no fragment.
    pub(super) fn nanos(&self, piece: Piece, time: &Duration) -> Expr {
        time.nanos.map_or_else(|| self.rust(piece), Expr::Number)
    }

    fn declare_state(&mut self, id: StateId, scope: &Scope) {
        let state = &self.model.states[id];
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
        for line in &state.initial {
            self.declare_condition(line.condition, scope);
        }
        for rule in state.rules.clone() {
            self.declare_rule(rule, scope.clone());
        }
        self.declare_steps(state.sequence().unwrap_or_default(), scope.clone());
    }

    fn declare_rule(&mut self, id: RuleId, mut scope: Scope) {
        let rule = &self.model.rules[id];
        match &rule.trigger {
            Trigger::When(Some(time)) | Trigger::After(time) => {
                self.declare_time(Piece::Time(id), time, &scope);
            }
            Trigger::On(pattern) => self.declare_pattern(Piece::Pattern(id), pattern, &mut scope),
            Trigger::When(None) | Trigger::Done(_) | Trigger::Failed | Trigger::Best => {}
        }
        self.declare_condition(rule.condition, &scope);
        if let Some(effect) = &rule.effect {
            self.declare(Piece::Effect(id), Source::Code(effect), Type::Unit, &scope);
        }
    }

    fn declare_steps(&mut self, steps: &[StepId], mut scope: Scope) {
        for &id in steps {
            let kind = &self.model.steps[id].kind;
            self.declare_step(id, &scope);
            for body in kind.bodies() {
                let mut inside = scope.clone();
                if let StepKind::For { variable, .. } = kind {
                    inside.variables.push(*variable);
                }
                self.declare_steps(body, inside);
            }
            if let (StepKind::Let { variable, .. }, _) | (_, Some(Sink::Let(variable))) =
                (kind, kind.sink())
            {
                scope.variables.push(*variable);
            }
        }
    }

    fn declare_step(&mut self, id: StepId, scope: &Scope) {
        let (step, piece) = (&self.model.steps[id], Piece::Step(id));
        let (source, ty) = match &step.kind {
            StepKind::Action(Action::Rust(code) | Action::Defer(code)) => {
                (Source::Code(code), Type::Unit)
            }
            StepKind::Action(Action::Wait(time)) | StepKind::Timeout { time, .. } => {
                return self.declare_time(piece, time, scope);
            }
            StepKind::Action(Action::WaitBetween(low, high)) => {
                self.declare_time(piece, low, scope);
                return self.declare_time(Piece::StepEnd(id), high, scope);
            }
            StepKind::Action(Action::Return(Some(value))) => {
                (Source::Value(value), Type::Output(step.routine))
            }
            StepKind::Run { .. } if self.model.declarations.commands.is_none() => return,
            StepKind::Run { command, .. } => (Source::Code(command), Type::Command),
            StepKind::Let {
                variable,
                value,
                is_tried,
                ..
            } => {
                let ty = if *is_tried {
                    Type::Tried
                } else {
                    Type::Variable
                };
                (Source::Value(value), ty(*variable))
            }
            StepKind::Repeat { count, .. } => (Source::Code(count), Type::Count),
            StepKind::For {
                variable, items, ..
            } => (Source::Code(items), Type::Item(*variable)),
            StepKind::Call { arguments, .. } => (Source::Arguments(arguments), Type::Arguments(id)),
            StepKind::WaitUntil(condition) | StepKind::If { condition, .. } => {
                return self.declare_condition(Some(*condition), scope);
            }
            StepKind::Loop { condition, .. } => return self.declare_condition(*condition, scope),
            StepKind::WaitOn {
                pattern,
                condition,
                effect,
            } => {
                let mut scope = scope.clone();
                self.declare_pattern(piece, pattern, &mut scope);
                self.declare_condition(*condition, &scope);
                if let Some(effect) = effect {
                    self.declare(Piece::StepEnd(id), Source::Code(effect), Type::Unit, &scope);
                }
                return;
            }
            StepKind::Choice { arms, .. } => {
                for (index, arm) in arms.iter().enumerate() {
                    self.declare_condition(arm.condition, scope);
                    self.declare(
                        Piece::Weight(id, index),
                        Source::Code(&arm.weight),
                        Type::Weight,
                        scope,
                    );
                }
                return;
            }
            StepKind::Action(Action::Break | Action::Fail | Action::Return(None))
            | StepKind::Fork { .. }
            | StepKind::Goto(_) => return,
        };
        self.declare(piece, source, ty, scope);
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
        if let Some(&id) = self.fragments.get(&piece) {
            return id;
        }
        let (model, uses) = (self.model, |name| tokens::uses(&source.code().tokens, name));
        let name = |id: VariableId| &model.variables[id].name;
        let mut variables = Vec::new();
        for &id in scope.variables.iter().rev() {
            if uses(name(id)) && !variables.iter().any(|&inner| name(inner) == name(id)) {
                variables.push(id);
            }
        }
        let access = match ty {
            Type::Bool | Type::Nanos | Type::Weight | Type::Item(_) | Type::Params => Access::Read,
            _ => Access::Write,
        };
        let params = model.declarations.params.as_ref();
        let id = FragmentId(self.sources.len());
        self.sources.push(source);
        self.program.fragments.push(Fragment {
            piece,
            ty,
            access,
            uses_params: params.is_some_and(|params| uses(&params.name)),
            variables,
            pattern: scope.pattern,
        });
        self.fragments.insert(piece, id);
        id
    }
}
