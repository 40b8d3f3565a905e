//! Whether a cycle is a mistake: its conditions can hold together, and its own Rust does not end it.
//!
//! Only the text can tell, so each test here gives up a finding at the first sign of doubt.

use super::machine::Machine;
use super::operands::Literal;
use super::steady::Steady;
use super::together::{bound_alike, has_word, overlap};
use super::{Cause, Move};
use crate::ir::{Access, Piece};
use crate::model::Trigger;
use crate::model::complements::comparison;

/// Words of methods that use up what a condition asks about.
const CONSUMING_WORDS: &str =
    "take pop clear reset consume forget set mark next drop remove handle";

impl Machine<'_> {
    pub fn is_plausible(&self, steady: &Steady) -> bool {
        let text = |fact: usize| &*self.operands.facts[fact].text;
        for one in &self.known {
            for other in &steady.needed {
                let both_needed = steady.needs_several() && steady.needed.contains(one);
                let are_tied = one.0 != other.0 && (both_needed || !steady.needed.contains(one));
                if are_tied
                    && share_a_term(text(one.0), text(other.0))
                    && !bound_alike((text(one.0), one.1), (text(other.0), other.1))
                {
                    return false;
                }
            }
        }
        let goes_on = steady.is_pulled_back && self.goes_on(&steady.moves);
        let claims = |own: &Vec<Literal>| own.iter().map(|it| (text(it.0), it.1)).collect();
        let conditions: Vec<_> = steady.needed_by_condition.iter().map(claims).collect();
        if steady.needs_several() && !(goes_on && overlap(&conditions)) {
            return false;
        }

        // Where a `when` only goes on from the state that another pulls back to, what they run on
        // the way is taken to be for show.
        let is_when = |it: &Move| matches!(it.cause, Cause::Rule(id) if matches!(self.model.rules[id].trigger, Trigger::When(_)));
        let is_for_show = goes_on && steady.moves.iter().all(is_when);
        if steady.has_run_guest && !is_for_show {
            return false;
        }
        let has_signals = steady
            .moves
            .iter()
            .any(|it| matches!(it.cause, Cause::Rule(id) if !self.model.rules[id].is_polled()));
        for (id, fragment) in self.program.fragments.iter().enumerate() {
            let has_run = steady.writes.contains(&id);
            // A region that stands still would run some of its Rust.
            if !has_run && (self.frozen.is_empty() || fragment.access == Access::Read) {
                continue;
            }
            let code = &self.sources[id].code().label;
            let is_edge = has_run && !matches!(fragment.piece, Piece::Tick(_));
            // With no condition at all, states that each do something are meant to take turns.
            if has_run && steady.needed.is_empty() && !has_signals {
                return false;
            }
            if self
                .known
                .iter()
                .any(|it| self.may_change(code, text(it.0), is_edge, is_for_show))
            {
                return false;
            }
        }
        true
    }

    /// Whether the later moves go on to new states. A move back to where the brain rests without the
    /// first rule is how its work ends, as in `when c.hungry() => Eat` and `when c.stuffed() => Idle`.
    fn goes_on(&self, moves: &[Move]) -> bool {
        let model = self.model;
        let mut transitions = moves.iter().filter(|it| it.target.is_some());
        let Some(&Move {
            cause: Cause::Rule(first),
            ..
        }) = transitions.next()
        else {
            return false;
        };
        let (owner, mut homes) = (model.rules[first].state, Vec::new());
        homes.extend(model.states[owner].initial.iter().map(|it| it.target.state));
        for (id, rule) in model.rules_of(owner) {
            if id != first && model.can_hold(rule) {
                homes.extend(rule.targets().map(|it| it.state));
            }
        }
        transitions.filter_map(|it| it.target).all(|target| {
            model.contains(owner, target)
                && !homes
                    .iter()
                    .any(|&home| model.can_be_active_together(home, target))
        })
    }

    /// Whether `code` is likely to change `fact`. An *edge* is anything but a `tick` block: nearly
    /// every one of those calls the context, so that alone is no excuse.
    fn may_change(&self, code: &str, fact: &str, is_edge: bool, is_for_show: bool) -> bool {
        let model = self.model;
        let context = model.usable_context().map(|it| (it.name.to_string(), true));
        let blackboard = model
            .declarations
            .blackboard
            .as_ref()
            .map(|it| (it.name.to_string(), false));
        let assigns = code.replace("==", "").contains("= ");
        for (root, is_context) in context.into_iter().chain(blackboard) {
            for (read, is_asked) in members(fact, &root) {
                for (written, is_called) in members(code, &root) {
                    let is_whole = read.is_empty() || written.is_empty() || is_asked || is_called;
                    let consumes = has_word(written, CONSUMING_WORDS)
                        && written
                            .split('_')
                            .any(|word| read.split('_').any(|it| it == word));
                    if read == written && !is_called && (assigns || !read.is_empty())
                        || is_whole && (!is_context || assigns && !is_called)
                        || is_context && (consumes || is_edge && !is_for_show)
                    {
                        return true;
                    }
                }
            }
        }
        false
    }
}

/// The name after each `root.` in `text`, and whether it is called. It is empty for `root` alone.
fn members<'a>(text: &'a str, root: &str) -> Vec<(&'a str, bool)> {
    let is_in_name = |it: char| it.is_alphanumeric() || it == '_';
    let mut members = Vec::new();
    for (at, _) in text.match_indices(root) {
        let rest = &text[at + root.len()..];
        if !text[..at].ends_with(is_in_name) && !rest.starts_with(is_in_name) {
            let rest = rest.strip_prefix('.').unwrap_or_default();
            let (name, rest) = rest.split_at(rest.find(|it| !is_in_name(it)).unwrap_or(rest.len()));
            members.push((name, rest.starts_with(['(', ':'])));
        }
    }
    members
}

/// Whether both measure the same thing, as `d < 2` and `d > 5` or `c.within(2)` and `c.within(5)` do.
fn share_a_term(one: &str, other: &str) -> bool {
    fn terms(text: &str) -> [&str; 2] {
        let text = text
            .strip_prefix("matches!(")
            .map_or(text, |it| it.split(',').next().unwrap_or(it));
        let text = text
            .strip_prefix("let ")
            .and_then(|it| it.split_once(" = "))
            .map_or(text, |it| it.1);
        let (left, _, right) = comparison(text).unwrap_or((text, "", text));
        [left, right].map(|side| side.split('(').next().unwrap_or(side))
    }
    let is_shared =
        |term: &&str| !term.starts_with(char::is_numeric) && terms(other).contains(term);
    terms(one).iter().any(is_shared)
}
