//! A game that writes down all that a brain does to it.

use std::fmt::Display;
use std::time::Duration;

use braingraph::Loaded;
use braingraph::prelude::*;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::formats::Way;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub enum Move {
    Swing,
    Throw { range: u8 },
}

#[derive(Debug, Clone, Default)]
pub struct Game {
    log: Vec<String>,
    /// Counts the ticks, and decides every answer, so that a copy of the game plays on alike.
    pub time: u32,
    pub stunned: bool,
}

impl Game {
    pub fn say(&mut self, word: impl Display) {
        self.log.push(word.to_string());
    }

    /// True for `span` ticks, and then false for as many.
    pub fn wave(&self, span: u32) -> bool {
        (self.time / span).is_multiple_of(2)
    }

    pub fn roll(&self) -> u32 {
        self.time.wrapping_mul(0x9E37_79B9)
    }

    pub fn take(&mut self) -> String {
        std::mem::take(&mut self.log).join(" ")
    }

    /// Ticks `brain` by 100 ms, and gives what it did.
    pub fn tick<B: Think<Self>>(&mut self, brain: &mut B) -> String {
        self.time += 1;
        brain
            .with(&B::Params::default())
            .tick(self, Duration::from_millis(100));
        self.take()
    }
}

impl Execute<Move> for Game {
    fn start(&mut self, command: &Move) -> Status {
        self.say(format_args!("start:{command:?}"));
        Status::Running
    }

    fn poll(&mut self, command: &Move) -> Status {
        self.say(format_args!("poll:{command:?}"));
        match self.time {
            time if time.is_multiple_of(29) => Status::Failed,
            time if time.is_multiple_of(4) => Status::Done,
            _ => Status::Running,
        }
    }

    fn cancel(&mut self, command: &Move) {
        self.say(format_args!("cancel:{command:?}"));
    }
}

/// Saves in every way, and loads each as a `New`. All must agree.
pub fn reload<New: Brain + Serialize + DeserializeOwned>(old: &impl Serialize) -> New {
    let mut loaded = Way::all().map(|way| (way, way.pass::<New>(old)));
    let (_, first) = loaded.next().unwrap();
    let expected = serde_json::to_value(&first).unwrap();
    for (way, other) in loaded {
        assert_eq!(serde_json::to_value(other).unwrap(), expected, "{way:?}");
    }
    first
}

/// Why the save of `old` is no `New`. Every way must give the same reason.
pub fn refusal<New: Brain>(old: &impl Serialize) -> String
where
    Loaded<New>: DeserializeOwned,
{
    let mut reasons =
        Way::all().map(|way| (way, way.pass::<Loaded<New>>(old).0.unwrap_err().to_string()));
    let (_, first) = reasons.next().unwrap();
    for (way, other) in reasons {
        assert_eq!(other, first, "{way:?}");
    }
    first
}
