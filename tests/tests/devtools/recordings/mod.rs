//! Recording a game, and asking the recording what the debugger could have been asked.

mod damage;
mod endings;
mod fixture;
mod lives;
mod outputs;
mod same_as_live;
mod unheard;
mod viewer;

use std::io::{self, Write};
use std::sync::{Arc, Mutex};

use braingraph::devtools::Recording;
use braingraph::recording::Recorder;

use crate::rig::{DT, Parts, Rig};

/// A file that a test can read while it is written, on a disk that can fill up.
#[derive(Clone)]
pub struct Disk {
    bytes: Arc<Mutex<Vec<u8>>>,
    room: usize,
}

impl Disk {
    pub fn with_room(room: usize) -> Self {
        Self {
            bytes: Arc::default(),
            room,
        }
    }

    pub fn new() -> Self {
        Self::with_room(usize::MAX)
    }

    pub fn bytes(&self) -> Vec<u8> {
        self.bytes.lock().unwrap().clone()
    }

    pub fn open(&self) -> Recording {
        open(&self.bytes()).unwrap()
    }
}

impl Write for Disk {
    fn write(&mut self, more: &[u8]) -> io::Result<usize> {
        let mut bytes = self.bytes.lock().unwrap();
        let taken = more.len().min(self.room - bytes.len());
        if taken == 0 {
            return Err(io::ErrorKind::StorageFull.into());
        }
        bytes.extend(&more[..taken]);
        Ok(taken)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

pub fn open(bytes: &[u8]) -> io::Result<Recording> {
    Recording::read(bytes, Recording::LIMIT)
}

/// The rig's game under a recorder, with no debugger.
pub struct Taped {
    pub game: Parts,
    pub recorder: Recorder,
}

impl Taped {
    pub fn new(fighters: usize, recorder: Recorder) -> Self {
        Self {
            game: Rig::new(fighters).game,
            recorder,
        }
    }

    pub fn run(&mut self, frames: usize) {
        let Self { game, recorder } = self;
        for _ in 0..frames {
            recorder.frame(DT, |tour| game.show(tour));
            game.crowd
                .with(&mut game.bodies)
                .observe(recorder)
                .frame(DT);
        }
    }

    /// Frames in which the first fighter now and then sees something, and so changes state.
    pub fn run_busy(&mut self, frames: usize) {
        for frame in 0..frames {
            self.game.bodies[0].sees = frame % 16 < 4;
            self.run(1);
        }
    }

    pub fn finish(mut self) -> io::Result<()> {
        self.recorder.finish(|tour| self.game.show(tour))
    }
}
