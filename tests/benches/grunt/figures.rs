//! Measuring one race, and showing how it went.

use std::error::Error;
use std::path::Path;

use braingraph_tests::measure::{Table, best_of, callgrind, timed};

use crate::budget::Cost;
use crate::debug_build::{DebugBuild, Heap};
use crate::races::{BY_HAND, BY_MACRO, Contender, Race};

const ROUNDS: usize = 15;

/// Each list has a figure for every contender, or is empty if it was not measured.
pub struct Figures {
    race: Race,
    contenders: Vec<Contender>,
    checksum: u32,
    instructions: Vec<f64>,
    nanos: Vec<f64>,
    debug_instructions: Vec<f64>,
    heaps: Vec<Heap>,
}

impl Figures {
    pub fn measure(
        race: Race,
        contenders: Vec<Contender>,
        debug: Option<&DebugBuild>,
    ) -> Result<Self, Box<dyn Error>> {
        let checksum = race.checksum(&contenders)?;
        let times = best_of(ROUNDS, &contenders, |contender| timed(&contender.play));
        let nanos = times
            .iter()
            .map(|time| time.as_secs_f64() * 1e9 / race.ticks(race.agents));

        let labels: Vec<_> = contenders.iter().map(|it| race.label(it)).collect();
        let instructions = count(&std::env::current_exe()?, &race, &labels, race.agents)?;
        let (mut debug_instructions, mut heaps) = (Vec::new(), Vec::new());
        if let Some(debug) = debug {
            debug_instructions = count(&debug.benchmark, &race, &labels, race.sample())?;
            heaps = labels
                .iter()
                .map(|label| debug.heap(label))
                .collect::<Result<_, _>>()?;
        }
        Ok(Self {
            nanos: nanos.collect(),
            race,
            contenders,
            checksum,
            instructions,
            debug_instructions,
            heaps,
        })
    }

    pub fn cost(&self) -> Cost {
        let Some(ours) = self.ours() else {
            return Cost::default();
        };
        Cost {
            release_ratio: self.ratio(&self.instructions),
            debug_ratio: self.ratio(&self.debug_instructions),
            bytes: u32::try_from(self.contenders[ours].bytes)
                .ok()
                .map(f64::from),
            allocations_a_tick: self.heaps.get(ours).map(|heap| heap.allocations_a_tick),
            peer_ratio: self.fastest_peer().map(|peer| self.nanos[ours] / peer),
        }
    }

    pub fn print(&self) {
        let (Race { agents, frames, .. }, checksum) = (&self.race, self.checksum);
        println!("\n{agents} agents, {frames} frames, checksum {checksum:08x} from all\n");
        print!("{}", self.table());
    }

    fn table(&self) -> Table {
        let mut table = Table::new(self.race.name, self.contenders.iter().map(|it| it.name));
        for (heading, figures) in [
            ("Instructions a tick", &self.instructions),
            ("ns a tick", &self.nanos),
            ("Instructions in debug", &self.debug_instructions),
        ] {
            if !figures.is_empty() {
                table.ratios(heading, figures);
            }
        }
        table.column("Bytes", self.contenders.iter().map(|it| it.bytes));
        if !self.heaps.is_empty() {
            let allocations = |heap: &Heap| format!("{:.2}", heap.allocations_a_tick);
            table.column("Heap bytes", self.heaps.iter().map(|it| it.bytes_an_agent));
            table.column("Allocations a tick", self.heaps.iter().map(allocations));
        }
        table
    }

    fn ours(&self) -> Option<usize> {
        self.contenders.iter().position(|it| it.name == BY_MACRO)
    }

    fn ratio(&self, figures: &[f64]) -> Option<f64> {
        Some(figures.get(self.ours()?)? / figures[0])
    }

    fn fastest_peer(&self) -> Option<f64> {
        let times = self.contenders.iter().zip(&self.nanos);
        let peers = times.filter(|(it, _)| ![BY_HAND, BY_MACRO].contains(&it.name));
        peers.map(|(_, &nanos)| nanos).reduce(f64::min)
    }
}

/// The instructions a tick of each contender in `program`. Without valgrind there are none.
fn count(
    program: &Path,
    race: &Race,
    labels: &[String],
    agents: usize,
) -> std::io::Result<Vec<f64>> {
    if !callgrind::is_installed() {
        return Ok(Vec::new());
    }
    let count = |label: &String| {
        let total = callgrind::instructions_of(program, &["--only", label, &agents.to_string()])?;
        Ok(f64::from(total) / race.ticks(agents))
    };
    labels.iter().map(count).collect()
}
