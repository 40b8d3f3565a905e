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
    /// Each with its `Debug` text.
    pub actions: VecDeque<(Duration, Action, String)>,
    pub unhandled: VecDeque<(Duration, String)>,
    pub changes: VecDeque<Change>,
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
    pub fn add(&mut self, time: Duration, action: Action, text: String) {
        push(&mut self.actions, KEPT, (time, action, text));
    }

    pub fn add_unhandled(&mut self, time: Duration, signal: String) {
        if let Some((_, Action::Signal { is_handled }, _)) = self.actions.back_mut() {
            *is_handled = false;
        }
        push(&mut self.unhandled, UNHANDLED, (time, signal));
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
