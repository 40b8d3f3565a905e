//! Serves the page and MCP for a recording.

use core::fmt::{self, Debug};
use core::net::SocketAddr;
use core::time::Duration;
use std::io;
use std::thread::{self, JoinHandle};

use super::client::Client;
use super::config::Config;
use super::error::Result;
use super::ops::Operation;
use super::replay::Recording;
use super::server::Server;
use super::session::{Backend, Session};

/// Shows a [`Recording`] in the debugger's page and over MCP, from threads of its own, until it is dropped.
///
/// ```no_run
/// use braingraph::devtools::{Config, Recording, Viewer};
///
/// let viewer = Viewer::start(Recording::open("bug.brainrec")?, Config::port(7777))?;
/// println!("{}", viewer.url());
/// viewer.wait();
/// # Ok::<(), std::io::Error>(())
/// ```
pub struct Viewer {
    client: Client,
    server: Server,
    thread: Option<JoinHandle<()>>,
}

impl Viewer {
    /// Starts the server.
    ///
    /// # Errors
    ///
    /// As [`Devtools::start`](super::Devtools::start).
    pub fn start(mut recording: Recording, config: Config) -> io::Result<Self> {
        // There is no game that could hang, and a long recording may take a while.
        let client = Client::for_recording(config.timeout.max(Duration::from_secs(50)));
        let server = Server::start(config, client.clone())?;
        let inbox = client.clone();
        let thread = thread::Builder::new()
            .name("braingraph-viewer".into())
            .spawn(move || {
                let session = &mut Session(Backend::Recorded(&mut recording));
                while let Some(job) = inbox.wait_for_job() {
                    if job.begin(session).is_some() {
                        job.finish(session);
                    }
                }
            })?;
        Ok(Self {
            client,
            server,
            thread: Some(thread),
        })
    }

    /// Where the server listens. MCP is at `/mcp` there.
    pub fn address(&self) -> SocketAddr {
        self.server.address
    }

    /// The address of the page, with the token if there is one.
    pub fn url(&self) -> &str {
        &self.server.url
    }

    /// Blocks this thread, and serves until the process ends.
    pub fn wait(mut self) {
        if let Some(Err(panic)) = self.thread.take().map(JoinHandle::join) {
            std::panic::resume_unwind(panic);
        }
    }
}

impl Recording {
    /// Carries out an operation that only reads, with no server.
    ///
    /// # Errors
    ///
    /// The operation's own, or [`Unsupported`](super::ErrorCode::Unsupported) if it would change the game.
    pub fn ask<O: Operation>(&mut self, operation: O) -> Result<O::Answer> {
        let session = &mut Session(Backend::Recorded(self));
        operation.begin(session)?;
        operation.answer(session)
    }
}

impl Drop for Viewer {
    fn drop(&mut self) {
        self.client.close();
        if let Some(thread) = self.thread.take() {
            let _ = thread.join();
        }
    }
}

impl Debug for Viewer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Viewer")
            .field("address", &self.address())
            .finish_non_exhaustive()
    }
}
