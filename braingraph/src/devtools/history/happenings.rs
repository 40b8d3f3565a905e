//! An agent's last signals, commands and changes of value.

use alloc::collections::VecDeque;
use core::time::Duration;

use super::samples::Variable;
use crate::graph::Field;
use crate::recording::event::Progress;
use crate::std_prelude::*;
use crate::view::place::Place;

const KEPT: usize = 256;
const UNHANDLED: usize = 16;

#[derive(Debug, Default)]
pub struct Happenings {
    /// Apart from the commands, so that a storm of signals does not push those out.
    signals: VecDeque<Happening>,
    commands: VecDeque<Happening>,
    count: u64,
    pub unhandled: VecDeque<(Duration, String)>,
    pub changes: VecDeque<Change>,
}

#[derive(Debug)]
pub struct Happening {
    order: u64,
    pub time: Duration,
    pub action: Action,
    /// The `Debug` text of the signal or the command.
    pub text: String,
}

#[derive(Debug)]
pub enum Action {
    Signal { is_handled: bool },
    Command(Place, Progress),
}

#[derive(Debug)]
pub struct Change {
    pub time: Duration,
    /// The state of a variable. A field of the blackboard has none.
    pub place: Option<Place>,
    pub name: &'static str,
    pub value: String,
}

impl Happenings {
    pub fn add_signal(&mut self, time: Duration, text: String) {
        let signal = self.next(time, Action::Signal { is_handled: true }, text);
        push(&mut self.signals, KEPT, signal);
    }

    pub fn add_command(&mut self, time: Duration, place: Place, progress: Progress, text: String) {
        let command = self.next(time, Action::Command(place, progress), text);
        push(&mut self.commands, KEPT, command);
    }

    fn next(&mut self, time: Duration, action: Action, text: String) -> Happening {
        self.count += 1;
        Happening {
            order: self.count,
            time,
            action,
            text,
        }
    }

    /// Notes that no rule matched the last signal.
    pub fn mark_unhandled(&mut self) {
        if let Some(signal) = self.signals.back_mut() {
            signal.action = Action::Signal { is_handled: false };
            push(
                &mut self.unhandled,
                UNHANDLED,
                (signal.time, signal.text.clone()),
            );
        }
    }

    /// The signals and the commands, oldest first.
    pub fn in_order(&self) -> Vec<&Happening> {
        let mut all: Vec<_> = self.signals.iter().chain(&self.commands).collect();
        all.sort_by_key(|it| it.order);
        all
    }

    pub fn compare_fields(
        &mut self,
        time: Duration,
        fields: &[Field],
        old: &[String],
        new: &[String],
    ) {
        for ((field, old), new) in fields.iter().zip(old).zip(new) {
            if old != new {
                let change = Change {
                    time,
                    place: None,
                    name: field.name,
                    value: new.clone(),
                };
                push(&mut self.changes, KEPT, change);
            }
        }
    }

    pub fn compare_variables(&mut self, time: Duration, old: &[Variable], new: &[Variable]) {
        for it in new {
            let is_same = |old: &Variable| {
                core::ptr::eq(old.declared, it.declared)
                    && old.place == it.place
                    && old.value == it.value
            };
            if !old.iter().any(is_same) {
                let (place, name) = (Some(it.place.clone()), it.declared.name);
                push(
                    &mut self.changes,
                    KEPT,
                    Change {
                        time,
                        place,
                        name,
                        value: it.value.clone(),
                    },
                );
            }
        }
    }
}

/// Adds to a list that keeps only its last `most` items.
pub fn push<T>(list: &mut VecDeque<T>, most: usize, item: T) {
    if list.len() == most {
        list.pop_front();
    }
    list.push_back(item);
}
