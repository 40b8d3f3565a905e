//! Cancelling a call by `notifications/cancelled`, which `rmcp` drops when it has no sessions.

use alloc::sync::{Arc, Weak};
use std::sync::{Mutex, MutexGuard, PoisonError};

use axum::body::{Body, to_bytes};
use axum::extract::{Request, State};
use axum::http::{HeaderMap, HeaderValue};
use axum::middleware::Next;
use axum::response::Response;
use serde_json::Value;

use crate::devtools::control::new_run;
use crate::devtools::ticket::Ticket;
use crate::std_prelude::*;

const SESSION: &str = "mcp-session-id";

/// The calls that are under way.
#[derive(Clone, Default)]
pub struct Calls(Arc<Mutex<Vec<Call>>>);

struct Call {
    session: Option<HeaderValue>,
    id: Value,
    ticket: Weak<Ticket>,
}

impl Calls {
    /// The ticket for a new call, which can be cancelled for as long as that is held.
    pub fn add(&self, headers: Option<&HeaderMap>, id: Value) -> Arc<Ticket> {
        let (ticket, mut calls) = (Arc::default(), self.lock());
        calls.retain(|it| it.ticket.strong_count() > 0);
        calls.push(Call {
            session: headers.and_then(|it| it.get(SESSION)).cloned(),
            id,
            ticket: Arc::downgrade(&ticket),
        });
        ticket
    }

    fn cancel(&self, headers: &HeaderMap, id: &Value) {
        let is_it = |it: &&Call| it.id == *id && it.session.as_ref() == headers.get(SESSION);
        for call in self.lock().iter().filter(is_it) {
            call.ticket.upgrade().inspect(|it| it.cancel());
        }
    }

    fn lock(&self) -> MutexGuard<'_, Vec<Call>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// Clients number their requests alike, so each is given a session id to tell them apart. Nothing
/// is kept for it, and it never expires.
pub async fn listen(State(calls): State<Calls>, request: Request, next: Next) -> Response {
    let (head, body) = request.into_parts();
    // The guard has read the body already, and has bounded it.
    let body = to_bytes(body, usize::MAX).await.unwrap_or_default();
    let message: Value = serde_json::from_slice(&body).unwrap_or_default();
    if message["method"] == "notifications/cancelled" {
        calls.cancel(&head.headers, &message["params"]["requestId"]);
    }
    let mut response = next.run(Request::from_parts(head, Body::from(body))).await;
    if message["method"] == "initialize"
        && let Ok(session) = new_run().try_into()
    {
        response.headers_mut().insert(SESSION, session);
    }
    response
}
