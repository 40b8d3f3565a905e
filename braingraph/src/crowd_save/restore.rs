//! From a save that has been checked to a new crowd.

use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::num::NonZeroU32;

use serde::de::DeserializeOwned;

use super::fingerprint;
use super::format::{self, Flag, LAST_TICK, Save};
use super::report::{LoadReport, Unloaded};
use crate::crowd::{Crowd, CrowdError, Game, Tier};
use crate::save::tree::Tree;
use crate::schedule::rows::{Kind, LastTick};
use crate::schedule::{Schedule, Turn};

/// A crowd with the configuration of `old`, and the agents of `save`.
pub fn restore<G: Game<Body: DeserializeOwned>>(
    old: &Crowd<G>,
    save: &Save,
    brains: &[Tree],
) -> Result<(Crowd<G>, LoadReport<G::Body>), CrowdError>
where
    G::Signal<'static>: DeserializeOwned,
{
    let periods: Vec<u16> = old
        .shared
        .schedule
        .tiers
        .iter()
        .map(|it| it.phases.period)
        .collect();
    let mut crowd = Crowd::with_tiers(&periods)?;
    for pool in &old.registry.pools {
        crowd.registry.add(pool.emptied())?;
        crowd.shared.schedule.kinds.push(Kind::new(pool.graph()));
    }
    let mut loader = Loader {
        kinds: save
            .kinds
            .iter()
            .map(|kind| find_kind(old, &kind.id))
            .collect(),
        has_same_periods: save.tiers.iter().map(|tier| tier.period).eq(periods),
        crowd,
        save,
        report: LoadReport {
            restarted: Vec::new(),
            dropped: Vec::new(),
            dropped_mail: Vec::new(),
        },
    };
    loader.restore_schedule();
    loader.restore_agents(brains);
    loader.restore_lines();
    loader.wake_changed()?;

    let Loader {
        mut crowd,
        mut report,
        ..
    } = loader;
    for format::Letter { to, signal } in &save.mail {
        match signal.read() {
            Ok(signal) => crowd.mailbox().post(*to, signal),
            Err(error) => report
                .dropped_mail
                .push((*to, format!("in a signal for it, {error}"))),
        }
    }
    crowd
        .shared
        .copies
        .grow(crowd.shared.schedule.records.end());
    crowd.set_trace_len(old.shared.traces.len);
    Ok((crowd, report))
}

/// A kind that is registered under its brain's id also answers to what that brain `was`.
fn find_kind<G: Game>(crowd: &Crowd<G>, id: &str) -> Option<u32> {
    let kinds = || (0..).zip(crowd.kinds());
    let renamed =
        || kinds().find(|(_, (name, graph))| *name == graph.id && graph.was.contains(&id));
    let found = kinds().find(|(_, (name, _))| *name == id).or_else(renamed);
    found.map(|(kind, _)| kind)
}

struct Loader<'a, G: Game> {
    crowd: Crowd<G>,
    save: &'a Save,
    /// For each saved kind, the crowd's.
    kinds: Vec<Option<u32>>,
    has_same_periods: bool,
    report: LoadReport<G::Body>,
}

impl<G: Game<Body: DeserializeOwned>> Loader<'_, G> {
    fn restore_schedule(&mut self) {
        let (schedule, save) = (&mut self.crowd.shared.schedule, self.save);
        (schedule.records.now, schedule.frames, schedule.dt) = (save.time, save.frames, save.dt);
        (schedule.is_paused, schedule.steps) = (save.paused, save.steps);
        (schedule.to_search, schedule.searched) = (save.to_search, save.searched);
        schedule.allows_sleep = save.sleep;
        schedule.cap = save.cap.map(|cap| cap.try_into().unwrap_or(usize::MAX));
        if self.has_same_periods {
            for (tier, saved) in schedule.tiers.iter_mut().zip(&save.tiers) {
                tier.phases.filling = saved.filling;
            }
        }
        let place = |&kind: &u32| self.kinds.iter().position(|&it| it == Some(kind));
        self.crowd
            .registry
            .order
            .sort_by_cached_key(|kind| place(kind).unwrap_or(usize::MAX));
    }

    /// Fills every slot and row, and then frees those that have no agent.
    fn restore_agents(&mut self, brains: &[Tree]) {
        let (schedule, save) = (&mut self.crowd.shared.schedule, self.save);
        for _ in &save.generations {
            schedule.records.insert(0);
        }
        schedule.arrivals.grow(save.generations.len());

        let mut brains = brains.iter();
        let agents = save.agents.iter().map(|agent| {
            let has_brain = save.kinds[agent.kind as usize].fingerprint.is_some();
            (agent, has_brain.then(|| brains.next()).flatten())
        });
        let mut agents: Vec<_> = agents.collect();
        agents.sort_unstable_by_key(|(agent, _)| (agent.kind, agent.row));
        let mut next_generations = save.generations.clone();
        let (mut is_kept, mut vacant_rows) =
            (alloc::vec![false; save.generations.len()], Vec::new());
        for (agent, brain) in agents {
            let slot = agent.id.slot as usize;
            is_kept[slot] = self.restore_agent(agent, brain, &mut vacant_rows);
            next_generations[slot] = agent.id.generation.get().wrapping_add(1);
        }

        let schedule = &mut self.crowd.shared.schedule;
        for (kind, row) in vacant_rows {
            schedule.kinds[kind as usize].vacant.insert(row as usize);
        }
        for (slot, next) in (0..).zip(next_generations) {
            if !is_kept[slot as usize] {
                let (records, next) = (&mut schedule.records, NonZeroU32::new(next));
                // Removing an agent of the last generation is what retires a slot.
                records[slot].generation = next.map_or(NonZeroU32::MAX, |_| NonZeroU32::MIN);
                records.remove(slot);
                records[slot].generation = next.unwrap_or(NonZeroU32::MAX);
            }
        }
    }

    /// Says whether the agent is kept.
    fn restore_agent(
        &mut self,
        saved: &format::Agent,
        brain: Option<&Tree>,
        vacant_rows: &mut Vec<(u32, u32)>,
    ) -> bool {
        let (kind_id, slot) = (&self.save.kinds[saved.kind as usize].id, saved.id.slot);
        let unloaded = |body, reason| Unloaded {
            agent: saved.id,
            body,
            kind: kind_id.clone(),
            reason,
        };
        let (body, kind) = match (saved.body.read(), self.kinds[saved.kind as usize]) {
            (Ok(body), Some(kind)) => (body, kind),
            (Ok(body), None) => {
                let reason = format!("no brain is registered as {kind_id:?}");
                self.report.dropped.push(unloaded(Some(body), reason));
                return false;
            }
            (Err(error), _) => {
                self.report
                    .dropped
                    .push(unloaded(None, format!("in its body, {error}")));
                return false;
            }
        };

        let (pool, schedule) = (
            &mut self.crowd.registry[kind],
            &mut self.crowd.shared.schedule,
        );
        // Its row is a later one only if two saved kinds have become one.
        let row = loop {
            let row = schedule.kinds[kind as usize].insert(slot);
            pool.insert(row, body);
            if row >= saved.row {
                break row;
            }
            vacant_rows.push((kind, row));
        };
        let tier = Tier(saved.tier).min(schedule.last_tier());
        let record = &mut schedule.records[slot];
        (record.generation, record.kind, record.row) = (saved.id.generation, kind, row);
        (record.is_stopped, record.is_paused) = (saved.has(Flag::Stopped), saved.has(Flag::Paused));
        record.tier = tier;
        if self.has_same_periods {
            record.phase = saved.phase;
        }
        if saved.steps > 0 {
            schedule.agent_steps.insert(slot, saved.steps);
        }

        let name = pool.graph().name;
        let loaded: Result<(), String> = match (pool.brain_mut(row).editable(), brain) {
            (Some(brain), Some(tree)) => brain.load_tree(tree),
            (None, _) => Err(format!("`{name}` is not `#[brain(serde)]`")),
            (_, None) => Err("it was saved without its brain".to_string()),
        };
        if let Err(reason) = loaded {
            schedule.records.set_owed(slot, 0);
            schedule.arrivals.insert(slot as usize);
            self.report.restarted.push(unloaded(Some(body), reason));
        } else {
            restore_turn(schedule, saved);
        }
        true
    }

    fn restore_lines(&mut self) {
        let (schedule, save) = (&mut self.crowd.shared.schedule, self.save);
        schedule.woken.extend(&save.woken);
        schedule.put_off.extend(&save.put_off);
        schedule.served.extend(&save.served);
        schedule.woken_are_next = save.woken_are_next;
        let records = &mut schedule.records;
        for (line, is_woken) in [(&save.woken, true), (&save.put_off, false)] {
            for &agent in line {
                if records.get(agent).is_some() {
                    records[agent.slot].is_woken |= is_woken;
                    records[agent.slot].is_put_off |= !is_woken;
                }
            }
        }
    }

    /// Has those look again whose brain, params or periods are not the ones that they were saved with.
    fn wake_changed(&mut self) -> Result<(), CrowdError> {
        let crowd = &mut self.crowd;
        let pools = crowd.registry.pools.iter();
        let now: Vec<_> = pools
            .map(|it| fingerprint::of_kind(it.graph(), it.params()))
            .collect();
        for saved in &self.save.agents {
            let Some(record) = crowd.shared.schedule.records.get(saved.id) else {
                continue;
            };
            let (tier, has_turns) = (record.tier, record.turn != Turn::Waiting);
            let then = self.save.kinds[saved.kind as usize].fingerprint.as_ref();
            if then != Some(&now[record.kind as usize]) {
                crowd.brain_to_change(saved.id)?;
            }
            if has_turns && !self.has_same_periods {
                crowd.wake(saved.id)?;
                crowd.shared.schedule.move_to(saved.id.slot, tier);
            }
        }
        for restarted in &self.report.restarted {
            crowd.wake(restarted.agent)?;
        }
        Ok(())
    }
}

fn restore_turn(schedule: &mut Schedule, saved: &format::Agent) {
    let (slot, pace) = (saved.id.slot, saved.pace.to_pace());
    schedule.records[slot].timing = pace.timing;
    schedule.records.set_owed(slot, pace.owed);
    let turn = match saved.turn {
        format::Turn::Waiting => Turn::Waiting,
        format::Turn::EveryFrame => Turn::EveryFrame,
        format::Turn::InPhase => Turn::InPhase,
        format::Turn::Asleep => Turn::Asleep,
    };
    if turn != Turn::Waiting {
        let record = &schedule.records[slot];
        schedule.tiers[usize::from(record.tier.0)]
            .phases
            .add(record.phase);
        schedule.set_turn(slot, turn);
    }
    if saved.has(Flag::Arriving) {
        schedule.arrivals.insert(slot as usize);
    }
    if !pace.marks.is_empty() {
        schedule.records.set_marks(slot, pace.marks);
    }
    let this_frame = LastTick::in_frame(schedule.frames);
    let (own, row) = schedule.kind_of(slot);
    own.rows[row].last_tick = LAST_TICK.iter().fold(this_frame, |tick, &(flag, bit)| {
        tick.with(bit, saved.has(flag))
    });
}
