//! The brains of one kind, side by side in their own type.

use alloc::boxed::Box;
use alloc::string::String;
use alloc::vec::Vec;
use core::any::Any;
use core::time::Duration;

use super::agent::AnyBrain;
use super::roster::Roster;
use super::scene::{Request, Scene, Tick};
use super::slots::AgentRow;
use super::{Agent, Game, Member};
use crate::graph::Graph;
use crate::{Brain, Report, record};

#[derive(Clone)]
pub(super) struct Pool<B: Brain> {
    pub kind: String,
    pub params: B::Params,
    pub brains: Vec<B>,
    /// The places that no agent has. Their brains are as new.
    free: Vec<u32>,
}

impl<B: Brain> Pool<B> {
    pub fn new(kind: &str, params: B::Params) -> Self {
        Self {
            kind: kind.into(),
            params,
            brains: Vec::new(),
            free: Vec::new(),
        }
    }

    /// Despawns an agent whose body is gone.
    #[cold]
    pub fn lose<G: Game>(&mut self, slot: u32, roster: &mut Roster<G>)
    where
        B: Member<G>,
    {
        let AgentRow { id, place, .. } = roster.slots[slot];
        AnyPool::<G>::remove(self, place);
        roster.dismiss(id);
    }
}

/// A pool of any brain. A frame makes one dynamic call for each kind, and none for each agent.
pub(super) trait AnyPool<G: Game>: Any + Send + Sync {
    fn kind(&self) -> &str;

    fn graph(&self) -> &'static Graph;

    fn params(&self) -> &dyn record::Record;

    fn params_mut(&mut self) -> &mut dyn record::Record;

    fn duplicate(&self) -> Box<dyn AnyPool<G>>;

    /// Gives the place of a new brain.
    fn add(&mut self) -> u32;

    fn remove(&mut self, place: u32);

    fn brain_mut(&mut self, place: u32) -> &mut dyn AnyBrain;

    fn view<'a>(&'a self, record: &'a AgentRow<G::Body>, roster: &'a Roster<G>) -> Agent<'a, G>;

    /// Runs the brain of the agent in `slot`. `None` if its body is gone.
    fn request(
        &mut self,
        slot: u32,
        request: Request<'_, G>,
        roster: &mut Roster<G>,
        scene: &mut Scene<'_, '_, G>,
    ) -> Option<Report>;

    /// Ticks the agents in `slots`. Despawns those whose bodies are gone, and gives their number.
    fn tick(
        &mut self,
        slots: &[u32],
        roster: &mut Roster<G>,
        scene: &mut Scene<'_, '_, G>,
    ) -> usize;
}

impl<G: Game, B: Member<G>> AnyPool<G> for Pool<B> {
    fn kind(&self) -> &str {
        &self.kind
    }

    fn graph(&self) -> &'static Graph {
        B::GRAPH
    }

    fn params(&self) -> &dyn record::Record {
        &self.params
    }

    fn params_mut(&mut self) -> &mut dyn record::Record {
        &mut self.params
    }

    fn duplicate(&self) -> Box<dyn AnyPool<G>> {
        Box::new(self.clone())
    }

    fn add(&mut self) -> u32 {
        self.free.pop().unwrap_or_else(|| {
            let place = u32::try_from(self.brains.len()).expect("slots are counted in a `u32`");
            self.brains.push(B::default());
            self.free.reserve(self.brains.len());
            place
        })
    }

    fn remove(&mut self, place: u32) {
        self.brains[place as usize].reset();
        self.free.push(place);
    }

    fn brain_mut(&mut self, place: u32) -> &mut dyn AnyBrain {
        &mut self.brains[place as usize]
    }

    #[inline]
    fn view<'a>(&'a self, record: &'a AgentRow<G::Body>, roster: &'a Roster<G>) -> Agent<'a, G> {
        Agent {
            slot: record.id.slot,
            body: record.body,
            tier: record.tier,
            roster,
            kind: &self.kind,
            brain: &self.brains[record.place as usize],
        }
    }

    fn request(
        &mut self,
        slot: u32,
        request: Request<'_, G>,
        roster: &mut Roster<G>,
        scene: &mut Scene<'_, '_, G>,
    ) -> Option<Report> {
        let AgentRow {
            id, body, place, ..
        } = roster.slots[slot];
        let call = self.brains[place as usize].with(&self.params);
        scene.run(roster, (id, body), call, request)
    }

    fn tick(
        &mut self,
        slots: &[u32],
        roster: &mut Roster<G>,
        scene: &mut Scene<'_, '_, G>,
    ) -> usize {
        let mut lost = 0;
        for &slot in slots {
            let record = &mut roster.slots[slot];
            let AgentRow {
                id, body, place, ..
            } = *record;
            let owed = Duration::from_nanos(record.owed(roster.now));
            (record.since, record.banked, record.frame) = (roster.now, 0, roster.frames);

            let call = self.brains[place as usize].with(&self.params);
            if scene.run(roster, (id, body), call, Tick(owed)).is_some() {
                let tier = G::tier(scene.world, self.view(&roster.slots[slot], roster));
                roster.assign(slot, tier);
            } else {
                self.lose(slot, roster);
                lost += 1;
            }
        }
        lost
    }
}
