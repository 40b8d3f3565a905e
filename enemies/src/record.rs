//! An arena under the recorder.

use std::io;
use std::time::Duration;

use braingraph::crowd::CrowdObserver;
use braingraph::observer::{Event, Observer};
use braingraph::recording::Recorder;

use crate::arena::{ActorId, Arena, FRAME, Spectator, Who};
use crate::game::News;
use crate::show::{DIRECTOR, show};

/// A spectator, and perhaps a recorder beside it.
#[derive(Debug)]
pub struct Recorded<S> {
    /// It hears all that it would alone.
    pub spectator: S,
    /// Without one, nothing is recorded.
    pub recorder: Option<Recorder>,
}

impl<S: Spectator> Recorded<S> {
    /// Plays one frame.
    pub fn step(&mut self, arena: &mut Arena) {
        if let Some(recorder) = &mut self.recorder {
            recorder.frame(FRAME, |game| show(arena, game));
        }
        arena.step(self);
    }

    /// Ends the recording.
    ///
    /// # Errors
    ///
    /// If it could not be written whole.
    pub fn finish(&mut self, arena: &mut Arena) -> io::Result<()> {
        let recorder = self.recorder.take();
        recorder.map_or(Ok(()), |it| it.finish(|game| show(arena, game)))
    }
}

impl<S: Spectator> Spectator for Recorded<S> {
    const HEARS_THOUGHTS: bool = S::HEARS_THOUGHTS;

    fn thought(&mut self, time: Duration, who: Who, event: Event<'_>) {
        self.spectator.thought(time, who, event);
        if let (Who::Director, Some(recorder)) = (who, &mut self.recorder) {
            recorder.observer(DIRECTOR).event(event);
        }
    }

    fn crowd_observer(&mut self) -> Option<&mut dyn CrowdObserver<ActorId>> {
        Some(self.recorder.as_mut()?)
    }

    fn news(&mut self, time: Duration, who: Who, news: News) {
        self.spectator.news(time, who, news);
    }
}
