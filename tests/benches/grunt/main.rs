//! What a tick costs: `brain!` against a hand-written `match`, and against other libraries.
//! `docs/performance.md` has the commands and the method.

mod archer;
mod boss;
mod budget;
mod by_hand;
mod by_macro;
mod debug_build;
mod figures;
#[cfg(feature = "peers")]
mod peers;
mod races;
mod workload;

use std::error::Error;

use braingraph_tests::measure::{callgrind, is_requested};

use budget::{BUDGETS, Budget, Cost};
use debug_build::DebugBuild;
use figures::Figures;
use races::{BY_HAND, Contender, RACES, Race};

#[derive(Default)]
struct Options {
    /// Fail if a release ratio is above its budget.
    check: bool,
    /// Leave out all that needs a debug build.
    quick: bool,
    /// Parts of the labels to measure.
    filters: Vec<String>,
}

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<_> = std::env::args().skip(1).collect();
    if let [flag, label, rest @ ..] = &arguments[..]
        && flag == "--only"
    {
        let race = Race::of(label)?;
        let agents = rest.iter().find(|word| *word != "--bench");
        let agents = agents.map_or(Ok(race.agents), |it| it.parse())?;
        if agents == 0 {
            return Err("there must be an agent to play".into());
        }
        println!("{:08x}", (race.contender(label, agents)?.play)());
        return Ok(());
    }
    let options = Options::parse(arguments)?;
    if !is_requested() {
        return Ok(());
    }
    if !callgrind::is_installed() {
        println!("Instructions are NOT counted: install valgrind for that.");
    }

    let debug = (!options.quick).then(DebugBuild::new).transpose()?;
    let mut costs = BUDGETS.map(|_| Cost::default());
    for (Budget { race, .. }, cost) in BUDGETS.into_iter().zip(&mut costs) {
        if let Some(contenders) = options.select(&race) {
            let figures = Figures::measure(race, contenders, debug.as_ref())?;
            figures.print();
            *cost = figures.cost();
        }
    }
    print!("\n{}", budget::targets(&costs));
    if options.check {
        budget::check(&costs)?;
    }
    Ok(())
}

impl Options {
    fn parse(arguments: Vec<String>) -> Result<Self, String> {
        let labels = |race: Race| {
            let contenders = (race.contenders)(1).into_iter();
            contenders.map(move |contender| race.label(&contender))
        };
        let labels: Vec<_> = RACES.into_iter().flat_map(labels).collect();
        let mut options = Self::default();
        for argument in arguments {
            match argument.as_str() {
                "--bench" => {}
                "--check" => options.check = true,
                "--quick" => options.quick = true,
                part if labels.iter().any(|it| it.contains(part)) => options.filters.push(argument),
                _ => {
                    return Err(format!(
                        "`{argument}` is not `--check`, `--quick` or a part of one of: {}",
                        labels.join(", ")
                    ));
                }
            }
        }
        Ok(options)
    }

    /// Those that were asked for, after the hand-written one that their ratios need.
    fn select(&self, race: &Race) -> Option<Vec<Contender>> {
        let is_wanted = |contender: &Contender| {
            let label = race.label(contender);
            self.filters.is_empty() || self.filters.iter().any(|part| label.contains(part))
        };
        let mut contenders = (race.contenders)(race.agents);
        contenders.retain(|contender| contender.name == BY_HAND || is_wanted(contender));
        contenders.iter().any(is_wanted).then_some(contenders)
    }
}
