//! Finding agents.

use alloc::collections::BTreeMap;

use super::operation::Operation;
use crate::devtools::error::{Error, Result};
use crate::devtools::history::Listed;
use crate::devtools::session::Session;
use crate::std_prelude::*;
use crate::view::place::{Place, state_ids};

const MOST_WORDS: usize = 16;
const DEFAULT_LIMIT: usize = 50;
const LARGEST_LIMIT: usize = 500;

requests! {
    /// Lists the agents and their active states, a page at a time, and counts the agents in each
    /// state. Start here. All the filters that are given must match.
    pub struct ListAgents {
        /// Words, each of which is a part of the id, name, kind or an active state, in any letter case.
        pub search: Option<String>,
        /// Only agents of this kind.
        pub kind: Option<String>,
        /// Only agents in this state, such as `Chase`, or `Hunt/Chase` in an embedded brain.
        pub state: Option<String>,
        /// Only agents that do, or do not, flip-flop. That is known only of watched agents.
        pub flip_flopping: Option<bool>,
        /// Whether to list agents that have despawned too, with their last states. The default is
        /// true in a recording. In a running game it is false, and the last 64 that were watched are known.
        pub despawned: Option<bool>,
        /// In a recording, the moment to look at. The default is its end.
        pub time: Option<f64>,
        /// How many matches to skip.
        pub offset: Option<usize>,
        /// How many to give: 50 by default, and 500 at most.
        #[schemars(range(max = LARGEST_LIMIT))]
        pub limit: Option<usize>,
    }
}

answers! {
    /// A page of agents.
    pub struct AgentList {
        /// How many agents there are, with any despawned ones that were asked for.
        pub total: usize,
        /// How many match the filters.
        pub matched: usize,
        /// How many matches come before this page.
        pub offset: usize,
        /// The offset of the next page, if there is one.
        pub next_offset: Option<usize>,
        /// This page.
        pub agents: Vec<AgentRow>,
        /// Of the agents that match all the filters but `state`, and have not despawned.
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
        /// When it despawned, if it has.
        pub despawned: Option<f64>,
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
    pub(super) fn new(agent: &Listed<'_>) -> Self {
        let (states, flags) = (
            agent.active.iter().filter(|it| !it.is_root()),
            (agent.flags)(),
        );
        Self {
            id: agent.id.to_string(),
            name: (agent.name)(),
            kind: agent.kind.into(),
            brain: agent.graph.name,
            states: states.clone().map(Place::id).collect(),
            leaves: states.filter(|it| it.is_leaf()).map(Place::id).collect(),
            tier: agent.tier,
            finished: agent.is_finished,
            despawned: agent.despawned.map(|it| it.as_secs_f64()),
            suspended: flags.is_some_and(|it| it.is_suspended),
            flip_flopping: flags.is_some_and(|it| it.flip_flops),
            watched: flags.is_some(),
        }
    }
}

/// A bit for each of the `words` that `text` holds.
fn words_in(text: &str, words: &[&str]) -> u32 {
    let text = text.to_lowercase();
    bits(words, |word| text.contains(*word))
}

fn bits(words: &[&str], is_set: impl Fn(&&str) -> bool) -> u32 {
    let set = words.iter().enumerate().filter(|(_, word)| is_set(word));
    set.map(|(place, _)| 1 << place).sum()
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
    /// A bit for each word of the search that its id holds.
    words: u32,
}

impl Tally {
    fn has_words(&self, agent: &Listed<'_>, words: &[&str]) -> bool {
        let all = (1 << words.len()) - 1;
        let states = agent.active.iter().filter_map(|it| self.states.get(it));
        let mut found = states.fold(0, |found, it| found | it.words);
        // In "grunt 1" the number is of the name, and is not that of the id `5v1`.
        let is_number = |word: &&str| words.len() > 1 && word.bytes().all(|it| it.is_ascii_digit());
        let numbers = bits(words, is_number);
        let texts: [(&dyn Fn() -> String, u32); 3] = [
            (&|| agent.kind.into(), 0),
            (&|| agent.id.to_string(), numbers),
            (agent.name, 0),
        ];
        for (text, left_out) in texts {
            if found != all {
                found |= words_in(&text(), words) & !left_out;
            }
        }
        found == all
    }
}

impl ListAgents {
    fn tallies(&self, words: &[&str], session: &mut Session<'_>) -> Result<Vec<Tally>> {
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
                    words: words_in(&state, words),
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
        let words: Vec<_> = search.split_whitespace().collect();
        if words.len() > MOST_WORDS {
            return Err(Error::invalid(format!(
                "`search` has at most {MOST_WORDS} words"
            )));
        }
        let mut tallies = self.tallies(&words, session)?;

        let (mut total, mut matched, mut agents) = (0, 0, Vec::new());
        let time = session.time(self.time)?;
        session.each_agent(time, self.despawned, &mut |agent| {
            total += 1;
            let Some(tally) = tallies.iter_mut().find(|it| it.kind == agent.kind) else {
                return;
            };
            let flips = || (agent.flags)().is_some_and(|it| it.flip_flops);
            if !tally.has_words(agent, &words) || self.flip_flopping.is_some_and(|it| it != flips())
            {
                return;
            }
            let count = usize::from(agent.despawned.is_none());
            tally.agents += count;
            let mut is_wanted = self.state.is_none();
            for place in &agent.active {
                if let Some(state) = tally.states.get_mut(place) {
                    state.count.agents += count;
                    is_wanted |= state.is_wanted;
                }
            }
            if is_wanted && matched >= offset && agents.len() < limit {
                agents.push(AgentRow::new(agent));
            }
            matched += usize::from(is_wanted);
        })?;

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
            total,
            matched,
            offset,
            next_offset: Some(offset + agents.len()).filter(|&next| next < matched && limit > 0),
            agents,
            counts: counts.collect(),
        })
    }
}
