//! Random calls, and the driver that plays them on either side.

use std::time::Duration;

use braingraph::Report;
use fastrand::Rng;

use super::world::{SIGNALS, World};

const LENGTH: usize = 250;

/// One script never forces a state, so that what it reaches can test the macro's warnings.
pub const FORCING: [bool; 2] = [false, true];

/// What the brain is asked to do.
#[derive(Debug, Clone, Copy)]
pub enum Call {
    Tick(Duration),
    Signal(u8),
    Start,
    Stop,
    /// To the state with this place in written order.
    Force(usize),
}

#[derive(Debug, Clone, Copy)]
enum Operation {
    Call(Call),
    Reset,
    /// Changes what conditions and gates see.
    SetFlags(u8),
    /// Keeps a clone.
    Mark,
    /// Overwrites the brain with that clone.
    RollBack,
    /// Saves the brain, and goes on with what is loaded from that.
    Reload,
}

/// A compiled brain, or the reference.
pub trait Subject: Clone {
    /// How many states can be forced.
    fn state_count(&self) -> usize;

    fn call(&mut self, call: Call, world: &mut World) -> Report;

    fn reset(&mut self);

    /// Saves and loads, which must change nothing.
    fn reload(&mut self) {}

    /// What `state`, `active` and `is_finished` say.
    fn view(&self) -> (Option<String>, Vec<String>, bool);
}

/// Plays the script of `seed`, which ends with `stop`, and gives the trace.
pub fn play<S: Subject>(mut subject: S, seed: u64, forcing: bool) -> Vec<String> {
    let mut rng = Rng::with_seed(!seed ^ u64::from(forcing) << 63);
    let mut world = World::new(rng.u64(..));
    let mut mark = subject.clone();
    let forcible = if forcing { subject.state_count() } else { 0 };

    let random = (0..LENGTH).map(|_| operation(&mut rng, forcible));
    let operations = std::iter::once(Operation::Mark).chain(random);
    for operation in operations.chain([Operation::Call(Call::Stop)]) {
        world.note(format!("> {operation:?}"));
        match operation {
            Operation::Call(call) => {
                let report = subject.call(call, &mut world);
                world.note(describe(report));
            }
            Operation::Reset => subject.reset(),
            Operation::SetFlags(flags) => world.flags = flags,
            Operation::Mark => mark = subject.clone(),
            Operation::RollBack => subject = mark.clone(),
            Operation::Reload => subject.reload(),
        }
        let (state, active, finished) = subject.view();
        world.note(format!(
            "state {state:?} of {active:?}, finished: {finished}"
        ));
    }
    world.trace().take()
}

fn operation(rng: &mut Rng, forcible: usize) -> Operation {
    let call = match rng.u8(..100) {
        0..18 => return Operation::SetFlags(rng.u8(..) & rng.u8(..)),
        18..20 => return Operation::Mark,
        20..22 => return Operation::RollBack,
        22..24 => Call::Stop,
        24 => return Operation::Reset,
        25 => Call::Start,
        26..38 => Call::Signal(rng.u8(..SIGNALS)),
        38..47 if forcible > 0 => Call::Force(rng.usize(..forcible)),
        47..57 => return Operation::Reload,
        _ => Call::Tick(Duration::from_millis(
            rng.choice([0, 7, 10, 10, 10, 20, 35, 200]).unwrap(),
        )),
    };
    Operation::Call(call)
}

fn describe(report: Report) -> String {
    let facts = [
        (report.changed, " changed"),
        (report.suspended, " suspended"),
        (report.finished, " finished"),
        (report.unhandled, " unhandled"),
        (report.overrun, " overrun"),
        (report.refused, " refused"),
    ];
    let facts = facts.iter().filter(|fact| fact.0).map(|fact| fact.1);
    std::iter::once("report").chain(facts).collect()
}

/// Only the observer tells of entries and exits. Half the brains run without one.
pub const fn is_observed(seed: u64) -> bool {
    seed.is_multiple_of(2)
}
