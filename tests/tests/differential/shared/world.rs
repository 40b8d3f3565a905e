//! A game that answers from a seed, and writes down all that is asked of it.

use std::cell::{Cell, RefCell};
use std::rc::Rc;
use std::time::Duration;

use braingraph::{Answer, Execute, Status};
use fastrand::Rng;

pub const FLAGS: u8 = 8;
pub const SIGNALS: u8 = 5;

/// Every value of a variable is below this.
const VALUES: u8 = 50;

/// Far more than any script needs: a call that gets here would never return.
const MAX_LINES: usize = 1_000_000;

/// A clone writes to the same trace.
#[derive(Clone)]
pub struct World {
    pub flags: u8,
    /// Whether its flags and looks stay as they are, and its commands end at once.
    pub is_still: bool,
    commands: u32,
    looks: Cell<u8>,
    rng: Rng,
    trace: Rc<RefCell<Vec<String>>>,
}

impl World {
    pub fn new(seed: u64) -> Self {
        Self {
            flags: 0,
            is_still: false,
            commands: 0,
            looks: Cell::new(0),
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
        self.flags ^= u8::from(!self.is_still) << flag;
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

    /// A command like no other, since one routine may run in several places. It ends in `tag`.
    pub fn command(&mut self, tag: u32) -> u32 {
        self.commands += 1;
        self.echo(self.commands * 10_000 + tag)
    }

    /// Notes that the next step is the `defer` of this block.
    pub fn defer(&self, tag: u32) {
        self.note(format!("defer {tag}"));
    }

    pub fn deferred(&self, tag: u32) {
        self.note(format!("deferred {tag}"));
    }

    pub fn value<T: From<u8>>(&mut self, input: u8) -> T {
        let value = self.rng.u8(..VALUES);
        self.note(format!("value {value} from {input}"));
        value.into()
    }

    /// Like `value`, for Rust that may only read.
    pub fn look<T: From<u8>>(&self, input: u8) -> T {
        let value = (self.looks.get() + input + 7) % VALUES;
        if !self.is_still {
            self.looks.set(value);
        }
        self.note(format!("look {value} from {input}"));
        value.into()
    }

    /// Has a value while the flag is set, but for one look in five, so that a second can differ.
    pub fn find<T: From<u8>>(&self, flag: u8, input: u8) -> Option<T> {
        let value: u8 = self.look(input);
        (self.flag(flag) && !value.is_multiple_of(5)).then(|| value.into())
    }

    pub fn score(&self, least: f32, input: u8) -> f32 {
        least + f32::from(self.look::<u8>(input) % 3)
    }

    pub fn option<T: From<u8>>(&mut self, input: u8) -> Option<T> {
        let value: u8 = self.value(input);
        (!value.is_multiple_of(4)).then(|| value.into())
    }

    /// Its items and its length change with the flags. The argument is there to name the params.
    pub fn list<T>(&self, _: T) -> &'static [u8] {
        const LISTS: [&[u8]; 4] = [&[3, 14, 15], &[9, 26], &[], &[5, 35, 8, 7]];
        self.echo(LISTS[usize::from((self.flags ^ self.flags >> 2 ^ self.flags >> 4) & 3)])
    }

    fn status(&mut self, call: &str, command: u32) -> Status {
        let status = match self.rng.u8(..10) {
            0..5 if !self.is_still => Status::Running,
            0..8 => Status::Done,
            _ => Status::Failed,
        };
        self.note(format!("{call} {command} {status:?}"));
        status
    }
}

impl Execute<u32> for World {
    fn start(&mut self, command: &u32) -> Status {
        self.status("start", *command)
    }

    fn poll(&mut self, command: &u32) -> Status {
        self.status("poll", *command)
    }

    fn cancel(&mut self, command: &u32) {
        self.note(format!("cancel {command}"));
    }
}

impl<T: From<u8>> Answer<u32, T> for World {
    fn answer(&mut self, command: &u32) -> Option<T> {
        self.note(format!("answer {command}"));
        self.option(0)
    }
}
