//! A lone brain with params, fields and signals of many types, and a params file.

use std::collections::{HashMap, HashSet};
use std::fs;
use std::num::NonZeroU8;
use std::path::PathBuf;
use std::time::Duration;

use braingraph::devtools::ops::{self, Operation};
use braingraph::devtools::{Config, Devtools, Error, LoneView};
use braingraph::prelude::*;
use braingraph::tuning::ParamsFile;
use serde::{Deserialize, Serialize};
use serde_json::Value;

pub const KIND: &str = "actor";

#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Vec2 {
    pub x: f32,
    pub y: f32,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub struct Id(pub u32);

#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub enum Aim {
    #[default]
    Ahead,
    At(Id),
    Near {
        spot: Vec2,
        within: Option<f32>,
    },
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Chest {
    pub tags: HashSet<u8>,
    pub gold: u8,
    pub keys: Vec<u8>,
}

#[derive(Debug, Clone, Deserialize)]
#[expect(dead_code, reason = "the tests read its `Debug` text")]
pub enum Signal {
    Parried,
    Spotted {
        at: Vec2,
    },
    Order(Id, Aim),
    Stun {
        time: Duration,
        stacks: NonZeroU8,
        by: Option<Id>,
        tags: Vec<String>,
    },
    #[serde(rename = "back-off")]
    BackOff,
    Address(std::net::Ipv4Addr),
}

brain! {
    #[brain(serde)]
    pub Eyes(c: &mut Vec<String>);
    params p { sight: f32 = 8.0, blink: Duration = 1s }
    #[allow(dead_end)]
    state Open;
}

brain! {
    #[brain(serde)]
    #[allow(unreachable_state, dead_end)]
    pub Actor(c: &mut Vec<String>);
    signals Signal;
    params p {
        speed: f32 = 2.0,
        #[brain(was = "pause")]
        rest: Duration = 1s,
        leash: Option<u32> = Some(5),
        title: Option<String> = Some("Sir".into()),
        aim: Aim,
        route: Vec<Vec2>,
        gaps: Vec<Option<u8>>,
        pair: (u8, bool),
        seed: u64,
        loot: HashMap<String, u8>,
        moods: HashSet<u8>,
        chest: Chest,
        #[brain(was = "vision")]
        eyes: EyesParams = EyesParams { sight: 9.0, ..EyesParams::default() },
    }
    blackboard bb { seen: Vec2, aim: Option<Aim>, route: Vec<Vec2>, note: String }

    initial Idle;
    on signal => { c.push(format!("{signal:?}")); }
    state Idle { let mut aim: Aim = Aim::Ahead; let mut lull: Duration = Duration::ZERO; }
    state Hunt(foe: Id, aim: Aim, mark: char);
}

pub struct Studio {
    devtools: Devtools,
    actor: Actor,
    pub params: ActorParams,
    pub heard: Vec<String>,
    /// What the game names to the debugger.
    pub file: Option<PathBuf>,
    pub dir: tempfile::TempDir,
}

impl Studio {
    pub fn new() -> Self {
        let mut studio = Self {
            devtools: Devtools::without_server(&Config::default()),
            actor: Actor::new(),
            params: ActorParams::default(),
            heard: Vec::new(),
            file: None,
            dir: tempfile::tempdir().unwrap(),
        };
        (studio.actor.with(&studio.params)).tick(&mut studio.heard, Duration::ZERO);
        studio
    }

    /// With its params from a file of this text.
    pub fn with_file(text: &str) -> Self {
        let mut studio = Self::new();
        studio.file = Some(studio.path());
        studio.write(text);
        studio.params = studio.load();
        studio
    }

    pub fn path(&self) -> PathBuf {
        self.dir.path().join("actor.toml")
    }

    pub fn write(&self, text: &str) {
        fs::write(self.path(), text).unwrap();
    }

    pub fn text(&self) -> String {
        fs::read_to_string(self.path()).unwrap()
    }

    pub fn load(&self) -> ActorParams {
        let file = ParamsFile::<ActorParams>::open(self.path()).unwrap();
        file.params().clone()
    }

    pub fn try_ask<O: Operation>(&mut self, operation: O) -> Result<O::Answer, Error> {
        self.devtools.ask(operation, |game| {
            let view = LoneView::new(KIND, &mut self.actor, &mut self.params, &mut self.heard);
            game.lone(view.signals::<Signal>());
            game.params_file("another", self.dir.path().join("another.toml"));
            if let Some(file) = &self.file {
                game.params_file(KIND, file);
            }
        })
    }

    pub fn ask<O: Operation>(&mut self, operation: O) -> O::Answer {
        self.try_ask(operation).unwrap()
    }

    /// Sets a param, and gives the text that it then has.
    pub fn set(&mut self, name: &str, value: impl Into<Value>) -> String {
        self.ask(ops::SetParam::new(name, value).kind(KIND)).after
    }

    pub fn param(&mut self, name: &str) -> ops::Field {
        let fields = self.ask(ops::GetParams::new(KIND)).params.fields;
        fields.into_iter().find(|it| it.name == name).unwrap()
    }
}
