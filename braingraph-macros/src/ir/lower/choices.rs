//! `choose` and `best`.

use super::values::{PICK, WEIGHTS, case};
use super::writer::Writer;
use crate::ir::{Builtin, Event, Expr, Op, Piece, Role, SiteId};
use crate::model::{Arm, Choice, StepId, StepKind};

impl Writer<'_, '_> {
    pub fn choice(
        &mut self,
        site: SiteId,
        kind: Choice,
        arms: &[Arm],
        otherwise: Option<&[StepId]>,
    ) {
        let id = self.lowerer.program.sites[site.0].step;
        let weights = arms.iter().enumerate().map(|(index, arm)| {
            let weight = Builtin::Some.of([self.rust(Piece::Weight(id, index))]);
            let is_eligible = Expr::All(vec![
                !self.is_closed(site, index, arm),
                self.condition(arm.condition),
            ]);
            Expr::select(is_eligible, weight, Builtin::None.of([]))
        });
        let weights = Expr::Builtin(Builtin::List, weights.collect());
        let kept = self.lowerer.slot(Role::Pick(site));
        let last = kept
            .clone()
            .map_or(Builtin::None.of([]), |it| Builtin::LastPick.of([it]));
        let pick = match kind {
            Choice::Best => Builtin::Best.of([WEIGHTS.into()]),
            Choice::Weighted | Choice::NoRepeat => {
                Builtin::Choose.of([WEIGHTS.into(), last, self.rust(Piece::Random)])
            }
        };
        self.extend([Op::Let(WEIGHTS, weights), Op::Let(PICK, pick)]);
        self.push(Op::Report(
            Event::Choice,
            vec![Expr::index(id), WEIGHTS.into(), PICK.into()],
        ));

        let starts: Vec<_> = arms.iter().map(|_| self.new_block()).collect();
        let (failure, end) = (self.new_block(), self.new_block());
        let jumps = starts.iter().enumerate();
        let jumps = jumps.map(|(arm, &start)| case(arm, vec![Op::Jump(start)]));
        let picked = Builtin::PickedArm.of([PICK.into()]);
        let mut last = Op::Switch(picked, jumps.collect(), vec![Op::Jump(failure)]);
        for (index, (arm, start)) in arms.iter().zip(starts).enumerate() {
            self.close([last], start);
            self.extend(
                kept.clone()
                    .map(|kept| Op::Set(kept, Expr::index(index + 1))),
            );
            self.steps_after(
                self.lowerer.plan.arm_sites.get(&(site, index)).copied(),
                &arm.steps,
            );
            last = Op::Jump(end);
        }
        self.finish(last, failure, otherwise, end);
    }

    /// Whether an arm is cooling, or begins with a `goto` that would fail.
    fn is_closed(&self, site: SiteId, index: usize, arm: &Arm) -> Expr {
        let (lowerer, mut reasons) = (&*self.lowerer, Vec::new());
        if let Some(&own) = lowerer.plan.arm_sites.get(&(site, index)) {
            reasons.push(Builtin::IsCooling.of([self.planned(Role::ArmCooldown(own))]));
        }
        if let Some(first) = arm.steps.first().map(|&id| &lowerer.model.steps[id])
            && let StepKind::Goto(target) = &first.kind
        {
            reasons.extend(lowerer.is_blocked(first.state, target, None));
        }
        Expr::Any(reasons)
    }
}
