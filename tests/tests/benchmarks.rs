//! The benchmark compares like with like, and its inputs try the whole boss and the whole archer.

#[path = "../benches/grunt/archer/mod.rs"]
mod archer;
#[path = "../benches/grunt/boss/mod.rs"]
mod boss;
#[path = "../benches/grunt/budget.rs"]
mod budget;
#[path = "../benches/grunt/by_hand.rs"]
mod by_hand;
#[path = "../benches/grunt/by_macro.rs"]
mod by_macro;
#[cfg(feature = "peers")]
#[path = "../benches/grunt/peers/mod.rs"]
mod peers;
#[expect(dead_code, reason = "nothing is measured here")]
#[path = "../benches/grunt/races.rs"]
mod races;
#[path = "../benches/grunt/workload.rs"]
mod workload;

use std::cell::RefCell;
use std::collections::BTreeSet;
use std::rc::Rc;
use std::time::Duration;

use braingraph::coverage::Coverage;
use braingraph::observer::{CommandAction, Event, EventKind};
use braingraph::prelude::*;
use braingraph::{Listen, Observer};
use enemies::brains::Boss;
use enemies::game::Signal;

use archer::by_macro::Archer;
use boss::Body;
use races::{BOSS, RACES};

#[test]
fn every_implementation_gives_the_same_checksum() {
    for race in RACES {
        race.checksum(&(race.contenders)(race.sample())).unwrap();
    }
}

fn costs(release_ratios: [Option<f64>; 3]) -> [budget::Cost; 3] {
    release_ratios.map(|release_ratio| budget::Cost {
        release_ratio,
        debug_ratio: Some(1.36),
        bytes: Some(24.0),
        ..budget::Cost::default()
    })
}

#[test]
fn the_check_needs_every_release_ratio_within_budget() {
    let check = |ratios| budget::check(&costs(ratios)).err();
    assert_eq!(check([Some(1.16), Some(1.20), Some(1.25)]), None);
    for (ratios, error) in [
        (
            [Some(1.161), Some(1.20), Some(1.25)],
            "the grunt's 1.161x is over its budget of 1.16x",
        ),
        (
            [Some(1.16), Some(1.201), Some(1.25)],
            "the boss's 1.201x is over its budget of 1.20x",
        ),
        (
            [Some(1.16), Some(1.20), Some(1.251)],
            "the archer's 1.251x is over its budget of 1.25x",
        ),
        (
            [Some(1.16), None, Some(1.25)],
            "`--check` needs valgrind, and boss/brain",
        ),
    ] {
        assert_eq!(check(ratios).as_deref(), Some(error));
    }
}

#[test]
fn each_enemy_is_held_to_its_own_targets() {
    let text = budget::targets(&costs([Some(1.15); 3])).to_string();
    for line in [
        "MISSED  grunt: instructions in release: 1.150, at most 1.1\n",
        "met  boss: instructions in release: 1.150, at most 1.2\n",
        "MISSED  boss: instructions in debug: 1.360, at most 1.35\n",
        "MISSED  grunt: bytes an agent: 24.000, at most 16\n",
        "met  boss: bytes an agent: 24.000, at most 24\n",
        "met  archer: instructions in release: 1.150, at most 1.25\n",
    ] {
        assert!(text.contains(line), "{line} is not in\n{text}");
    }
}

#[test]
fn a_contender_with_another_checksum_is_named() {
    let mut contenders = (BOSS.contenders)(1);
    contenders[1].play = Box::new(|| 7);
    let error = BOSS.checksum(&contenders).unwrap_err();
    assert!(error.starts_with("boss/brain gives 00000007"), "{error}");
}

#[test]
fn the_inputs_reach_all_of_the_boss() {
    // Each arm of its `choose` runs an ability of its own.
    assert_all_is_reached::<Boss>(&["Claw", "Slam", "Charge", "Hurl", "Gust", "Inferno"]);
}

#[test]
fn the_inputs_reach_all_of_the_archer() {
    assert_all_is_reached::<Archer>(&["Dash", "Hurl"]);
}

/// A signal cancels commands too, so the endings alone do not show this.
#[test]
fn the_archers_timeout_and_race_each_cut_off_a_command() {
    let Reached {
        cancelled_in_a_tick,
        ..
    } = reached_by::<Archer>();
    assert_eq!(Vec::from_iter(cancelled_in_a_tick), ["Dash", "Hurl"]);
}

/// Every state, rule, step and arm is reached, and each of `abilities` ends in every way.
fn assert_all_is_reached<B: Fighting>(abilities: &[&str]) {
    let Reached {
        coverage, endings, ..
    } = reached_by::<B>();
    assert!(coverage.is_complete(), "{coverage}");
    for ability in abilities {
        for ending in ["Polled(Done)", "Polled(Failed)", "Cancelled"] {
            let ending = format!("{ability} {ending}");
            assert!(endings.contains(&ending), "never {ending}");
        }
    }
}

fn reached_by<B: Fighting>() -> Reached {
    let reached = Rc::new(RefCell::new(Reached {
        coverage: Coverage::new(B::GRAPH),
        endings: BTreeSet::new(),
        is_ticking: false,
        cancelled_in_a_tick: BTreeSet::new(),
    }));
    let frames = boss::workload::frames_of(5 * BOSS.sample());
    boss::workload::play::<Watched<B>>(&frames, Rc::clone(&reached));
    Rc::into_inner(reached).unwrap().into_inner()
}

struct Reached {
    coverage: Coverage,
    endings: BTreeSet<String>,
    is_ticking: bool,
    cancelled_in_a_tick: BTreeSet<String>,
}

impl Observer for Reached {
    fn event(&mut self, event: Event<'_>) {
        self.coverage.event(event);
        if let EventKind::Command {
            command, action, ..
        } = event.kind
            && action != CommandAction::Polled(Status::Running)
        {
            self.endings.insert(format!("{command:?} {action:?}"));
            if self.is_ticking && action == CommandAction::Cancelled {
                self.cancelled_in_a_tick.insert(format!("{command:?}"));
            }
        }
    }
}

/// A brain that plays the boss's inputs.
trait Fighting: Brain<Params: Default> + for<'a> Listen<Body<'a>, Signal> {}

impl Fighting for Boss {}
impl Fighting for Archer {}

#[derive(Clone, Default)]
struct Watched<B>(B);

impl<B: Fighting> boss::workload::Implementation for Watched<B> {
    type Params = Rc<RefCell<Reached>>;

    fn tick(&mut self, reached: &Self::Params, body: &mut Body<'_>, dt: Duration) {
        let (params, reached) = (B::Params::default(), &mut *reached.borrow_mut());
        reached.is_ticking = true;
        self.0.with(&params).observe(reached).tick(body, dt);
    }

    fn signal(&mut self, reached: &Self::Params, body: &mut Body<'_>, signal: Signal) {
        let (params, reached) = (B::Params::default(), &mut *reached.borrow_mut());
        reached.is_ticking = false;
        self.0.with(&params).observe(reached).signal(body, signal);
    }
}
