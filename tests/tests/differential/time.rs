//! The checks of brains that sleep or skip frames, and the audit of the time that their states get.

use std::collections::BTreeMap;

use crate::case::{Case, lead_up};
use crate::chart::Chart;
use crate::ledger;
use crate::project::{Project, time_checks};

/// How much the checks have seen, by the word that they print before a count.
#[derive(Debug, Default)]
pub struct Tally(BTreeMap<String, usize>);

impl Tally {
    fn add(&mut self, word: &str, count: usize) {
        *self.0.entry(word.into()).or_default() += count;
    }

    /// Agreement proves little if no brain of a whole batch sleeps, or has a timer.
    pub fn assert_enough(&self) {
        for (word, least) in [
            ("slept", 10_000),
            ("timed", 3_000),
            ("summed", 3_000),
            ("saved", 50),
            ("idle", 1_000),
        ] {
            assert!(self.0.get(word) >= Some(&least), "too few {word}: {self:?}");
        }
    }
}

pub fn check(case: &Case, project: &Project, tally: &mut Tally) -> Result<(), String> {
    for check in time_checks(case.seed) {
        let output = project
            .run(case.seed, check)
            .map_err(|error| format!("{error}^ in the check `{check}`"))?;
        let lines: Vec<_> = output.lines().collect();
        if check == "paced" {
            let audited = ledger::audit(&lines).and_then(|()| audit(&case.chart, &lines, tally));
            audited.map_err(|(place, rule)| format!("{}\n^ {rule}", lead_up(&lines[..=place])))?;
            continue;
        }
        for (word, count) in lines.iter().map(|line| line.split_once(' ').unwrap()) {
            tally.add(word, count.parse().unwrap());
        }
    }
    Ok(())
}

/// A stay in a state that has a `tick` block. Times are nanoseconds.
struct Stay {
    /// It was entered between these times.
    earliest: u64,
    latest: u64,
    given: u64,
    is_gated: bool,
}

/// The place of the first line at which a `tick` block has had too much time or too little.
fn audit(chart: &Chart, trace: &[&str], tally: &mut Tally) -> Result<(), (usize, &'static str)> {
    let id_of = |name: &str| name.trim_matches(['S', ',']).parse::<usize>().ok();
    let is_root = |name| id_of(name).is_some_and(|id| chart.states[id].header.is_some());
    let block_of = |name: &str| {
        let id = id_of(name)?;
        Some((id, chart.states[id].tick.as_ref()?.tag.to_string()))
    };
    let mut stays = BTreeMap::<String, Stay>::new();
    let (mut now, mut played, mut earliest, mut frame) = (0, 0, 0, 0);
    for (place, line) in trace.iter().enumerate() {
        let require = |holds: bool, rule| if holds { Ok(()) } else { Err((place, rule)) };
        match line.split(' ').collect::<Vec<_>>()[..] {
            [">", "Frame", end, dt] => {
                (now, frame, earliest) = (end.parse().unwrap(), dt.parse().unwrap(), played);
            }
            [">", "Signal" | "Force", time] => {
                now = time.parse().unwrap();
                // A signal plays the owed time first if a timer has run out, as a frame of 1/60 s.
                let mut call = trace[place + 1..]
                    .iter()
                    .take_while(|it| !it.starts_with('>'));
                let catches_up = call.any(|it| it.starts_with("owed "));
                (earliest, frame) = (if catches_up { played } else { now }, 16_666_667);
            }
            ["entered", name] => {
                if let Some((id, tag)) = block_of(name) {
                    let mut around = std::iter::successors(Some(id), |&it| chart.states[it].parent);
                    let is_gated = around.any(|it| chart.states[it].gate.is_some());
                    stays.insert(
                        tag,
                        Stay {
                            earliest,
                            latest: now,
                            given: 0,
                            is_gated,
                        },
                    );
                }
            }
            // A brain that has finished stays in its root, which no longer acts.
            ["done", name, ..] if is_root(name) => {
                _ = block_of(name).map(|(_, tag)| stays.remove(&tag));
            }
            ["exited", name] => _ = block_of(name).map(|(_, tag)| stays.remove(&tag)),
            ["block", tag, "for", dt] => {
                require(nanos(dt) > 0, "a `tick` block got no time")?;
                if let Some(stay) = stays.get_mut(tag) {
                    stay.given += nanos(dt);
                    require(
                        stay.given <= now - stay.earliest,
                        "a state got time from before its entry",
                    )?;
                }
            }
            ["idle"] => tally.add("idle", 1),
            ["owed", owed] => {
                played = now - owed.parse::<u64>().unwrap();
                for stay in stays.values().filter(|it| !it.is_gated) {
                    require(
                        stay.latest + stay.given + frame >= played,
                        "a state lost time",
                    )?;
                    tally.add("summed", 1);
                }
            }
            _ => {}
        }
    }
    Ok(())
}

/// Reads a `Duration`'s `Debug`.
fn nanos(text: &str) -> u64 {
    let units = [("ns", 0), ("µs", 3), ("ms", 6), ("s", 9)];
    let found = units
        .iter()
        .find_map(|&(unit, digits)| Some((text.strip_suffix(unit)?, digits)));
    let (number, digits) = found.unwrap();
    let (whole, fraction) = number.split_once('.').unwrap_or((number, ""));
    format!("{whole}{fraction:0<digits$}").parse().unwrap()
}
