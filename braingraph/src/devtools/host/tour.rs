//! The game shows its parts one at a time, so that each can borrow the same world.

use core::fmt::{self, Debug};

use super::{CrowdView, Host, Key, LoneView, Subject};
use crate::Think;
use crate::crowd::Game;
use crate::devtools::error::Result;
use crate::devtools::scene::Scene;
use crate::record::Boards;

/// What a game shows its parts to, in the closure that it gives to
/// [`Devtools::frame`](crate::devtools::Devtools::frame).
pub struct Tour<'a>(Interest<'a>);

enum Interest<'a> {
    Hosts(&'a mut dyn FnMut(&mut dyn Host)),
    Boards(&'a mut dyn FnMut(&mut Boards)),
    Scene(&'a mut Scene),
}

impl Tour<'_> {
    /// Shows the crowd. There can be only one, as the handles of two would clash.
    pub fn crowd<G: Game>(&mut self, mut view: CrowdView<'_, '_, G>) {
        self.host(&mut view);
    }

    /// Shows a brain that the game ticks itself. There can be any number, with different names.
    pub fn lone<B: Think<C>, C: ?Sized>(&mut self, mut view: LoneView<'_, B, C>) {
        self.host(&mut view);
    }

    /// Shows the shared blackboards.
    pub fn boards(&mut self, boards: &mut Boards) {
        if let Interest::Boards(visit) = &mut self.0 {
            visit(boards);
        }
    }

    /// Draws the level. `draw` is called only when someone is looking.
    pub fn scene(&mut self, draw: impl FnOnce(&mut Scene)) {
        if let Interest::Scene(scene) = &mut self.0 {
            draw(scene);
        }
    }

    pub(crate) fn host(&mut self, host: &mut dyn Host) {
        if let Interest::Hosts(visit) = &mut self.0 {
            visit(host);
        }
    }
}

impl Debug for Tour<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Tour").finish_non_exhaustive()
    }
}

/// The game's closure. Each method takes one tour.
pub(in crate::devtools) struct Guide<'a>(pub &'a mut dyn FnMut(&mut Tour<'_>));

impl Guide<'_> {
    pub fn hosts(&mut self, mut visit: impl FnMut(&mut dyn Host)) {
        self.0(&mut Tour(Interest::Hosts(&mut visit)));
    }

    pub fn boards(&mut self, mut visit: impl FnMut(&mut Boards)) {
        self.0(&mut Tour(Interest::Boards(&mut visit)));
    }

    pub fn draw(&mut self, scene: &mut Scene) {
        self.0(&mut Tour(Interest::Scene(scene)));
    }

    pub fn population(&mut self) -> usize {
        let mut agents = 0;
        self.hosts(|host| agents += host.len());
        agents
    }

    /// Calls `act` with the host that has this agent.
    pub fn host_of<T>(
        &mut self,
        key: &Key,
        mut act: impl FnMut(&mut dyn Host) -> Result<T>,
    ) -> Result<T> {
        let mut result = None;
        self.hosts(|host| {
            if result.is_none() && host.subject(key).is_some() {
                result = Some(act(host));
            }
        });
        result.unwrap_or_else(|| Err(key.gone()))
    }

    pub fn read<T>(&mut self, key: &Key, mut read: impl FnMut(&Subject<'_>) -> T) -> Result<T> {
        self.host_of(key, |host| {
            Ok(read(&host.subject(key).ok_or_else(|| key.gone())?))
        })
    }
}
