//! `choose` and `best`.

use super::values::case;
use super::writer::Writer;
use crate::ir::{Builtin, Event, Expr, Local, Op, Piece, Role, SiteId};
use crate::model::{Arm, Choice, StepId};

const WEIGHTS: Local = Local("weights", 0);
const PICK: Local = Local("pick", 0);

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
            Expr::select(self.condition(arm.condition), weight, Builtin::None.of([]))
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
            self.steps(&arm.steps);
            last = Op::Jump(end);
        }
        self.finish(last, failure, otherwise, end);
    }
}
