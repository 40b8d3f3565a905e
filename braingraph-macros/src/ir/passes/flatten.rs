//! Makes a tick one `match`: each leaf's function moves into its arm of the sweep, and a leaf with
//! a sequence gets an arm for each pause. In those, the tests of the place fold away.

use std::mem::{discriminant, take};
use std::ops::Range;

use super::fold::Folder;
use crate::ir::{Builtin, Expr, Inlining, Op, Place, PlaceId, Point, Program, Steps};

/// The most places that a tag of one byte tells apart.
const NAMED_PLACES: usize = 256;

/// Up to this many places, each pause of a sequence has an arm of its own.
const PLACES_WITH_OWN_ARMS: usize = 20;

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
            if program.moves_threads_in_search {
                flat.push((places, body));
                continue;
            }
            // An arm returns as soon as its place has changed, so this holds all through it.
            for kind in kinds_of_pause(&program.places, places) {
                let known = Some((region, kind.clone()));
                let mut arm = Folder { known }.ops(body.clone());
                if let Point::Before(_) = program.places[kind.start.0].point {
                    arm.insert(
                        0,
                        Op::During(Steps::Whole, vec![Op::Do(Builtin::NoTickBegins.of([]))]),
                    );
                }
                flat.push((kind, arm));
            }
        }
        if let [Op::Dispatch(_, arms, _)] = &mut program.functions[id].body[..] {
            *arms = flat;
        }
    }
}

/// In an arm for one place, what follows the pause needs no second jump. But each arm is a copy.
fn kinds_of_pause(places: &[Place], range: Range<PlaceId>) -> Vec<Range<PlaceId>> {
    let has_few = range.end.0 - range.start.0 <= PLACES_WITH_OWN_ARMS;
    let is_alike = |one: &Place, next: &Place| match (one.point, next.point) {
        (Point::Before(_), Point::Before(_)) | (Point::Hearing(_), Point::Hearing(_)) => true,
        (Point::Done, Point::Failed) => !has_few,
        (one, next) => !has_few && discriminant(&one) == discriminant(&next),
    };
    let (mut start, mut kinds) = (range.start, Vec::new());
    for run in places[range.start.0..range.end.0].chunk_by(is_alike) {
        let end = PlaceId(start.0 + run.len());
        kinds.push(start..end);
        start = end;
    }
    kinds
}
