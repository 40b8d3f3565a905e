//! The part that lives on the game's thread.

use core::fmt::{self, Debug};
use core::net::SocketAddr;
use core::time::Duration;
use std::io;

use super::client::Client;
use super::config::Config;
use super::control::{Control, new_run};
use super::error::Result;
use super::live::Live;
use super::ops::Operation;
use super::server::Server;
use super::session::{Backend, Session};
use super::waiting::Waiting;
use super::watch::Watcher;
use crate::Observer;
use crate::crowd::{AgentId, CrowdObserver, LastLook};
use crate::observer::Event;
use crate::recording::Recorder;
use crate::view::{AgentKey, AgentRef, ShownGame, Tour};

/// The most requests that one frame takes up.
const REQUESTS_A_FRAME: usize = 16;

/// The service behind the page and MCP. It is also the [`CrowdObserver`] that a crowd reports to.
///
/// Dropping it stops the server and frees the port.
pub struct Devtools {
    watcher: Watcher,
    control: Control,
    client: Client,
    waiting: Waiting,
    server: Option<Server>,
}

impl Devtools {
    /// Starts the service, and its server on a thread of its own.
    ///
    /// # Errors
    ///
    /// [`io::ErrorKind::AddrInUse`] if the port is taken, or whatever else the system refuses.
    /// [`io::ErrorKind::InvalidInput`] for an address other than `127.0.0.1` or `::1` without a
    /// token, and for a malformed token.
    pub fn start(config: Config) -> io::Result<Self> {
        let mut devtools = Self::without_server(&config);
        devtools.server = Some(Server::start(config, devtools.client())?);
        Ok(devtools)
    }

    /// The service alone, for a console or a test. It opens no port and starts no thread.
    pub fn without_server(config: &Config) -> Self {
        Self {
            watcher: Watcher::new(config.watch_up_to),
            control: Control {
                run: new_run(),
                ..Control::default()
            },
            client: Client::for_game(config.timeout),
            waiting: Waiting::default(),
            server: None,
        }
    }

    /// Where the server listens. MCP is at `/mcp` there.
    pub fn address(&self) -> Option<SocketAddr> {
        self.server.as_ref().map(|server| server.address)
    }

    /// The address of the page, with the token if there is one.
    pub fn url(&self) -> Option<&str> {
        self.server.as_ref().map(|server| &*server.url)
    }

    /// A handle that sends operations from any thread.
    pub fn client(&self) -> Client {
        self.client.clone()
    }

    /// Answers what has been asked, and says whether the game should now play a frame of `dt`.
    /// Call it before every frame, also while it says no. It never waits for a client.
    ///
    /// `show` lends the game's parts to a [`Tour`]. It is called at least once, and several times
    /// for a request, so it should do nothing else.
    #[must_use = "the debugger can pause the game only if it skips the frame on `false`"]
    pub fn frame(&mut self, dt: Duration, mut show: impl FnMut(&mut Tour<'_>)) -> bool {
        let plays = self.serve(&mut show);
        if plays {
            self.watcher.begin_frame(dt);
        }
        plays
    }

    /// All of [`frame`](Self::frame), but no time passes.
    pub(crate) fn serve(&mut self, show: &mut dyn FnMut(&mut Tour<'_>)) -> bool {
        self.client.count_call();
        let Self {
            watcher,
            control,
            client,
            waiting,
            ..
        } = self;
        let session = &mut session(watcher, control, show);
        waiting.answer_those_due(session);
        for job in core::iter::from_fn(|| client.take()).take(REQUESTS_A_FRAME) {
            waiting.begin(job, session);
        }
        if let Some(recorder) = &mut self.watcher.recorder {
            recorder.read(&mut ShownGame(show));
        }
        if self.control.steps > 0 {
            self.waiting.count_frame();
        }
        self.control.play()
    }

    /// Carries out an operation at once, on the game's thread. Unlike a [`Client`]'s, it is
    /// answered before any steps are played, or a newly watched agent ticks.
    ///
    /// # Errors
    ///
    /// The operation's own.
    pub fn ask<O: Operation>(
        &mut self,
        operation: O,
        mut show: impl FnMut(&mut Tour<'_>),
    ) -> Result<O::Answer> {
        let session = &mut session(&mut self.watcher, &mut self.control, &mut show);
        operation.begin(session)?;
        operation.answer(session)
    }

    /// The observer for the calls of the lone brain with this name.
    pub fn observer(&mut self, name: &str) -> impl Observer + use<'_> {
        let key = AgentKey::Lone(name.into());
        self.watcher.begin_call(&key);
        move |event: Event<'_>| self.watcher.hear(&key, event)
    }

    /// Pauses or resumes the game, as a client can.
    pub fn set_paused(&mut self, paused: bool) {
        self.control.set_paused(paused);
    }

    /// Forgets what the agents have done. Call it when a new level gives their ids to others.
    pub fn forget(&mut self) {
        self.watcher.forget();
        self.control.run = new_run();
    }

    /// Has a recorder hear and see all that the debugger is told and shown, or takes it away again.
    ///
    /// Gives the one that it had. [`forget`](Self::forget) is passed on to it too.
    pub fn set_recorder(&mut self, recorder: Option<Recorder>) -> Option<Recorder> {
        core::mem::replace(&mut self.watcher.recorder, recorder)
    }

    /// The recorder that it has been given, to ask whether that has stopped.
    pub fn recorder(&self) -> Option<&Recorder> {
        self.watcher.recorder.as_ref()
    }
}

/// Takes in what the brains have done since the last one.
fn session<'a>(
    watcher: &'a mut Watcher,
    control: &'a mut Control,
    show: &'a mut dyn FnMut(&mut Tour<'_>),
) -> Session<'a> {
    let mut live = Live {
        watcher,
        control,
        game: ShownGame(show),
    };
    live.review();
    live.control.unsaved.review(&mut live.game);
    Session(Backend::Live(live))
}

#[cfg(feature = "bevy_0_20")]
impl Devtools {
    pub(crate) fn watcher(&mut self) -> &mut Watcher {
        &mut self.watcher
    }

    pub(crate) fn is_paused(&self) -> bool {
        self.control.is_paused
    }
}

impl<Body> CrowdObserver<Body> for Devtools {
    fn event(&mut self, agent: AgentId, _: Body, event: Event<'_>) {
        self.watcher.hear(&AgentKey::Member(agent), event);
    }

    #[inline]
    fn watches(&self, agent: AgentId) -> bool {
        self.watcher.wants(&AgentKey::Member(agent))
    }

    fn begin_call(&mut self, agent: AgentId) {
        self.watcher.begin_call(&AgentKey::Member(agent));
    }

    fn last_look(&mut self, agent: AgentId, look: LastLook<'_>) {
        (self.watcher).take_last_look(&AgentRef::of_last_look(agent, look));
    }
}

impl Drop for Devtools {
    fn drop(&mut self) {
        self.client.close();
    }
}

impl Debug for Devtools {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Devtools")
            .field("address", &self.address())
            .field("control", &self.control)
            .finish_non_exhaustive()
    }
}
