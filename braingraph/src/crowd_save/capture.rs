//! From a crowd to its save.

use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::fmt::{self, Debug};

use serde::ser::{Error as _, SerializeSeq};
use serde::{Serialize, Serializer};

use super::fingerprint;
use super::format::{self, Envelope, Flag, LAST_TICK, Save, VERSION};
use crate::crowd::{Agent, AgentId, Crowd, CrowdError, Game};
use crate::pace::stored::StoredPace;
use crate::save::tree::InForm;
use crate::save::{Value, envelope};
use crate::schedule::Turn;

/// A crowd, for serde to write: what [`Crowd::save`] returns.
#[must_use = "nothing is saved until this is serialized"]
pub struct CrowdSave<'a, G: Game> {
    crowd: &'a Crowd<G>,
    skips_unsaved: bool,
}

impl<G: Game> Crowd<G> {
    /// The whole crowd, as a value for any serde format. [`load`](Self::load) brings it back.
    ///
    /// Params, periods, grouping and traces are not part of it. Writing it fails, with the agent's
    /// handle, if an agent's brain is not `#[brain(serde)]`.
    pub fn save(&self) -> CrowdSave<'_, G>
    where
        G::Body: Serialize,
        G::Signal<'static>: Serialize,
    {
        CrowdSave {
            crowd: self,
            skips_unsaved: false,
        }
    }
}

impl<G: Game<Body: Serialize>> CrowdSave<'_, G>
where
    G::Signal<'static>: Serialize,
{
    /// Saves the agents whose brains are not `#[brain(serde)]` without their brains.
    ///
    /// Only [`Crowd::load_or_restart`] loads those.
    pub fn skip_unsaved_brains(mut self) -> Self {
        self.skips_unsaved = true;
        self
    }

    /// Tells why writing has failed, for a format such as postcard that drops the message.
    ///
    /// # Errors
    ///
    /// If a brain, a body or a signal in the mail cannot be saved.
    pub fn check(&self) -> Result<(), CrowdError> {
        let save = self.capture()?;
        self.with_brains(&save)
            .try_for_each(|agent| brain(&agent).map(drop))
    }

    fn capture(&self) -> Result<Save, CrowdError> {
        let (registry, schedule) = (&self.crowd.registry, &self.crowd.shared.schedule);
        let records = &schedule.records;

        // Each kind's place in the save, and whether its brains are left out.
        let mut places = alloc::vec![(0, None); registry.pools.len()];
        for (place, &kind) in (0..).zip(&registry.order) {
            places[kind as usize].0 = place;
        }
        let mut agents = Vec::with_capacity(records.len());
        for agent in self.crowd.agents() {
            let (place, is_skipped) = &mut places[records[agent.id().slot].kind as usize];
            is_skipped.get_or_insert_with(|| {
                self.skips_unsaved && agent.brain.duplicate().editable().is_none()
            });
            agents.push(self.agent(&agent, *place)?);
        }
        let kinds = registry.order.iter().map(|&kind| {
            let (pool, has_brains) = (&registry[kind], places[kind as usize].1 != Some(true));
            format::Kind {
                id: pool.name().into(),
                fingerprint: has_brains.then(|| fingerprint::of_kind(pool.graph(), pool.params())),
            }
        });
        let tiers = schedule.tiers.iter().map(|tier| format::Tier {
            period: tier.phases.period,
            filling: tier.phases.filling,
        });
        let generation = |slot| {
            if records.is_retired(slot) {
                0
            } else {
                records[slot].generation.get()
            }
        };
        let mail = self.crowd.shared.mail.letters.iter().map(|letter| {
            let signal = Value::of(&letter.signal)
                .map_err(|error| not_saved(letter.to, format!("in a signal for it, {error}")))?;
            Ok(format::Letter {
                to: letter.to,
                signal,
            })
        });
        Ok(Save {
            brain_version: envelope::VERSION,
            time: records.now,
            frames: schedule.frames,
            dt: schedule.dt,
            paused: schedule.is_paused,
            steps: schedule.steps,
            sleep: schedule.allows_sleep,
            cap: schedule.cap.map(|cap| cap as u64),
            tiers: tiers.collect(),
            kinds: kinds.collect(),
            generations: (0..records.end()).map(generation).collect(),
            agents,
            mail: mail.collect::<Result<_, _>>()?,
            woken: schedule.woken.iter().copied().collect(),
            put_off: schedule.put_off.iter().copied().collect(),
            served: schedule.served.clone(),
            woken_are_next: schedule.woken_are_next,
            to_search: schedule.to_search,
            searched: schedule.searched,
        })
    }

    fn agent(&self, agent: &Agent<'_, G>, kind: u32) -> Result<format::Agent, CrowdError> {
        let (schedule, id) = (&self.crowd.shared.schedule, agent.id());
        let (records, slot) = (&schedule.records, id.slot);
        let record = &records[slot];
        let last_tick = schedule.kinds[record.kind as usize].rows[record.row as usize].last_tick;
        let of_last_tick = LAST_TICK
            .map(|(flag, bit)| (flag, record.turn == Turn::EveryFrame && last_tick.has(bit)));
        let flags = [
            (Flag::Stopped, record.is_stopped),
            (Flag::Paused, record.is_paused),
            (Flag::Arriving, schedule.arrivals.contains(slot as usize)),
        ];
        let flags = flags.into_iter().chain(of_last_tick);
        Ok(format::Agent {
            id,
            kind,
            row: record.row,
            body: Value::of(&agent.body())
                .map_err(|error| not_saved(id, format!("in its body, {error}")))?,
            tier: record.tier.0,
            phase: if record.turn == Turn::Waiting {
                0
            } else {
                record.phase
            },
            turn: match record.turn {
                Turn::Vacant | Turn::Waiting => format::Turn::Waiting,
                Turn::EveryFrame => format::Turn::EveryFrame,
                Turn::InPhase => format::Turn::InPhase,
                Turn::Asleep => format::Turn::Asleep,
            },
            pace: StoredPace::new(records.owed(slot), record.timing, records.marks(slot)),
            flags: flags
                .filter_map(|(flag, is_set)| is_set.then_some(flag))
                .collect(),
            steps: schedule.agent_steps.get(&slot).copied().unwrap_or(0),
        })
    }

    /// The agents whose brains are saved.
    fn with_brains<'s>(&'s self, save: &'s Save) -> impl Iterator<Item = Agent<'s, G>> {
        let agents = self.crowd.agents().zip(&save.agents);
        agents.filter_map(|(agent, saved)| {
            save.kinds[saved.kind as usize]
                .fingerprint
                .is_some()
                .then_some(agent)
        })
    }
}

/// A sleeper's brain is saved as it is, with its clocks behind by the time that it is owed.
fn brain<G: Game>(agent: &Agent<'_, G>) -> Result<Value, CrowdError> {
    let mut brain = agent.brain.duplicate();
    let tree = brain
        .editable()
        .map(|brain| brain.to_tree().map_err(|error| error.to_string()));
    let tree = tree.unwrap_or_else(|| {
        Err(format!(
            "`{}` is not `#[brain(serde)]`",
            agent.brain.graph().name
        ))
    });
    tree.map_err(|reason| not_saved(agent.id(), reason))
}

fn not_saved(agent: AgentId, reason: String) -> CrowdError {
    CrowdError::NotSaved { agent, reason }
}

impl<G: Game<Body: Serialize>> Serialize for CrowdSave<'_, G>
where
    G::Signal<'static>: Serialize,
{
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let save = self.capture().map_err(S::Error::custom)?;
        let envelope = Envelope {
            version: VERSION,
            saved_crowd: InForm(&Value::of(&save).map_err(S::Error::custom)?),
            saved_brains: Brains(self.with_brains(&save).collect()),
        };
        envelope.serialize(serializer)
    }
}

/// Writes one brain at a time, so that their trees are never all in memory.
struct Brains<'a, G: Game>(Vec<Agent<'a, G>>);

impl<G: Game> Serialize for Brains<'_, G> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut list = serializer.serialize_seq(Some(self.0.len()))?;
        for agent in &self.0 {
            list.serialize_element(&InForm(&brain(agent).map_err(S::Error::custom)?))?;
        }
        list.end()
    }
}

impl<G: Game> Debug for CrowdSave<'_, G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("CrowdSave").field(self.crowd).finish()
    }
}
