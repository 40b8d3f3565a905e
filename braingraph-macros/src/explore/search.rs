//! A breadth-first search of all situations, which drives the program as `runtime::calls` does.
//!
//! A situation is the memory between two parts of a call. No operand is remembered across it, so
//! the game may change anything there. `stop` and `reset` lead back to the start, and so to nothing new.

use super::machine::{Exit, Machine, Run};
use super::memory::{Memory, Value, mix};
use super::merge::Seen;
use crate::ir::{Interface, Local, Role, Steps};
use crate::model::ROOT;

/// What comes next in a situation.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Next {
    Start,
    /// A tick or a signal.
    Call,
    Act,
    /// Raised signals, and then step 4 or else the end of the call.
    Raised {
        then_acts: bool,
    },
}

impl Next {
    fn number(self) -> u64 {
        let number = match self {
            Self::Start => 1,
            Self::Call => 2,
            Self::Act => 3,
            Self::Raised { then_acts } => 4 + u64::from(then_acts),
        };
        mix(0, number)
    }
}

impl<'a> Machine<'a> {
    pub fn interface(&self) -> &'a Interface {
        let interface = self.program.interface.as_ref();
        interface.expect("only a brain without errors is explored")
    }

    /// Fills `reached`, and gives the situations between calls.
    pub fn search(&mut self) -> Vec<Memory> {
        let mut found = vec![(Next::Start, Memory::default())];
        self.seen = Seen::new(self.program.places.len());
        let mut done = 0;
        while done < found.len() && self.work > 0 {
            let (next, start) = found[done].clone();
            done += 1;
            self.each_path(&start, &mut |machine| {
                machine.callers = next.number();
                let next = machine.advance(next)?;
                machine.tidy(next == Next::Call);
                if machine.seen.insert(machine.memory.hash(next.number())) {
                    found.push((next, machine.memory.clone()));
                }
                Ok(())
            });
        }
        let mut between_calls = Vec::new();
        for (next, memory) in found {
            between_calls.extend((next == Next::Call).then_some(memory));
        }
        between_calls
    }

    /// Plays one part of a call.
    fn advance(&mut self, next: Next) -> Run<Next> {
        let interface = self.interface();
        let is_routine = self.model.exported.is_some();
        let mut then_acts = false;
        match next {
            Next::Start if is_routine => {
                self.go_to(ROOT + 1);
                self.reached.states.fill(true);
            }
            Next::Start => _ = self.value(&interface.enter)?,
            Next::Call if self.fork(2) == 1 => _ = self.value(&interface.hear)?,
            Next::Call if is_routine => {
                then_acts = true;
                if self.fork(2) == 1 {
                    self.turn(true)?;
                }
            }
            Next::Act if is_routine => self.turn(false)?,
            Next::Call => match self.fork(3) {
                0 => {
                    then_acts = true;
                    self.decide()?;
                }
                // Any brain may be embedded. A host that makes a transition skips its step 3, and a
                // host's `after` finishes its sequences.
                1 => then_acts = true,
                _ => {
                    self.sweep(Steps::Advance)?;
                    self.value(&interface.finish)?;
                }
            },
            Next::Act => self.sweep(Steps::Act)?,
            Next::Raised { then_acts: acts } => {
                then_acts = acts;
                // The queue may hold any signals, and drops them all if it overruns.
                let way = self.fork(3);
                if way > 0 {
                    self.is_waiting = (way == 2).then_some(false);
                    self.value([&interface.hear, &interface.settle][way - 1])?;
                    return Ok(next);
                }
            }
        }
        Ok(match (self.is_waiting, then_acts) {
            (Some(false), true) => Next::Act,
            (Some(false), false) => Next::Call,
            _ => Next::Raised { then_acts },
        })
    }

    /// The root's gate, and steps 2 and 3 of a tick.
    pub fn decide(&mut self) -> Run {
        if !self.truth(&self.interface().gate)? {
            return Err(Exit::Abandon);
        }
        self.sweep(Steps::Whole)
    }

    pub fn sweep(&mut self, steps: Steps) -> Run {
        self.steps = steps;
        self.value(&self.interface().sweep).map(drop)
    }

    fn turn(&mut self, is_finishing: bool) -> Run {
        self.locals
            .push((Local("finishing", 0), Value::of(is_finishing)));
        self.value(&self.interface().turn).map(drop)
    }

    /// Forgets what the next part of a call, or the next call, sets before it reads.
    pub fn tidy(&mut self, ends_call: bool) {
        self.forget(&|role| match role {
            Role::Span(_) | Role::Entered(_) => true,
            Role::Began(_) | Role::Gate(_) | Role::Pending(_) => ends_call,
            _ => false,
        });
    }
}
