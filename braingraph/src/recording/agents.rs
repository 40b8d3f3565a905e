//! Records every agent of a game: who comes and goes, and what changes in each.

use core::mem::{replace, take};
use core::time::Duration;
use std::collections::HashMap;

use super::brains::Brains;
use super::entries::Entries;
use super::format::Entry;
use super::track::{Encoder, Track};
use crate::crowd::AgentId;
use crate::graph::Graph;
use crate::std_prelude::*;
use crate::view::{AgentKey, AgentRef, ShownGame, Source};

/// The game can change an agent with no call. So in each frame, so many are read whole, in turn.
const READ_IN_TURN: usize = 4;
/// The least time between two such turns of one agent, and between two searches of a large game.
pub const INTERVAL: Duration = Duration::from_millis(250);
/// Among so many agents, a search for those that came or went unheard is cheap enough for any frame.
const FEW: usize = 256;

#[derive(Debug, Default)]
pub struct Agents {
    all: Vec<Agent>,
    places: HashMap<AgentKey, usize>,
    /// Those to be read at the end of this frame.
    due: Vec<usize>,
    /// Where each slot of the crowd was last found. It spares most calls the map.
    slots: Vec<usize>,
    /// The crowd's agent that was heard last in this frame, and so is likely to be heard next.
    current: Option<(AgentId, usize)>,
    next_in_turn: usize,
    next_number: u64,
    next_search: Duration,
    /// The sum of the sources' revisions.
    revision: usize,
}

#[derive(Debug)]
struct Agent {
    key: AgentKey,
    /// Its number and its brain's, once it has appeared in the record.
    numbers: Option<(u64, usize)>,
    track: Track,
    reading: Reading,
    next_turn: Duration,
}

/// What is to be read of an agent at the end of this frame.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Reading {
    Nothing,
    Changes,
    All,
}

impl Agents {
    /// The track of an agent that is being called.
    pub fn called(&mut self, key: &AgentKey) -> &mut Track {
        let place = self.place(key);
        self.begin_call(place)
    }

    pub fn take_last_look(&mut self, agent: &AgentRef<'_>, encoder: &mut Encoder) {
        let place = self.place(&agent.key);
        self.make_due(place, Reading::Changes);
        self.all[place].track.take_last_look(agent, encoder);
    }

    /// `called`, for each event of a crowd.
    #[inline]
    pub fn called_member(&mut self, agent: AgentId) -> &mut Track {
        match self.current {
            Some((current, place)) if current == agent => &mut self.all[place].track,
            _ => self.change_member(agent),
        }
    }

    fn change_member(&mut self, agent: AgentId) -> &mut Track {
        let (key, slot) = (AgentKey::Member(agent), agent.index());
        if self.slots.len() <= slot {
            self.slots.resize(slot + 1, 0);
        }
        if self
            .all
            .get(self.slots[slot])
            .is_none_or(|it| it.key != key)
        {
            self.slots[slot] = self.place(&key);
        }
        self.current = Some((agent, self.slots[slot]));
        self.begin_call(self.slots[slot])
    }

    #[inline]
    fn begin_call(&mut self, place: usize) -> &mut Track {
        self.make_due(place, Reading::Changes);
        let track = &mut self.all[place].track;
        track.begin_call();
        track
    }

    fn place(&mut self, key: &AgentKey) -> usize {
        self.places.get(key).copied().unwrap_or_else(|| {
            self.places.insert(key.clone(), self.all.len());
            self.all.push(Agent {
                key: key.clone(),
                numbers: None,
                track: Track::default(),
                reading: Reading::Nothing,
                next_turn: Duration::ZERO,
            });
            self.all.len() - 1
        })
    }

    #[inline]
    fn make_due(&mut self, place: usize, reading: Reading) {
        let agent = &mut self.all[place];
        if agent.reading == Reading::Nothing {
            self.due.push(place);
        }
        agent.reading = agent.reading.max(reading);
    }

    /// Adds to `block` what has happened since the last update.
    pub fn update(&mut self, game: &mut ShownGame<'_>, encoder: &mut Encoder, block: &mut Entries) {
        let now = encoder.now;
        self.current = None;
        for _ in 0..READ_IN_TURN.min(self.all.len()) {
            let place = self.next_in_turn % self.all.len();
            if self.all[place].next_turn > now {
                break;
            }
            (self.all[place].next_turn, self.next_in_turn) =
                (now.saturating_add(INTERVAL), place + 1);
            self.make_due(place, Reading::All);
        }
        let (population, revision) = self.read_due(game, encoder, block);
        if replace(&mut self.revision, revision) != revision {
            (0..self.all.len()).for_each(|place| self.make_due(place, Reading::All));
            self.search(game);
            self.read_due(game, encoder, block);
        } else if population != self.all.len() && (population <= FEW || self.next_search <= now) {
            self.next_search = now.saturating_add(INTERVAL);
            self.search(game);
            self.read_due(game, encoder, block);
        }
    }

    /// Makes due those that are new, and those that are gone.
    fn search(&mut self, game: &mut ShownGame<'_>) {
        let mut is_there = alloc::vec![false; self.all.len()];
        game.sources(|source| {
            source.each(&mut |agent| {
                let place = self.place(&agent.key);
                match is_there.get_mut(place) {
                    Some(is_there) => *is_there = true,
                    None => self.make_due(place, Reading::Changes),
                }
            });
        });
        for place in (0..is_there.len()).filter(|&place| !is_there[place]) {
            self.make_due(place, Reading::Changes);
        }
    }

    /// Gives the number of agents that the game shows, and its revision.
    fn read_due(
        &mut self,
        game: &mut ShownGame<'_>,
        encoder: &mut Encoder,
        block: &mut Entries,
    ) -> (usize, usize) {
        let (mut due, mut population, mut revision) = (take(&mut self.due), 0, 0_usize);
        game.sources(|source| {
            let source = &*source;
            population += source.len();
            revision = revision.wrapping_add(source.revision());
            // Asking each of many lone brains for each that is due would take quadratic time.
            if source.len() < due.len() {
                source.each(&mut |agent| {
                    if let Some(&place) = self.places.get(&agent.key) {
                        self.read(place, (source, agent), encoder, block);
                    }
                });
                return;
            }
            for &place in &due {
                if let Some(agent) = source.agent(&self.all[place].key) {
                    self.read(place, (source, &agent), encoder, block);
                }
            }
        });
        due.retain(|&place| self.all[place].reading != Reading::Nothing);
        // From the back, so that a removal moves none of the rest.
        due.sort_unstable();
        while let Some(place) = due.pop() {
            self.remove(place, encoder, block);
        }
        self.due = due;
        (population, revision)
    }

    fn read(
        &mut self,
        place: usize,
        found: (&dyn Source, &AgentRef<'_>),
        encoder: &mut Encoder,
        block: &mut Entries,
    ) {
        let reading = replace(&mut self.all[place].reading, Reading::Nothing);
        if reading != Reading::Nothing {
            let number = self.number(place, found.1.graph, &mut encoder.brains, block);
            let track = &mut self.all[place].track;
            let reads_all = reading == Reading::All || track.has_moved_on();
            track.update(found, reads_all, encoder, &mut block.sink(number));
        }
    }

    fn number(
        &mut self,
        place: usize,
        graph: &'static Graph,
        brains: &mut Brains,
        block: &mut Entries,
    ) -> u64 {
        let agent = &mut self.all[place];
        if let Some((number, _)) = agent.numbers {
            return number;
        }
        agent.numbers = Some((self.next_number, brains.number(graph)));
        agent.appear(block);
        self.next_number += 1;
        self.next_number - 1
    }

    /// One that the game never showed is left out, unless it lived and was stopped within a frame.
    fn remove(&mut self, place: usize, encoder: &mut Encoder, block: &mut Entries) {
        if let Some(graph) = self.all[place].track.ended_brain() {
            self.number(place, graph, &mut encoder.brains, block);
        }
        let mut agent = self.all.swap_remove(place);
        self.places.remove(&agent.key);
        if let Some(moved) = self.all.get(place) {
            self.places.insert(moved.key.clone(), place);
        }
        if let Some((number, _)) = agent.numbers {
            agent.track.give_end(encoder, &mut block.sink(number));
            block.put(&Entry::Despawned(number));
        }
    }

    pub fn remove_all(&mut self, encoder: &mut Encoder, block: &mut Entries) {
        self.due.clear();
        self.current = None;
        for place in (0..self.all.len()).rev() {
            self.remove(place, encoder, block);
        }
        self.next_search = Duration::ZERO;
    }

    /// Adds the end of each that was called since the last update, when the game can no longer be read.
    pub fn give_ends(&mut self, encoder: &mut Encoder, block: &mut Entries) {
        self.current = None;
        for place in take(&mut self.due) {
            // It may have panicked in its first tick.
            if let Some(graph) = self.all[place].track.heard_brain() {
                self.number(place, graph, &mut encoder.brains, block);
            }
            let agent = &mut self.all[place];
            agent.reading = Reading::Nothing;
            if let Some((number, _)) = agent.numbers {
                agent.track.give_end(encoder, &mut block.sink(number));
            }
        }
    }

    pub fn summarise(&mut self, encoder: &Encoder, block: &mut Entries) {
        let mut known: Vec<_> = (self.all.iter_mut())
            .filter_map(|it| Some((it.numbers?.0, it)))
            .collect();
        known.sort_unstable_by_key(|(number, _)| *number);
        for (number, agent) in known {
            agent.appear(block);
            agent.track.summarise(encoder, &mut block.sink(number));
        }
    }
}

impl Agent {
    fn appear(&self, block: &mut Entries) {
        if let Some((agent, brain)) = self.numbers {
            let id = &self.key.to_string();
            block.put(&Entry::Appeared { agent, id, brain });
        }
    }
}
