//! The game shows its parts one at a time, so that each can borrow the same world.

use core::fmt::{self, Debug};
use std::path::Path;

use super::crowd::CrowdView;
use super::lone::LoneView;
use super::scene::Scene;
use super::source::Source;
use crate::Think;
use crate::crowd::Game;
use crate::record::Boards;

/// What a game shows its parts to, in the closure that it gives to the `frame` of a
/// [`Recorder`](crate::recording::Recorder) or of the debugger.
pub struct Tour<'a>(Interest<'a>);

enum Interest<'a> {
    Sources(&'a mut dyn FnMut(&mut dyn Source)),
    Boards(&'a mut dyn FnMut(&mut Boards)),
    Scene(&'a mut Scene),
    ParamsFiles(&'a mut dyn FnMut(&str, &Path)),
}

impl Tour<'_> {
    /// Shows the crowd. There can be only one, as the handles of two would clash.
    pub fn crowd<G: Game>(&mut self, mut view: CrowdView<'_, '_, G>) {
        self.source(&mut view);
    }

    /// Shows a brain that the game ticks itself. There can be any number, with different names.
    pub fn lone<B: Think<C>, C: ?Sized>(&mut self, mut view: LoneView<'_, B, C>) {
        self.source(&mut view);
    }

    /// Shows the shared blackboards.
    pub fn boards(&mut self, boards: &mut Boards) {
        if let Interest::Boards(visit) = &mut self.0 {
            visit(boards);
        }
    }

    /// Names the file that the debugger may save a kind's params to. It writes no other.
    ///
    /// The kind is a crowd's, or a lone brain's, which is its name by default. Loading the file is
    /// up to the game. If it does not exist, the first save makes it.
    pub fn params_file(&mut self, kind: &str, path: impl AsRef<Path>) {
        if let Interest::ParamsFiles(visit) = &mut self.0 {
            visit(kind, path.as_ref());
        }
    }

    /// Draws the level. `draw` is called only when someone is looking, or a few times a second for a
    /// recording.
    pub fn scene(&mut self, draw: impl FnOnce(&mut Scene)) {
        if let Interest::Scene(scene) = &mut self.0 {
            draw(scene);
        }
    }

    pub(crate) fn source(&mut self, source: &mut dyn Source) {
        if let Interest::Sources(visit) = &mut self.0 {
            visit(source);
        }
    }
}

impl Debug for Tour<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Tour").finish_non_exhaustive()
    }
}

/// The game's closure. Each method calls it once.
pub(crate) struct ShownGame<'a>(pub &'a mut dyn FnMut(&mut Tour<'_>));

impl ShownGame<'_> {
    pub fn sources(&mut self, mut visit: impl FnMut(&mut dyn Source)) {
        self.0(&mut Tour(Interest::Sources(&mut visit)));
    }

    pub fn boards(&mut self, mut visit: impl FnMut(&mut Boards)) {
        self.0(&mut Tour(Interest::Boards(&mut visit)));
    }

    pub fn params_files(&mut self, mut visit: impl FnMut(&str, &Path)) {
        self.0(&mut Tour(Interest::ParamsFiles(&mut visit)));
    }

    pub fn draw(&mut self, scene: &mut Scene) {
        self.0(&mut Tour(Interest::Scene(scene)));
    }

    pub fn population(&mut self) -> usize {
        let mut agents = 0;
        self.sources(|source| agents += source.len());
        agents
    }
}
