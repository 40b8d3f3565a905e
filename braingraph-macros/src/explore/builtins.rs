//! The values of expressions, and of the runtime's operations.

use super::machine::{Exit, Machine, Run};
use super::memory::Value;
use crate::ir::{Builtin, Expr, Role, SlotId, Tag, Type};
use crate::model::{ROOT, StateId};

impl Machine<'_> {
    pub fn truth(&mut self, expr: &Expr) -> Run<bool> {
        match self.value(expr) {
            Ok(Value::Number(number)) => Ok(number != 0),
            Ok(_) => Ok(self.guess(2)? == 0),
            Err(exit) => Err(exit),
        }
    }

    pub fn number(&mut self, expr: &Expr) -> Run<usize> {
        if let Value::Number(number) = self.value(expr)? {
            return Ok(number);
        }
        // No search that skips a branch is complete.
        self.work = 0;
        Err(Exit::Abandon)
    }

    pub fn value(&mut self, expr: &Expr) -> Run<Value> {
        if self.work > 1 {
            self.work -= 1;
        }
        Ok(match expr {
            Expr::Unit | Expr::Field(_) | Expr::Part(..) => Value::Open,
            Expr::Bool(truth) => Value::of(*truth),
            Expr::Number(number) => usize::try_from(*number).map_or(Value::Open, Value::Number),
            Expr::Constant(constant) => Value::Name(constant.1),
            Expr::Local(local) => self.local(*local).map_or(Value::Open, |value| *value),
            Expr::Slot(slot) => self.slot(*slot),
            Expr::Rust(id, inputs) => {
                if let Type::Bool | Type::Bound(_) | Type::Command = self.program.fragments[id.0].ty
                {
                    self.merge(std::ptr::from_ref(expr).addr())?;
                }
                return self.rust(id.0, inputs);
            }
            Expr::Take(..) => {
                self.change();
                Value::Open
            }
            Expr::Call(id, arguments) => return self.call(expr, *id, arguments),
            Expr::Sweep(id, steps) => {
                let outer = self.steps;
                self.steps = steps.unwrap_or(outer);
                let swept = self.call(expr, *id, &[]);
                self.steps = outer;
                return swept;
            }
            Expr::Builtin(builtin, arguments) => {
                if let Builtin::IsCooling
                | Builtin::HasReached
                | Builtin::Poll
                | Builtin::PollQuery
                | Builtin::CountDown = builtin
                {
                    self.merge(std::ptr::from_ref(expr).addr())?;
                }
                return self.builtin(*builtin, arguments);
            }
            Expr::At(tag, places) => {
                let place = self.place(*tag);
                Value::of(places.start.0 <= place && place < places.end.0)
            }
            Expr::ByPlace(tag, arms, rest) => {
                let range = &|at: usize| arms[at].0.start.0..arms[at].0.end.0;
                let arm = self.find(self.place(*tag), arms.len(), range);
                return self.value(arm.map_or(rest, |at| &arms[at].1));
            }
            Expr::Guest(id, request) => {
                self.merge(std::ptr::from_ref(expr).addr())?;
                return self.guest(id.0, *request);
            }
            Expr::Not(inner) => Value::of(!self.truth(inner)?),
            Expr::All(parts) | Expr::Any(parts) => {
                let (decisive, mut parts) = (matches!(expr, Expr::Any(_)), &**parts);
                while let [part, rest @ ..] = parts {
                    if self.truth(part)? == decisive {
                        return Ok(Value::of(decisive));
                    }
                    parts = rest;
                }
                Value::of(!decisive)
            }
            Expr::Is(inner, constant) => match self.value(inner)? {
                Value::Open => Value::Open,
                value => Value::of(matches!(value, Value::Name(name) if name == constant.1)),
            },
            Expr::Select(parts) => {
                let at = if self.truth(&parts[0])? { 1 } else { 2 };
                return self.value(&parts[at]);
            }
            Expr::After(ops, last) => {
                let depth = self.locals.len();
                self.all(ops)?;
                let value = self.value(last)?;
                self.locals.truncate(depth);
                value
            }
        })
    }

    /// Clocks, counters and variables are not kept: they could hold anything.
    fn slot(&self, slot: SlotId) -> Value {
        match self.program.slots[slot.0].role {
            Role::Gate(_) => match self.memory.get(slot.0) {
                0 => Value::None,
                read => Value::Number(read - 1),
            },
            Role::Fired(_)
            | Role::History(..)
            | Role::Began(_)
            | Role::Entered(_)
            | Role::Pending(_) => Value::Number(self.memory.get(slot.0)),
            _ => Value::Open,
        }
    }

    pub fn set(&mut self, target: &Expr, expr: &Expr) -> Run {
        let value = self.value(expr)?;
        match target {
            Expr::Local(local) => {
                if let Some(local) = self.local(*local) {
                    *local = value;
                }
            }
            Expr::Slot(slot) => match (self.program.slots[slot.0].role, value) {
                (Role::Gate(_), Value::Number(read)) => self.memory.set(slot.0, read + 1),
                (Role::Gate(_), _) => self.memory.set(slot.0, 0),
                // Of a span, only whether its condition was true is kept.
                (Role::Span(_), Value::Name(clock)) => {
                    self.memory.set(slot.0, usize::from(clock != "IDLE"));
                }
                // A cooldown takes time, and so ends steady play.
                (Role::Cooldown(_) | Role::ArmCooldown(_), _) if self.steady.is_some() => {
                    return Err(Exit::Abandon);
                }
                (Role::Cooldown(_) | Role::ArmCooldown(_) | Role::Variable(..), _) => self.change(),
                (_, Value::Number(number)) if matches!(self.slot(*slot), Value::Number(_)) => {
                    self.memory.set(slot.0, number);
                }
                _ => {}
            },
            _ => self.change(),
        }
        Ok(())
    }

    fn builtin(&mut self, builtin: Builtin, arguments: &[Expr]) -> Run<Value> {
        let (mut values, mut rest) = (Vec::new(), arguments);
        let was_in_list = std::mem::replace(&mut self.is_in_list, true);
        while let [argument, others @ ..] = rest {
            values.push(self.value(argument)?);
            rest = others;
        }
        self.is_in_list = was_in_list;
        let slot = match arguments {
            [Expr::Slot(slot), ..] => slot.0,
            _ => 0,
        };
        let (model, is_steady) = (self.model, self.steady.is_some());
        Ok(match (builtin, &*values) {
            (Builtin::Equal, &[Value::Number(one), Value::Number(other)]) => {
                Value::of(one == other)
            }
            (Builtin::None, _) => Value::None,
            (Builtin::IsSome, [value]) => Value::of(!matches!(value, Value::None)),
            (Builtin::OrDefault, [Value::None]) => Value::of(false),
            (Builtin::Zero, _) => Value::Score(0.0),
            (Builtin::Add, &[Value::Score(one), Value::Score(other)]) => Value::Score(one + other),
            (
                Builtin::Some
                | Builtin::OrDefault
                | Builtin::StateAt
                | Builtin::PickedArm
                | Builtin::RouteTo,
                &[value],
            )
            | (Builtin::RouteIn, &[value @ Value::Number(_), _]) => value,
            (Builtin::RouteIn, &[Value::List(list), Value::Number(at)]) => self.lists[list][at],
            (Builtin::List, _) => self.list(values),
            (Builtin::Sample, &[_, Value::Number(truth)]) => {
                self.memory.set(slot, truth);
                Value::Open
            }
            (Builtin::IsIdle, _) => Value::of(self.memory.get(slot) == 0),
            (Builtin::IsCooling, _) => Value::of(self.is_cooling(slot)),
            (Builtin::HasReached, _) if is_steady => Value::of(false),
            (Builtin::CountDown, _) if is_steady => Value::None,
            (Builtin::Choose | Builtin::Best, &[Value::List(list), ..]) => {
                Value::Number(self.pick(list, builtin == Builtin::Best)?)
            }
            (Builtin::Start | Builtin::StartQuery | Builtin::Poll | Builtin::PollQuery, _) => {
                self.change();
                let status = if is_steady { 0 } else { self.fork(3) };
                Value::Name(["Running", "Done", "Failed"][status])
            }
            (Builtin::Cancel, _) => {
                self.change();
                Value::Open
            }
            // It decides only whether an argument's default is read.
            (Builtin::AtMost | Builtin::HasQueue, _) => Value::of(true),
            (Builtin::IsWaiting, _) => Value::of(self.signals_wait()),
            (Builtin::ClearEntered, _) => {
                self.forget(&|role| matches!(role, Role::Entered(_)));
                Value::Open
            }
            (Builtin::Innermost, &[Value::Number(region)]) => {
                let place = self.program.places[self.place(Tag::Region(region))];
                Value::Number(place.thread.0)
            }
            (Builtin::GoToState, &[_, Value::Number(state)]) => {
                self.go_to(state);
                Value::Open
            }
            (Builtin::ShallowRoute, &[Value::Number(state), Value::Number(record)]) => {
                let is_resumed = |it: &StateId| {
                    model.states[*it].parent == Some(state) && !model.states[*it].is_final()
                };
                Value::Number(model.lineage(record).find(is_resumed).unwrap_or(state))
            }
            (Builtin::DeepRoute, &[state, Value::List(records)]) => self.deep_route(state, records),
            _ => Value::Open,
        })
    }

    fn list(&mut self, values: Vec<Value>) -> Value {
        self.lists.push(values);
        Value::List(self.lists.len() - 1)
    }

    /// As `runtime::history::deep`.
    fn deep_route(&mut self, state: Value, records: usize) -> Value {
        let mut route = vec![state; self.program.route_length];
        for &record in &self.lists[records] {
            if let Value::Number(record @ 1..) = record {
                let leaf = &self.model.states[record];
                let parent = leaf.parent.unwrap_or(ROOT);
                route[leaf.region] = Value::Number(if leaf.is_final() { parent } else { record });
            }
        }
        self.list(route)
    }

    /// Any arm that can win, or a number past all arms. An open weight may rule its arm out.
    fn pick(&mut self, list: usize, is_best: bool) -> Run<usize> {
        let (mut arms, mut sure) = (Vec::new(), None);
        for (arm, &weight) in self.lists[list].iter().enumerate() {
            match weight {
                Value::None => {}
                Value::Score(score) if is_best => {
                    if sure.is_none_or(|(_, best)| score > best) {
                        sure = Some((arm, score));
                    }
                }
                // A weight of zero is a way to switch an arm off, and no mistake.
                Value::Score(weight) if weight > 0.0 => {
                    arms.extend(sure.replace((arm, weight)).map(|it| it.0));
                }
                _ => arms.push(arm),
            }
        }
        arms.push(sure.map_or(usize::MAX, |it| it.0));
        Ok(arms[self.guess(arms.len())?])
    }

    pub fn forget(&mut self, is_dead: &dyn Fn(Role) -> bool) {
        let slots = &*self.program.slots;
        self.memory
            .forget(&|key| key < slots.len() && is_dead(slots[key].role));
    }
}
