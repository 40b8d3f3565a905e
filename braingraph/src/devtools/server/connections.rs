//! Accepting connections. `axum::serve` takes any number, and each is one of the game's files.

use alloc::collections::VecDeque;
use core::time::Duration;

use axum::Router;
use hyper::server::conn::http1;
use hyper_util::rt::TokioIo;
use hyper_util::service::TowerToHyperService;
use tokio::net::TcpListener;
use tokio::task::JoinHandle;

const MOST_CONNECTIONS: usize = 64;
/// After an error, such as a process that has no files left.
const RETRY: Duration = Duration::from_millis(100);

/// The oldest connection gives way to a new one, so that stalled clients cannot lock others out.
pub async fn accept(listener: TcpListener, routes: Router) {
    let mut open = VecDeque::<JoinHandle<_>>::new();
    loop {
        let Ok((stream, _)) = listener.accept().await else {
            tokio::time::sleep(RETRY).await;
            continue;
        };
        open.retain(|connection| !connection.is_finished());
        if open.len() == MOST_CONNECTIONS
            && let Some(oldest) = open.pop_front()
        {
            oldest.abort();
        }
        let service = TowerToHyperService::new(routes.clone());
        let connection = http1::Builder::new().serve_connection(TokioIo::new(stream), service);
        open.push_back(tokio::spawn(connection));
    }
}
