//! At any moment, a recording gives the answers that the debugger gave then.

use braingraph::devtools::ops::{self, Operation};
use braingraph::devtools::{Config, Devtools, Recording, Tour};
use braingraph::recording::Recorder;
use enemies::arena::Arena;
use enemies::game::{Actor, Kind};
use enemies::horde::{Detail, Horde};
use enemies::scenario::Scenario;
use enemies::{debug::frame, show::show};
use serde_json::{Value, json};

use super::Disk;
use crate::prison::Prison;
use crate::rig::Rig;

/// A debugger with a recorder, and what it has answered.
struct Witness {
    disk: Disk,
    answers: Vec<(f64, Question, Value)>,
}

#[derive(Debug, Clone)]
enum Question {
    List,
    Agent(String),
    Why(String),
    LastTransition(String, u64),
    Timeline(String),
}

fn json<O: Operation<Answer: serde::Serialize>>(ask: &mut Asked<'_>, operation: O) -> Value {
    let answer = match ask {
        Asked::Live(devtools, show) => devtools.ask(operation, show),
        Asked::Recorded(recording, _) => recording.ask(operation),
    };
    json!(answer.unwrap())
}

enum Asked<'a> {
    Live(&'a mut Devtools, &'a mut dyn FnMut(&mut Tour<'_>)),
    Recorded(&'a mut Recording, f64),
}

impl Asked<'_> {
    /// Without what only a running game has, and what a recording reads only now and then.
    fn answer(&mut self, question: &Question) -> Value {
        let time = match self {
            Self::Live(..) => None,
            Self::Recorded(_, time) => Some(*time),
        };
        macro_rules! ask {
            ($operation:expr) => {{
                let mut operation = $operation;
                operation.time = time;
                json(self, operation)
            }};
        }
        match question {
            Question::List => {
                let mut list = ask!(ops::ListAgents::new().despawned(true).limit(500));
                let rows = list["agents"].as_array_mut().unwrap();
                rows.sort_by_key(|it| it["id"].to_string());
                list
            }
            Question::Agent(id) => {
                let mut report = ask!(ops::GetAgent::new(id));
                for key in ["details", "details_time", "takes_signals"] {
                    report[key].take();
                }
                report["params"]["editable"].take();
                for param in report["params"]["fields"].as_array_mut().unwrap() {
                    *param = json!([param["name"], param["value"]]);
                }
                report["blackboard"]["editable"].take();
                report
            }
            Question::Why(id) => {
                let mut why = ask!(ops::Explain::new(id));
                // Each has its own advice for an agent that has not ticked.
                let is_advice = |it: &str| it.contains("has been heard") || it.contains("no tick");
                let lines = why["summary"].as_array_mut().unwrap();
                lines.retain(|it| !is_advice(it.as_str().unwrap()));
                why
            }
            Question::LastTransition(id, number) => ask!(ops::Explain::new(id).transition(*number)),
            Question::Timeline(id) => ask!(ops::GetTimeline::new(id)),
        }
    }
}

impl Witness {
    fn of(devtools: &mut Devtools) -> Self {
        let disk = Disk::new();
        devtools.set_recorder(Some(Recorder::stream(disk.clone())));
        Self {
            disk,
            answers: Vec::new(),
        }
    }

    /// Asks about every `step`th agent.
    fn question(
        &mut self,
        devtools: &mut Devtools,
        step: usize,
        mut show: impl FnMut(&mut Tour<'_>),
    ) {
        let time = devtools.ask(ops::GetStatus::new(), &mut show).unwrap().time;
        let mut live = Asked::Live(devtools, &mut show);
        let mut ask = |question: Question| {
            let answer = live.answer(&question);
            self.answers.push((time, question, answer.clone()));
            answer
        };
        for row in ask(Question::List)["agents"]
            .as_array()
            .unwrap()
            .iter()
            .step_by(step)
        {
            let id = row["id"].as_str().unwrap();
            ask(Question::Agent(id.into()));
            ask(Question::Why(id.into()));
            let timeline = ask(Question::Timeline(id.into()));
            // The choice that a transition leads to may come a tick later.
            if let [.., before_last, _] = &timeline["transitions"].as_array().unwrap()[..] {
                ask(Question::LastTransition(
                    id.into(),
                    before_last["number"].as_u64().unwrap(),
                ));
            }
        }
    }

    /// Gives all the answers as text, so that a test can tell what they covered.
    fn check(self, devtools: &mut Devtools, show: impl FnMut(&mut Tour<'_>)) -> String {
        devtools.set_recorder(None).unwrap().finish(show).unwrap();
        let mut recording = self.disk.open();
        for (time, question, live) in &self.answers {
            let recorded = Asked::Recorded(&mut recording, *time).answer(question);
            if recorded != *live {
                let [live, recorded] = [live, &recorded].map(|it| format!("{it:#}"));
                let difference = similar::TextDiff::from_lines(&live, &recorded);
                panic!(
                    "{question:?} at {time}s:\n{}",
                    difference.unified_diff().context_radius(9)
                );
            }
        }
        self.answers.iter().map(|(.., it)| it.to_string()).collect()
    }
}

fn arena(mut arena: Arena, frames: usize, every: usize, step: usize) -> String {
    let mut devtools = Devtools::without_server(&Config::default().watch_up_to(1000));
    let mut witness = Witness::of(&mut devtools);
    for round in 1..=frames {
        frame(&mut arena, &mut devtools);
        arena.clear_dead();
        if round % every == 0 {
            witness.question(&mut devtools, step, |game| show(&mut arena, game));
        }
    }
    witness.check(&mut devtools, |game| show(&mut arena, game))
}

#[track_caller]
fn covers(answers: &str, texts: &[&str]) {
    for text in texts {
        assert!(answers.contains(text), "no answer had {text}");
    }
}

#[test]
fn the_encounter() {
    let answers = arena(Scenario::Encounter.set_up(1), 4000, 173, 1);
    covers(
        &answers,
        &[
            "It despawned",
            "no_repeat",
            "\"cancelled\"",
            "\"suspended\":true",
            "\"initials\":[{",
        ],
    );
}

#[test]
fn the_squad() {
    let answers = arena(Scenario::Squad.set_up(1), 1200, 37, 1);
    covers(
        &answers,
        &["scored", "is cooling for", "unhandled_signal", " has `"],
    );
}

#[test]
fn a_horde_whose_far_agents_skip_frames() {
    // Wide enough for every tier.
    let mut horde = Horde::new(1, 1, Detail::Tiered).into_arena();
    horde.world.terrain.width = 900.0;
    for (place, kind) in (0..30_u8).zip(
        [Kind::Grunt, Kind::Hound, Kind::Guard, Kind::Villager]
            .iter()
            .cycle(),
    ) {
        horde.spawn(Actor::new(*kind, f32::from(place) * 25.0));
    }
    covers(&arena(horde, 400, 41, 1), &["\"tier\":0", "\"tier\":4"]);
}

#[test]
fn a_lone_brain_with_routines_and_cooldowns_under_random_input() {
    let (mut prison, mut random) = (Prison::new(), fastrand::Rng::with_seed(7));
    let mut witness = Witness::of(&mut prison.devtools);
    for _ in 0..120 {
        (prison.yard.near, prison.yard.hunger) = (random.u8(..4) == 0, random.f32());
        prison.yard.foe = random.bool().then(|| random.u32(..9));
        if random.u8(..8) == 0 {
            let state = random.choice(["Calm", "Search", "Brawl"]).unwrap();
            prison.ask(ops::ForceState::new("warden", state));
        }
        prison.run(random.usize(1..5));
        let Prison {
            devtools,
            warden,
            yard,
        } = &mut prison;
        if random.bool() {
            witness.question(devtools, 1, |game| show_warden(game, warden, yard));
        }
        // A change before the next frame would count as one of the frame that was asked about.
        prison.run(1);
    }
    let Prison {
        devtools,
        warden,
        yard,
    } = &mut prison;
    let answers = witness.check(devtools, |game| show_warden(game, warden, yard));
    covers(
        &answers,
        &[
            "Knock@",
            "in branch",
            "timeout patience",
            "is cooling for",
            "knocks#2",
            "`foe = ",
        ],
    );
}

fn show_warden(
    game: &mut Tour<'_>,
    warden: &mut crate::warden::Warden,
    yard: &mut crate::warden::Yard,
) {
    game.lone(braingraph::recording::LoneView::new(
        "warden",
        warden,
        &mut (),
        yard,
    ));
}

#[test]
fn a_crowd_with_stuns_and_sleepers_under_random_input() {
    let (mut rig, mut random) = (Rig::new(4), fastrand::Rng::with_seed(3));
    rig.spawn("statue");
    let mut witness = Witness::of(&mut rig.devtools);
    for _ in 0..80 {
        for body in &mut rig.game.bodies {
            (body.sees, body.hurt, body.stunned) =
                (random.bool(), random.bool(), random.u8(..5) == 0);
            (body.distance, body.tier) = (random.f32() * 4.0, random.u8(..2));
        }
        let state = random
            .choice(["Idle", "Sleep", "Pick", "Busy", "Tick"])
            .unwrap();
        rig.ask(ops::ForceState::new(format!("{}v1", random.u8(..4)), state));
        rig.run(random.usize(1..9));
        let Rig { devtools, game } = &mut rig;
        witness.question(devtools, 1, |tour| game.show(tour));
        rig.run(1);
    }
    let Rig { devtools, game } = &mut rig;
    let answers = witness.check(devtools, |tour| game.show(tour));
    covers(
        &answers,
        &["It is asleep", "is suspended", "flip-flops", "Sleep/Light"],
    );
}
