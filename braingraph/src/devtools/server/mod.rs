//! The HTTP server: the page's files, `/api/<operation>` and `/mcp`, all behind one guard.

mod api;
mod cancel;
mod catalog;
mod connections;
mod guard;
mod mcp;

use alloc::sync::Arc;
use core::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr};
use std::io;
use std::thread::{self, JoinHandle};

use axum::routing::{get, post};
use axum::{Router, middleware};
use tokio::sync::oneshot;

use super::client::Client;
use super::config::Config;
use crate::std_prelude::*;

/// Each request that waits for the game holds a thread. This is more than the queue takes, so
/// that a flood is refused and does not pile up.
const MOST_THREADS: usize = 160;

pub(super) struct Server {
    pub address: SocketAddr,
    pub url: String,
    running: Option<(oneshot::Sender<()>, JoinHandle<()>)>,
}

impl Server {
    pub fn start(config: Config, client: Client) -> io::Result<Self> {
        check(&config)?;
        // Bound on the caller's thread, so that a port in use is the caller's error.
        let listener = std::net::TcpListener::bind(config.address).map_err(|error| {
            let message = format!("the debugger cannot listen on {}: {error}", config.address);
            io::Error::new(error.kind(), message)
        })?;
        listener.set_nonblocking(true)?;
        let address = listener.local_addr()?;
        let url = url(address, config.token.as_deref());

        // The runtime lives and dies on its own thread, since the game may be inside another.
        let (stop, stopped) = oneshot::channel();
        let (report, started) = std::sync::mpsc::sync_channel(1);
        let thread = thread::Builder::new().name("braingraph-devtools".into());
        let thread = thread.spawn(move || match serve(listener, routes(config, client)) {
            Ok(runtime) => {
                let _ = report.send(Ok(()));
                let _ = runtime.block_on(stopped);
                runtime.shutdown_background();
            }
            Err(error) => drop(report.send(Err(error))),
        })?;
        started.recv().map_err(io::Error::other)??;
        let running = Some((stop, thread));
        Ok(Self {
            address,
            url,
            running,
        })
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        if let Some((stop, thread)) = self.running.take() {
            drop(stop);
            let _ = thread.join();
        }
    }
}

fn check(config: &Config) -> io::Result<()> {
    let is_plain = |byte: u8| byte.is_ascii_alphanumeric() || b"-._~".contains(&byte);
    let ip = config.address.ip();
    let problem = match &config.token {
        None if ip != Ipv4Addr::LOCALHOST && ip != Ipv6Addr::LOCALHOST => {
            format!("the debugger can change the game, so listening on {ip} requires a token")
        }
        Some(token) if token.is_empty() || !token.bytes().all(is_plain) => {
            "a token is one or more ASCII letters, digits and `-._~`".into()
        }
        _ => return Ok(()),
    };
    Err(io::Error::new(io::ErrorKind::InvalidInput, problem))
}

/// The token goes in the fragment, which a browser sends nowhere.
fn url(mut address: SocketAddr, token: Option<&str>) -> String {
    match address.ip() {
        IpAddr::V4(ip) if ip.is_unspecified() => address.set_ip(Ipv4Addr::LOCALHOST.into()),
        IpAddr::V6(ip) if ip.is_unspecified() => address.set_ip(Ipv6Addr::LOCALHOST.into()),
        _ => {}
    }
    let fragment = token.map(|token| format!("#token={token}"));
    format!("http://{address}/{}", fragment.unwrap_or_default())
}

fn routes(config: Config, client: Client) -> Router {
    let calls = cancel::Calls::default();
    let tools = mcp::service(client.clone(), calls.clone(), config.step_limit);
    Router::new()
        .route_service("/mcp", tools)
        .route_layer(middleware::from_fn_with_state(calls, cancel::listen))
        .route("/api/{operation}", post(api::call))
        .route("/", get(api::file))
        .route("/{*file}", get(api::file))
        .with_state(client)
        .layer(middleware::from_fn_with_state(
            Arc::new(config),
            guard::guard,
        ))
}

fn serve(listener: std::net::TcpListener, routes: Router) -> io::Result<tokio::runtime::Runtime> {
    let runtime = tokio::runtime::Builder::new_current_thread()
        .max_blocking_threads(MOST_THREADS)
        .enable_all()
        .build()?;
    let listener = runtime.block_on(async { tokio::net::TcpListener::from_std(listener) })?;
    runtime.spawn(connections::accept(listener, routes));
    Ok(runtime)
}
