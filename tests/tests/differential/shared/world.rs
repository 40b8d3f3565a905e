//! A game that answers from a seed, and writes down all that is asked of it.

use std::cell::RefCell;
use std::rc::Rc;
use std::time::Duration;

use braingraph::{Execute, Status};
use fastrand::Rng;

pub const FLAGS: u8 = 8;
pub const SIGNALS: u8 = 5;

/// Far more than any script needs: a call that gets here would never return.
const MAX_LINES: usize = 1_000_000;

pub struct World {
    pub flags: u8,
    rng: Rng,
    trace: Rc<RefCell<Vec<String>>>,
}

impl World {
    pub fn new(seed: u64) -> Self {
        Self {
            flags: 0,
            rng: Rng::with_seed(seed),
            trace: Rc::default(),
        }
    }

    pub fn note(&self, line: String) {
        let mut trace = self.trace.borrow_mut();
        assert!(trace.len() < MAX_LINES, "the brain does not stop");
        trace.push(line);
    }

    /// Shared, so that an observer can write to it while the brain has the world.
    pub fn trace(&self) -> Rc<RefCell<Vec<String>>> {
        Rc::clone(&self.trace)
    }

    pub fn block(&self, tag: u32) {
        self.note(format!("block {tag}"));
    }

    pub fn tick_block(&self, tag: u32, dt: Duration) {
        self.note(format!("block {tag} for {dt:?}"));
    }

    pub fn flag(&self, flag: u8) -> bool {
        let value = self.flags >> flag & 1 == 1;
        self.note(format!("flag {flag} is {value}"));
        value
    }

    pub fn flip(&mut self, flag: u8) {
        self.flags ^= 1 << flag;
    }

    /// Twice as long while the first flag is set, which shows when it is read.
    pub fn time(&self, millis: u64) -> Duration {
        Duration::from_millis(self.echo(millis) << (self.flags & 1))
    }

    /// Notes that `value` was evaluated.
    pub fn echo<T: std::fmt::Debug>(&self, value: T) -> T {
        self.note(format!("read {value:?}"));
        value
    }

    /// Notes that the argument for the embedded brain `root` was evaluated.
    pub fn argument<T>(&self, root: usize, params: T) -> T {
        self.note(format!("argument of S{root}"));
        params
    }

    pub fn draw(&mut self) -> u32 {
        let value = match self.rng.u8(..10) {
            0 => u32::MAX,
            1 | 2 => self.rng.u32(..4) << 30,
            _ => self.rng.u32(..),
        };
        self.note(format!("draw {value}"));
        value
    }

    fn answer(&mut self, call: &str, command: u32) -> Status {
        let status = match self.rng.u8(..10) {
            0..5 => Status::Running,
            5..8 => Status::Done,
            _ => Status::Failed,
        };
        self.note(format!("{call} {command} {status:?}"));
        status
    }
}

impl Execute<u32> for World {
    fn start(&mut self, command: &u32) -> Status {
        self.answer("start", *command)
    }

    fn poll(&mut self, command: &u32) -> Status {
        self.answer("poll", *command)
    }

    fn cancel(&mut self, command: &u32) {
        self.note(format!("cancel {command}"));
    }
}
