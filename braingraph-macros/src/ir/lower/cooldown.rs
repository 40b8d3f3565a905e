//! Cooldowns, and the transitions that they block.

use super::Lowerer;
use super::values::{pace, passed_over};
use crate::ir::{Builtin, Expr, Local, Op, Pace, Piece, Request, Role, SiteId, SlotId};
use crate::model::{Duration, Reference, RuleId, StateId, Trigger};

impl Lowerer<'_> {
    /// Lets a tick's time pass in each cooldown, those of `routine!`s included.
    pub(super) fn cool(&self) -> Expr {
        let mut ops = Vec::new();
        for (id, slot) in self.program.slots.iter().enumerate() {
            if let Role::Cooldown(_) | Role::ArmCooldown(_) = slot.role {
                ops.push(Op::Do(Builtin::Cool.of([Expr::Slot(SlotId(id))])));
            }
        }
        let calls = self
            .program
            .guests
            .iter()
            .filter(|guest| guest.call.is_some());
        ops.extend(calls.map(|guest| Op::Do(Expr::Guest(guest.id, Request::Cool))));
        if ops.is_empty() {
            return Expr::Unit;
        }
        Expr::After(ops, Box::new(Expr::Unit))
    }

    /// Reads the duration, and begins to count it down.
    pub(super) fn begin_cooldown(
        &self,
        role: Role,
        caller: Option<SiteId>,
        piece: Piece,
        time: &Duration,
    ) -> [Op; 2] {
        let nanos = time
            .nanos
            .map_or_else(|| self.rust_for(caller, piece), Expr::Number);
        [
            Op::Set(self.planned(role), Builtin::Cooldown.of([nanos])),
            pace(Pace::CooldownBegins, [self.planned(role)]),
        ]
    }

    pub(super) fn is_cooling(&self, state: StateId) -> Expr {
        let clock = self.slot(Role::Cooldown(state));
        clock.map_or(Expr::Bool(false), |clock| Builtin::IsCooling.of([clock]))
    }

    /// Whether a state on the way from `source` to `target` is not ready. `None` if none can be.
    pub(super) fn is_blocked(
        &self,
        source: StateId,
        target: &Reference,
        entering: Option<StateId>,
    ) -> Option<Expr> {
        let (model, mut tests) = (self.model, Vec::new());
        for state in model.blockers(source, target.state) {
            let (is_in, is_cooling) = (self.is_in(state, entering), self.is_cooling(state));
            tests.push(if model.contains(target.fresh(), state) {
                Expr::Any(vec![is_in, is_cooling])
            } else {
                Expr::All(vec![!is_in, is_cooling])
            });
        }
        (!tests.is_empty()).then_some(Expr::Any(tests))
    }

    /// Whether a rule's target can be reached. If not, the rule is reported as passed over.
    pub(super) fn is_open(&self, id: RuleId) -> Expr {
        const BLOCKED: Local = Local("blocked", 0);

        let rule = &self.model.rules[id];
        let Some((target, mut blocked)) = rule
            .target
            .as_ref()
            .and_then(|target| Some((target.state, self.is_blocked(rule.state, target, None)?)))
        else {
            return Expr::Bool(true);
        };
        if self.model.can_hold(rule) {
            blocked = Expr::All(vec![!self.is_active(target), blocked]);
        }
        let mut passed = vec![passed_over(id, "Cooling")];
        // A condition may have come true at any time since, so a `when` has no deadline here.
        if rule.is_polled() && !matches!(rule.trigger, Trigger::When(_)) {
            for state in self.model.blockers(rule.state, target) {
                passed.push(pace(Pace::Cooling, [self.planned(Role::Cooldown(state))]));
            }
        }
        let ops = vec![Op::Let(BLOCKED, blocked), Op::when(BLOCKED.into(), passed)];
        Expr::After(ops, Box::new(!Expr::from(BLOCKED)))
    }
}
