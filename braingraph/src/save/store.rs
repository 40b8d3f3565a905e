//! Reading and writing a saved instance of any type, so that one walk serves a brain and its `routine!`s.

use serde::Serialize;
use serde::de::{DeserializeOwned, Error as _};

use super::clean_up::Next;
use super::value::{Error, Value};
use super::{GuestVisitor, Point, Repair, Role, Saved};
use crate::runtime::{Clock, Instance};

/// A type that a variable of a saved brain may have.
#[diagnostic::on_unimplemented(
    message = "a variable of a saved brain cannot be a `{Self}`",
    label = "not `Serialize + Deserialize`",
    note = "a save holds each live variable: derive both for the type, or keep the value in a `#[serde(skip)]` field of the blackboard"
)]
pub trait Variable: Sized {
    /// It, for a save.
    fn save(&self) -> Result<Value, Error>;

    /// It, from a save.
    fn load(value: &Value) -> Result<Self, Error>;
}

#[diagnostic::do_not_recommend]
impl<T: Serialize + DeserializeOwned> Variable for T {
    fn save(&self) -> Result<Value, Error> {
        Value::of(self)
    }

    fn load(value: &Value) -> Result<Self, Error> {
        value.read()
    }
}

/// The methods that give an option give `None` if the brain has no such place or slot.
pub trait Store: Instance {
    fn go(&mut self, thread: usize, point: Point) -> Option<()>;
    fn set_clock(&mut self, role: Role, nanos: u64) -> Option<()>;
    fn set_cooldown(&mut self, role: Role, nanos: u64, skips: bool) -> Option<()>;
    fn set_passes(&mut self, site: usize, passes: u32) -> Option<()>;
    fn picks(&self) -> &[u8];
    fn picks_mut(&mut self) -> &mut [u8];
    fn command(&self, thread: usize) -> Result<Value, Error>;
    /// With no thread, it only tests that the command loads.
    fn set_command(&mut self, thread: Option<usize>, command: &Value) -> Result<(), Error>;
    fn variable(&self, caller: Option<usize>, id: usize) -> Result<Value, Error>;
    fn set_variable(
        &mut self,
        caller: Option<usize>,
        id: usize,
        value: &Value,
    ) -> Result<(), Error>;
    fn guest(&self, id: usize) -> Option<&dyn Store>;
    fn guest_mut(&mut self, id: usize) -> Option<&mut dyn Store>;
    /// Gives a `routine!` one repair to make when its caller next asks.
    fn owe(&mut self, next: Next);
    /// If any repair is owed, goes to the place that makes the next call see to it.
    fn await_repairs(&mut self);
}

fn no_value() -> Error {
    Error::custom("it has no value: an earlier call of this brain ended in a panic")
}

impl<B: Saved> Store for B {
    fn go(&mut self, thread: usize, point: Point) -> Option<()> {
        let place = B::LAYOUT.place(thread, point)?;
        match B::GRAPH.states.get(thread) {
            Some(state) => self.set_place(state.region, place),
            None => self.set_branch(B::LAYOUT.slot(Role::Branch(thread))?, place),
        }
        Some(())
    }

    fn set_clock(&mut self, role: Role, nanos: u64) -> Option<()> {
        self.slots_mut().clocks[B::LAYOUT.slot(role)?] = Clock::at(nanos)?;
        Some(())
    }

    fn set_cooldown(&mut self, role: Role, nanos: u64, skips: bool) -> Option<()> {
        Clock::at(nanos)?;
        self.slots_mut().clocks[B::LAYOUT.slot(role)?] = Clock::cooldown(nanos, !skips);
        Some(())
    }

    fn set_passes(&mut self, site: usize, passes: u32) -> Option<()> {
        self.slots_mut().counters[B::LAYOUT.slot(Role::Passes(site))?] = passes;
        Some(())
    }

    fn picks(&self) -> &[u8] {
        self.slots().picks
    }

    fn picks_mut(&mut self) -> &mut [u8] {
        self.slots_mut().picks
    }

    fn command(&self, thread: usize) -> Result<Value, Error> {
        let slot = B::LAYOUT.slot(Role::Command(thread));
        let command = slot.and_then(|slot| self.slots().commands[slot].as_ref());
        command.map_or(Ok(Value::None), Value::of)
    }

    fn set_command(&mut self, thread: Option<usize>, command: &Value) -> Result<(), Error> {
        let command = command.read()?;
        if let Some(slot) = thread.and_then(|thread| B::LAYOUT.slot(Role::Command(thread))) {
            self.slots_mut().commands[slot] = Some(command);
        }
        Ok(())
    }

    fn variable(&self, caller: Option<usize>, id: usize) -> Result<Value, Error> {
        let cell = B::LAYOUT.slot(Role::Variable(caller, id));
        cell.and_then(|cell| self.save_variable(cell))
            .ok_or_else(no_value)?
    }

    fn set_variable(
        &mut self,
        caller: Option<usize>,
        id: usize,
        value: &Value,
    ) -> Result<(), Error> {
        let cell = B::LAYOUT.slot(Role::Variable(caller, id));
        let loaded = cell.and_then(|cell| self.load_variable(cell, id, value));
        loaded.ok_or_else(|| Error::custom("the brain has no such variable"))?
    }

    fn guest(&self, id: usize) -> Option<&dyn Store> {
        B::visit_guest(id, Reach(self))
    }

    fn guest_mut(&mut self, id: usize) -> Option<&mut dyn Store> {
        B::visit_guest(id, Reach(self))
    }

    fn owe(&mut self, next: Next) {
        if let Some(repair) = next.into_repair::<B>() {
            self.slots_mut().repairs.push(repair);
            self.await_repairs();
        }
    }

    fn await_repairs(&mut self) {
        let place = self.__place(0);
        if self.slots_mut().repairs.keep_place(place) {
            self.set_place(0, B::LAYOUT.owed_place());
        }
    }
}

impl Next {
    /// A command was tested when the save was loaded, so it loads again.
    pub(super) fn into_repair<B: Saved>(self) -> Option<Repair<B::Command>> {
        Some(match self {
            Self::Cancel(state, command) => Repair::Cancel(state, command.read().ok()?),
            Self::Defer(site) => Repair::Defer(site),
            Self::Guest(guest) => Repair::Guest(guest),
        })
    }
}

struct Reach<R>(R);

impl<'a, B> GuestVisitor<B> for Reach<&'a B> {
    type Output = &'a dyn Store;

    fn visit<G: Saved>(self, get: fn(&B) -> &G, _: fn(&mut B) -> &mut G) -> Self::Output {
        get(self.0)
    }
}

impl<'a, B> GuestVisitor<B> for Reach<&'a mut B> {
    type Output = &'a mut dyn Store;

    fn visit<G: Saved>(self, _: fn(&B) -> &G, get_mut: fn(&mut B) -> &mut G) -> Self::Output {
        get_mut(self.0)
    }
}
