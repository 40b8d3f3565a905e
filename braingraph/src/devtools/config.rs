//! Where the server listens, and whom it answers.

use core::fmt::{self, Debug};
use core::net::{IpAddr, Ipv4Addr, SocketAddr};
use core::time::Duration;

use crate::std_prelude::*;

/// The settings of [`Devtools`](super::Devtools). The default is port 7777 of 127.0.0.1.
#[derive(Clone)]
#[must_use]
pub struct Config {
    pub(super) address: SocketAddr,
    pub(super) token: Option<String>,
    pub(super) hosts: Vec<String>,
    pub(super) timeout: Duration,
    pub(super) step_limit: Duration,
    pub(super) watch_up_to: usize,
}

impl Config {
    /// This port of 127.0.0.1. With zero, the system picks a free one.
    pub fn port(port: u16) -> Self {
        Self {
            address: (Ipv4Addr::LOCALHOST, port).into(),
            token: None,
            hosts: Vec::new(),
            timeout: Duration::from_secs(5),
            step_limit: Duration::from_secs(50),
            watch_up_to: 64,
        }
    }

    /// Listens on another address, which requires a [`token`](Self::token).
    pub fn address(mut self, address: impl Into<IpAddr>) -> Self {
        self.address.set_ip(address.into());
        self
    }

    /// Answers only requests with `Authorization: Bearer <token>`. It travels unencrypted.
    ///
    /// A token is made of ASCII letters, digits and `-._~`, so that it can stand in a URL.
    pub fn token(mut self, token: impl Into<String>) -> Self {
        self.token = Some(token.into());
        self
    }

    /// Accepts this name, without a port, in the `Host` header, beside `localhost` and addresses.
    pub fn allow_host(mut self, name: impl Into<String>) -> Self {
        self.hosts.push(name.into());
        self
    }

    /// How long a request waits for a game that has stopped calling in. The default is 5 seconds.
    pub fn timeout(mut self, timeout: Duration) -> Self {
        self.timeout = timeout;
        self
    }

    /// How long an MCP client's `step` may play before it stops and answers. The default is 50
    /// seconds, since most clients give up after 60.
    pub fn step_limit(mut self, limit: Duration) -> Self {
        self.step_limit = limit;
        self
    }

    /// Watches every agent while there are no more than this, so that each has a history before
    /// anyone asks. Among more, only those that were asked about are watched. The default is 64.
    pub fn watch_up_to(mut self, agents: usize) -> Self {
        self.watch_up_to = agents;
        self
    }
}

impl Default for Config {
    fn default() -> Self {
        Self::port(7777)
    }
}

/// Leaves the token out, so that it reaches no log.
impl Debug for Config {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Config")
            .field("address", &self.address)
            .finish_non_exhaustive()
    }
}
