//! Reaching embedded brains, each of which has a type of its own.

use alloc::format;
use alloc::string::String;
use core::marker::PhantomData;

use serde::Deserializer;
use serde::de::Error;

use super::configuration::find;
use super::envelope;
use super::format::Save;
use super::tree::Form;
use super::{GuestVisitor, Saved, capture, refusal, restore, v1, value};
use crate::graph::State;

pub fn embeds_none(state: &State) -> String {
    format!(
        "`{}` was running an embedded brain, and embeds none now",
        state.name
    )
}

pub struct Capture<'a, B>(pub &'a B);

impl<B> GuestVisitor<B> for Capture<'_, B> {
    type Output = Result<Save, value::Error>;

    fn visit<G: Saved>(self, get: fn(&B) -> &G, _: fn(&mut B) -> &mut G) -> Self::Output {
        capture::capture(get(self.0))
    }
}

/// Loads a guest, and says how that left it.
pub struct Restore<'a, B>(pub &'a mut B, pub Save, pub Form);

#[derive(Clone, Copy)]
pub enum Standing {
    Unstarted,
    OwedRepairs,
    Ready,
}

impl<B> GuestVisitor<B> for Restore<'_, B> {
    type Output = Result<Standing, String>;

    fn visit<G: Saved>(self, _: fn(&B) -> &G, get_mut: fn(&mut B) -> &mut G) -> Self::Output {
        let guest = get_mut(self.0);
        *guest = restore::load(self.1, self.2)?;
        Ok(if guest.state().is_none() {
            Standing::Unstarted
        } else if guest.slots().repairs.are_owed() {
            Standing::OwedRepairs
        } else {
            Standing::Ready
        })
    }
}

/// The types with which `B`'s saves of format 1 are read.
pub struct TypesOf<B>(PhantomData<B>);

impl<B: Saved> v1::Types for TypesOf<B> {
    type Command = B::Command;
    type Blackboard = B::Blackboard;

    fn read_guest<'de, D: Deserializer<'de>>(state: &str, save: D) -> Result<Save, D::Error> {
        let refuse = |reason: String| Error::custom(refusal(B::GRAPH, &reason));
        let state = find(B::GRAPH, state).map_err(refuse)?;
        let read = B::visit_guest(state.index, Read(save, PhantomData));
        read.unwrap_or_else(|| Err(refuse(embeds_none(state))))
    }
}

struct Read<'de, D>(D, PhantomData<&'de ()>);

impl<'de, B, D: Deserializer<'de>> GuestVisitor<B> for Read<'de, D> {
    type Output = Result<Save, D::Error>;

    fn visit<G: Saved>(self, _: fn(&B) -> &G, _: fn(&mut B) -> &mut G) -> Self::Output {
        let opened = envelope::read::<TypesOf<G>, D>(self.0)?;
        opened
            .map(|(save, _)| save)
            .map_err(|reason| Error::custom(refusal(G::GRAPH, &reason)))
    }
}
