//! What must hold of any trace, whatever the reference says: entries and exits balance, and each
//! command gets exactly one ending.

use std::collections::BTreeSet;

#[derive(Clone, Default)]
struct Open<'a> {
    states: BTreeSet<&'a str>,
    commands: BTreeSet<&'a str>,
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
            // Resetting and overwriting a brain leave and cancel nothing.
            [">", "Reset"] => open = Open::default(),
            [">", "Mark"] => mark = open.clone(),
            [">", "RollBack"] => open = mark.clone(),
            [">", "Call(Stop)"] => is_stopping = true,
            ["report", ..] if std::mem::take(&mut is_stopping) => {
                require(open.states.is_empty(), "a state was never left")?;
                require(open.commands.is_empty(), "a command never ended")?;
            }
            _ => {}
        }
    }
    Ok(())
}

#[test]
fn each_kind_of_imbalance_is_found() {
    let broken: [&[&str]; 7] = [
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
