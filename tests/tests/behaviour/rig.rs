//! A scripted game, and a rig that turns each call into one line of text.
//!
//! In a line, `+A` is an entry, `-A` an exit, `x?` a call of [`Game::ask`], and `start:x`, `poll:x`
//! and `cancel:x` are commands. Any other word comes from [`Game::say`].

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::fmt::Display;
use std::rc::Rc;
use std::time::Duration;

use braingraph::Report;
use braingraph::observer::{Event, EventKind};
use braingraph::prelude::*;

/// The type of most signals, commands and flags in these tests.
pub type Name = &'static str;

pub const fn ms(millis: u64) -> Duration {
    Duration::from_millis(millis)
}

#[derive(Clone, Default)]
pub struct Game {
    log: Rc<RefCell<Vec<String>>>,
    flags: BTreeSet<Name>,
    statuses: BTreeMap<Name, Status>,
    pub draws: VecDeque<u32>,
}

impl Game {
    pub fn say(&mut self, word: impl Display) {
        self.note(word);
    }

    pub fn is(&self, flag: Name) -> bool {
        self.flags.contains(flag)
    }

    /// Like `is`, but leaves a mark.
    pub fn ask(&self, flag: Name) -> bool {
        self.read(flag, self.is(flag))
    }

    /// Leaves a mark that `value` was evaluated.
    pub fn read<T>(&self, name: Name, value: T) -> T {
        self.note(format_args!("{name}?"));
        value
    }

    pub fn draw(&mut self) -> u32 {
        self.note("draw");
        self.draws.pop_front().expect("a scripted draw")
    }

    /// Empties the log, after calls that went round the rig.
    pub fn take_line(&self) -> String {
        self.log.take().join(" ")
    }

    fn note(&self, word: impl Display) {
        self.log.borrow_mut().push(word.to_string());
    }

    fn status(&self, command: Name) -> Status {
        *self.statuses.get(command).unwrap_or(&Status::Running)
    }
}

impl Execute<Name> for Game {
    fn start(&mut self, command: &Name) -> Status {
        self.note(format_args!("start:{command}"));
        self.status(command)
    }

    fn poll(&mut self, command: &Name) -> Status {
        self.note(format_args!("poll:{command}"));
        self.status(command)
    }

    fn cancel(&mut self, command: &Name) {
        self.note(format_args!("cancel:{command}"));
    }
}

#[derive(Default)]
pub struct Rig<B: Brain> {
    pub brain: B,
    pub params: B::Params,
    pub game: Game,
    /// What the last call returned.
    pub report: Report,
}

/// Makes a call with an observer, and on a copy without one: the two are compiled separately.
macro_rules! both_ways {
    ($rig:ident.$call:ident($($argument:expr),*)) => {{
        let mut twin = $rig.brain.clone();
        let mut twin_game = Game { log: Rc::default(), ..$rig.game.clone() };
        let twin_report = twin.with(&$rig.params).$call(&mut twin_game, $($argument),*);

        let mut observer = entries_and_exits($rig.game.clone());
        let call = $rig.brain.with(&$rig.params);
        $rig.report = call.observe(&mut observer).$call(&mut $rig.game, $($argument),*);

        let mut words = $rig.game.log.take();
        let line = words.join(" ");
        words.retain(|word| !word.starts_with(['+', '-']));
        assert_eq!(twin_game.log.take(), words, "an observer changed the call");
        assert_eq!(twin_report, $rig.report);
        assert_eq!(format!("{twin:?}"), format!("{:?}", $rig.brain));
        line
    }};
}

/// Logs every entry and exit but those of the outermost root.
fn entries_and_exits(game: Game) -> impl FnMut(Event<'_>) {
    move |event| {
        let (sign, state) = match event.kind {
            EventKind::Entered(state) => ('+', state),
            EventKind::Exited(state) => ('-', state),
            _ => return,
        };
        if state.parent.is_some() || event.scope.host.is_some() {
            game.note(format_args!("{sign}{}", state.name));
        }
    }
}

impl<B: Think<Game>> Rig<B> {
    pub fn new() -> Self {
        Self::default()
    }

    /// A rig after one tick, so that its clocks run.
    pub fn running() -> Self {
        let mut rig = Self::new();
        rig.tick(0);
        rig
    }

    pub fn set(&mut self, flag: Name) -> &mut Self {
        self.game.flags.insert(flag);
        self
    }

    pub fn clear(&mut self, flag: Name) -> &mut Self {
        self.game.flags.remove(flag);
        self
    }

    /// Sets what `start` and `poll` report for `command`, which is `Running` at first.
    pub fn answer(&mut self, command: Name, status: Status) -> &mut Self {
        self.game.statuses.insert(command, status);
        self
    }

    pub fn tick(&mut self, millis: u64) -> String {
        self.tick_by(ms(millis))
    }

    pub fn tick_by(&mut self, dt: Duration) -> String {
        both_ways!(self.tick(dt))
    }

    pub fn ticks<const N: usize>(&mut self, millis: u64) -> [String; N] {
        std::array::from_fn(|_| self.tick(millis))
    }

    pub fn signal<S: Clone>(&mut self, signal: S) -> String
    where
        B: Listen<Game, S>,
    {
        let copy = || signal.clone();
        both_ways!(self.signal(copy()))
    }

    pub fn start(&mut self) -> String {
        both_ways!(self.start())
    }

    pub fn stop(&mut self) -> String {
        both_ways!(self.stop())
    }

    pub fn force(&mut self, state: B::State) -> String {
        both_ways!(self.force(state))
    }
}
