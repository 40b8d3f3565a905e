//! Finding which saved rule each of a state's rules was, since rules have no names.

use alloc::string::String;
use alloc::vec::Vec;
use alloc::{format, vec};

use super::fingerprint::{fingerprint, spellings};
use super::format;
use crate::graph::{Graph, History, Rule};

/// A rule that remembers nothing, as a save refers to it.
pub fn describe(graph: &Graph, rule: &Rule) -> format::Rule {
    format::Rule {
        trigger: without_spaces(rule.label),
        result: Some(fingerprint(&result_text(graph, rule))),
        ..format::Rule::default()
    }
}

fn without_spaces(text: &str) -> String {
    text.split_whitespace().collect()
}

fn result_text(graph: &Graph, rule: &Rule) -> String {
    let history = match rule.target.and_then(|target| target.history) {
        None => "",
        Some(History::Shallow) => "history",
        Some(History::Deep) => "deep history",
    };
    let target = rule
        .target
        .map_or("", |target| graph.states[target.state].name);
    format!("{history} {target} {}", rule.effect.unwrap_or_default())
}

fn keyword(trigger: &str) -> Option<&'static str> {
    ["after", "done", "failed", "when"]
        .into_iter()
        .find(|keyword| trigger.starts_with(keyword))
}

/// One of today's rules, in each spelling that a save may have of it.
struct Candidate {
    keyword: Option<&'static str>,
    triggers: Vec<String>,
    results: Vec<String>,
    /// What format 1 adds to the trigger: `#2` for the second of its kind in the state.
    twin_suffix: String,
}

impl Candidate {
    fn new(graph: &Graph, rule: &Rule) -> Self {
        let earlier = &graph.rules[graph.states[rule.state].rules.start..rule.index];
        Self {
            keyword: keyword(rule.label),
            triggers: spellings(graph, rule.label)
                .map(|text| without_spaces(&text))
                .collect(),
            results: spellings(graph, &result_text(graph, rule))
                .map(|text| fingerprint(&text))
                .collect(),
            twin_suffix: match earlier
                .iter()
                .filter(|other| other.label == rule.label)
                .count()
            {
                0 => String::new(),
                twins => format!("#{}", twins + 1),
            },
        }
    }

    fn has_keyword_of(&self, saved: &format::Rule) -> bool {
        self.keyword == keyword(&saved.trigger)
    }

    fn has_trigger_of(&self, saved: &format::Rule) -> bool {
        let suffix = if saved.result.is_some() {
            ""
        } else {
            &self.twin_suffix
        };
        let trigger = saved.trigger.strip_suffix(suffix);
        self.triggers
            .iter()
            .any(|own| Some(own.as_str()) == trigger)
    }

    fn has_result_of(&self, saved: &format::Rule) -> bool {
        saved
            .result
            .as_ref()
            .is_some_and(|result| self.results.contains(result))
    }
}

/// For each of `rules`, the one of `saved` that it was, if any.
pub fn pair<'a>(
    graph: &Graph,
    rules: &[&Rule],
    saved: &'a [format::Rule],
) -> Vec<Option<&'a format::Rule>> {
    let mut found = vec![None; rules.len()];
    if saved.is_empty() {
        return found;
    }
    let candidates: Vec<_> = rules
        .iter()
        .map(|rule| Candidate::new(graph, rule))
        .collect();
    let mut left: Vec<_> = saved.iter().collect();
    let rounds: [fn(&Candidate, &format::Rule) -> bool; 4] = [
        |new, old| new.has_trigger_of(old) && new.has_result_of(old),
        |new, old| new.has_keyword_of(old) && new.has_result_of(old),
        Candidate::has_trigger_of,
        |new, old| old.fired && new.has_result_of(old),
    ];
    for is_same in rounds {
        for (new, found) in candidates
            .iter()
            .zip(&mut found)
            .filter(|(_, found)| found.is_none())
        {
            *found = left
                .iter()
                .position(|old| is_same(new, old))
                .map(|at| left.remove(at));
        }
    }

    // What has fired and was rewritten on both sides of `=>` must not fire again.
    left.retain(|old| old.fired);
    for (index, old) in left.iter().enumerate() {
        let free = (0..rules.len())
            .filter(|&at| found[at].is_none() && candidates[at].has_keyword_of(old));
        let free: Vec<_> = free.collect();
        // Format 1 leaves out the rules that had not fired, and a surplus here may be one of those.
        let alike = left[index..]
            .iter()
            .filter(|other| keyword(&other.trigger) == keyword(&old.trigger));
        if let Some(&at) = free
            .first()
            .filter(|_| old.result.is_some() || free.len() <= alike.count())
        {
            found[at] = Some(old);
        }
    }
    found
}
