//! Makes a tick one `match`: each leaf's function moves into its arm of the sweep, and a leaf with
//! a sequence gets an arm for each kind of pause. In those, the tests of the place fold away.

use std::mem::{discriminant, take};
use std::ops::Range;

use super::fold::Folder;
use crate::ir::{Expr, Inlining, Op, Place, PlaceId, Point, Program};

/// The most places that a tag of one byte tells apart.
const NAMED_PLACES: usize = 256;

pub fn run(program: &mut Program) {
    program.has_named_places = program.places.len() <= NAMED_PLACES;
    for id in 0..program.functions.len() {
        let function = &mut program.functions[id];
        let (true, [Op::Dispatch(region, arms, _)]) =
            (function.takes_steps, &mut function.body[..])
        else {
            continue;
        };
        let (region, mut flat) = (*region, Vec::new());
        for (places, mut body) in take(arms) {
            if let [Op::Return(Expr::Sweep(leaf, None))] = body[..] {
                let leaf = &mut program.functions[leaf.0];
                (body, leaf.inlining) = (take(&mut leaf.body), Inlining::Done);
            }
            // An arm returns as soon as its place has changed, so this holds all through it.
            for kind in kinds_of_pause(&program.places, places) {
                let known = Some((region, kind.clone()));
                flat.push((kind, Folder { known }.ops(body.clone())));
            }
        }
        if let [Op::Dispatch(_, arms, _)] = &mut program.functions[id].body[..] {
            *arms = flat;
        }
    }
}

fn kinds_of_pause(places: &[Place], range: Range<PlaceId>) -> Vec<Range<PlaceId>> {
    let kind = |place: &Place| match place.point {
        Point::Start | Point::Testing(_) | Point::Before(_) | Point::Heard(_) => discriminant(&Point::Start),
        Point::Hearing(_) | Point::Done | Point::Failed => discriminant(&Point::Done),
        point @ (Point::Forked(_) | Point::Calling(_) | Point::Running(_) | Point::Waiting(_) | Point::Owed) => discriminant(&point),
    };
    let (mut start, mut kinds) = (range.start, Vec::new());
    for run in places[range.start.0..range.end.0].chunk_by(|one, next| kind(one) == kind(next)) {
        let end = PlaceId(start.0 + run.len());
        kinds.push(start..end);
        start = end;
    }
    kinds
}
