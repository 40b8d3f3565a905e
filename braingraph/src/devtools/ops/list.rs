//! Finding agents.

use alloc::collections::BTreeMap;

use super::Operation;
use crate::devtools::error::{Error, Result};
use crate::devtools::host::{Host, Subject};
use crate::devtools::place::{Place, state_ids};
use crate::devtools::prelude::*;
use crate::devtools::session::Session;
use crate::devtools::watch::Recorder;

const DEFAULT_LIMIT: usize = 50;
const LARGEST_LIMIT: usize = 500;

requests! {
    /// Lists the agents and their active states, a page at a time, and counts the agents in each
    /// state. Start here. All the filters that are given must match.
    pub struct ListAgents {
        /// A part of the id, name, kind or an active state, in any letter case.
        pub search: Option<String>,
        /// Only agents of this kind.
        pub kind: Option<String>,
        /// Only agents in this state, such as `Chase`, or `Hunt/Chase` in an embedded brain.
        pub state: Option<String>,
        /// Only agents that do, or do not, flip-flop. That is known only of watched agents.
        pub flip_flopping: Option<bool>,
        /// How many matches to skip.
        pub offset: Option<usize>,
        /// How many to give: 50 by default, and 500 at most.
        pub limit: Option<usize>,
    }
}

answers! {
    /// A page of agents.
    pub struct AgentList {
        /// How many agents there are.
        pub total: usize,
        /// How many match the filters.
        pub matched: usize,
        /// How many matches come before this page.
        pub offset: usize,
        /// The offset of the next page, if there is one.
        pub next_offset: Option<usize>,
        /// This page.
        pub agents: Vec<AgentRow>,
        /// Of the agents that match all the filters but `state`.
        pub counts: Vec<KindCount>,
    }

    /// An agent in brief.
    #[expect(clippy::struct_excessive_bools, reason = "the facts are independent")]
    pub struct AgentRow {
        /// What other operations take as `agent`.
        pub id: String,
        /// What the game calls it.
        pub name: String,
        /// Its kind.
        pub kind: String,
        /// Its brain's name.
        pub brain: &'static str,
        /// Its active states, from the outside in.
        pub states: Vec<String>,
        /// The innermost of those.
        pub leaves: Vec<String>,
        /// Its level of detail, if it is in a crowd. Zero ticks most often.
        pub tier: Option<u8>,
        /// Whether its brain has finished.
        pub finished: bool,
        /// Whether a gate was last heard to be false.
        pub suspended: bool,
        /// Whether it was heard to go back and forth between states.
        pub flip_flopping: bool,
        /// Whether it is being heard. Asking about an agent starts that.
        pub watched: bool,
    }

    /// The agents of one kind.
    pub struct KindCount {
        /// The kind.
        pub kind: String,
        /// How many there are.
        pub agents: usize,
        /// The states that any is in, in written order.
        pub states: Vec<StateCount>,
    }

    /// The agents in one state.
    pub struct StateCount {
        /// The state's id.
        pub state: String,
        /// How many there are.
        pub agents: usize,
    }
}

impl AgentRow {
    pub(super) fn new(host: &dyn Host, subject: &Subject<'_>, recorder: &Recorder) -> Self {
        let (active, log) = (subject.active(), recorder.log(&subject.key));
        let states = active.iter().filter(|place| !place.is_root());
        Self {
            id: subject.key.to_string(),
            name: host.name(subject),
            kind: subject.kind.into(),
            brain: subject.graph.name,
            states: states.clone().map(Place::id).collect(),
            leaves: states.filter(|it| it.is_leaf()).map(Place::id).collect(),
            tier: subject.tier,
            finished: subject.is_finished,
            suspended: log.is_some_and(|log| !log.facts.closed_gates(&log.root).is_empty()),
            flip_flopping: flip_flops(subject, recorder),
            watched: log.is_some(),
        }
    }
}

fn flip_flops(subject: &Subject<'_>, recorder: &Recorder) -> bool {
    let log = recorder.log(&subject.key);
    log.is_some_and(|log| log.flip_flop(recorder.now).is_some())
}

/// The counts of one kind, and what the filters make of its states. That is worked out once, so
/// that walking a large crowd builds next to no text.
struct Tally {
    kind: String,
    agents: usize,
    states: BTreeMap<Place, StateTally>,
}

struct StateTally {
    count: StateCount,
    is_wanted: bool,
    is_found: bool,
}

impl ListAgents {
    fn tallies(&self, search: &str, session: &mut Session<'_>) -> Result<Vec<Tally>> {
        let kinds = match &self.kind {
            Some(kind) => [(kind.clone(), session.kind(kind)?)].into(),
            None => session.kinds(),
        };
        if let Some(state) = &self.state {
            let known: Vec<_> = kinds.iter().flat_map(|it| state_ids(it.1)).collect();
            if !known.contains(state) {
                return Err(Error::unknown("state", state, &known));
            }
        }
        let tally = |(kind, graph)| {
            let mut states = BTreeMap::new();
            Place::root(graph).walk(&mut |place| {
                let state = place.id();
                let tally = StateTally {
                    is_wanted: self.state.as_ref() == Some(&state),
                    is_found: state.to_lowercase().contains(search),
                    count: StateCount { state, agents: 0 },
                };
                states.extend((!place.is_root()).then(|| (place.clone(), tally)));
            });
            Tally {
                kind,
                agents: 0,
                states,
            }
        };
        Ok(kinds.into_iter().map(tally).collect())
    }
}

impl Operation for ListAgents {
    type Answer = AgentList;

    fn answer(self, session: &mut Session<'_>) -> Result<AgentList> {
        let (offset, limit) = (
            self.offset.unwrap_or(0),
            self.limit.unwrap_or(DEFAULT_LIMIT),
        );
        if limit > LARGEST_LIMIT {
            return Err(Error::invalid(format!(
                "`limit` is at most {LARGEST_LIMIT}"
            )));
        }
        let search = self.search.as_deref().unwrap_or_default().to_lowercase();
        let has = |text: &str| text.to_lowercase().contains(&search);
        let mut tallies = self.tallies(&search, session)?;

        let (mut matched, mut agents) = (0, Vec::new());
        let recorder = &*session.recorder;
        let mut visit = |host: &dyn Host, subject: &Subject<'_>| {
            let Some(tally) = tallies.iter_mut().find(|it| it.kind == subject.kind) else {
                return;
            };
            let active = subject.active();
            let is_found = search.is_empty()
                || active
                    .iter()
                    .filter_map(|it| tally.states.get(it))
                    .any(|it| it.is_found)
                || has(subject.kind)
                || has(&subject.key.to_string())
                || has(&host.name(subject));
            let flips = self.flip_flopping;
            if !is_found || flips.is_some_and(|it| it != flip_flops(subject, recorder)) {
                return;
            }
            tally.agents += 1;
            let mut is_wanted = self.state.is_none();
            for place in &active {
                if let Some(state) = tally.states.get_mut(place) {
                    state.count.agents += 1;
                    is_wanted |= state.is_wanted;
                }
            }
            if is_wanted && matched >= offset && agents.len() < limit {
                agents.push(AgentRow::new(host, subject, recorder));
            }
            matched += usize::from(is_wanted);
        };
        session
            .guide
            .hosts(|host| host.each(&mut |subject| visit(host, subject)));

        let counts = tallies.into_iter().filter(|tally| tally.agents > 0);
        let counts = counts.map(
            |Tally {
                 kind,
                 agents,
                 states,
             }| {
                let states = states.into_values().map(|state| state.count);
                let states = states.filter(|count| count.agents > 0).collect();
                KindCount {
                    kind,
                    agents,
                    states,
                }
            },
        );
        Ok(AgentList {
            total: session.guide.population(),
            matched,
            offset,
            next_offset: Some(offset + agents.len()).filter(|&next| next < matched && limit > 0),
            agents,
            counts: counts.collect(),
        })
    }
}
