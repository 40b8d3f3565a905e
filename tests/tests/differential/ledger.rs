//! What must hold of any trace, whatever the reference says: entries and exits balance, each
//! command gets exactly one ending, and each `defer` that was reached runs exactly once.

use std::collections::BTreeSet;

use crate::DEFAULT_BRAINS;
use crate::case::Case;

#[derive(Clone, Default)]
struct Open<'a> {
    states: BTreeSet<&'a str>,
    commands: BTreeSet<&'a str>,
    /// One of a routine may be pending several times.
    defers: Vec<&'a str>,
}

/// The place of the first line that breaks a rule, and the rule.
pub fn audit(trace: &[&str]) -> Result<(), (usize, &'static str)> {
    let (mut open, mut mark) = (Open::default(), Open::default());
    let mut is_stopping = false;
    for (place, line) in trace.iter().enumerate() {
        let require = |holds: bool, rule| if holds { Ok(()) } else { Err((place, rule)) };
        let words: Vec<_> = line.split(' ').collect();
        match words[..] {
            ["entered", state] => {
                require(open.states.insert(state), "an active state was entered")?;
            }
            ["exited", state] => require(open.states.remove(state), "an inactive state was left")?,
            ["start", command, status] => {
                require(
                    !open.commands.contains(command),
                    "a running command was started",
                )?;
                open.commands
                    .extend((status == "Running").then_some(command));
            }
            ["poll", command, "Running"] => require(
                open.commands.contains(command),
                "an ended command was polled",
            )?,
            ["poll" | "cancel", command, ..] => {
                require(open.commands.remove(command), "a command ended twice")?;
            }
            ["answer", command] => {
                let before = trace[..place].last().and_then(|line| line.split_once(' '));
                let is_done = before.is_some_and(|(_, rest)| rest == format!("{command} Done"));
                require(is_done, "an answer did not follow its command's `Done`")?;
            }
            ["defer", block] => open.defers.push(block),
            ["deferred", block] => {
                let pending = open.defers.iter().position(|&other| other == block);
                let removed = pending.map(|pending| open.defers.remove(pending));
                require(removed.is_some(), "a `defer` ran that was not pending")?;
            }
            // Resetting and overwriting a brain leave and cancel nothing.
            [">", "Reset"] => open = Open::default(),
            [">", "Mark"] => mark = open.clone(),
            [">", "RollBack"] => open = mark.clone(),
            [">", "Call(Stop)"] => is_stopping = true,
            ["report", ..] if std::mem::take(&mut is_stopping) => {
                require(open.states.is_empty(), "a state was never left")?;
                require(open.commands.is_empty(), "a command never ended")?;
                require(open.defers.is_empty(), "a `defer` never ran")?;
            }
            _ => {}
        }
    }
    Ok(())
}

#[test]
fn each_kind_of_imbalance_is_found() {
    let broken: [&[&str]; 12] = [
        &["deferred 1"],
        &["defer 1", "deferred 1", "deferred 1"],
        &["defer 1", "defer 1", "deferred 1", "> Call(Stop)", "report"],
        &["start 1 Failed", "answer 1"],
        &["start 1 Done", "answer 1", "answer 1"],
        &["entered A", "entered A"],
        &["entered A", "exited A", "exited A"],
        &["entered A", "> Call(Stop)", "report"],
        &["start 1 Running", "start 1 Done"],
        &["start 1 Done", "poll 1 Running"],
        &["start 1 Running", "poll 1 Failed", "cancel 1"],
        &["start 1 Running", "> Call(Stop)", "report changed"],
    ];
    for trace in broken {
        assert_eq!(audit(trace).unwrap_err().0, trace.len() - 1, "{trace:?}");
    }
}

#[test]
fn the_reference_balances() {
    for case in (0..DEFAULT_BRAINS).map(Case::new) {
        let trace = case.expected();
        let trace: Vec<_> = trace.iter().map(String::as_str).collect();
        assert_eq!(audit(&trace), Ok(()), "seed {}", case.seed);
    }
}
