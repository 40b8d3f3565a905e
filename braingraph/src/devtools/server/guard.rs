//! What every request must pass, whatever its route.
//!
//! Any web page can make a browser send requests to a local port. The `Origin` gives away a page
//! that does so openly, and the `Host` one that has pointed its own name at this machine.

use alloc::sync::Arc;
use core::future::poll_fn;
use core::net::IpAddr;
use core::pin::Pin;
use core::time::Duration;

use axum::body::{Body, HttpBody, to_bytes};
use axum::extract::{Request, State};
use axum::http::uri::Authority;
use axum::http::{HeaderMap, HeaderName, HeaderValue, header};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};

use super::api;
use crate::devtools::config::Config;
use crate::devtools::error::{Error, ErrorCode, Result};

const LARGEST_BODY: usize = 1 << 20;
/// How long the rest of a body that is too large is read and dropped.
const LINGER: Duration = Duration::from_secs(2);
const POLICY: &str = "default-src 'self'; img-src 'self' data:; frame-ancestors 'none'";

pub async fn guard(State(config): State<Arc<Config>>, request: Request, next: Next) -> Response {
    let mut response = match admit(&config, request).await {
        Ok(request) => next.run(request).await,
        Err(error) => api::Refusal::from(error).into_response(),
    };
    for (name, value) in [
        (header::CONTENT_SECURITY_POLICY, POLICY),
        (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
        (header::CACHE_CONTROL, "no-store"),
    ] {
        response
            .headers_mut()
            .insert(name, HeaderValue::from_static(value));
    }
    response
}

async fn admit(config: &Config, request: Request) -> Result<Request> {
    let (head, body) = request.into_parts();
    let headers = &head.headers;
    let Some(host) = only(headers, header::HOST).filter(|host| is_own(config, host)) else {
        let message = "the `Host` is not this server: see `Config::allow_host`";
        return Err(Error::new(ErrorCode::Forbidden, message));
    };
    let origin = only(headers, header::ORIGIN).and_then(|it| it.strip_prefix("http://"));
    let is_own_page = origin.is_some_and(|origin| origin.eq_ignore_ascii_case(host));
    if headers.contains_key(header::ORIGIN) && !is_own_page {
        let message = "the `Origin` is not the debugger's own page";
        return Err(Error::new(ErrorCode::Forbidden, message));
    }
    // A browser cannot add a header as it loads the page's files, and they hold nothing of the game.
    if let Some(token) = &config.token
        && api::find_file(head.uri.path()).is_none()
        && !bears(headers, token)
    {
        let message = "send the game's token, as `Authorization: Bearer <token>`";
        return Err(Error::new(ErrorCode::Unauthorized, message));
    }

    let too_large = || Error::new(ErrorCode::TooLarge, "a request's body is at most 1 MiB");
    let length = only(headers, header::CONTENT_LENGTH).and_then(|it| it.parse::<u64>().ok());
    if length.is_some_and(|length| length > LARGEST_BODY as u64) {
        tokio::spawn(tokio::time::timeout(LINGER, discard(body)));
        return Err(too_large());
    }
    let body = to_bytes(body, LARGEST_BODY)
        .await
        .map_err(|_| too_large())?;
    Ok(Request::from_parts(head, Body::from(body)))
}

/// Reads on for a while. A client that is cut off as it writes never sees why it was refused.
async fn discard(mut body: Body) {
    while let Some(Ok(_)) = poll_fn(|context| Pin::new(&mut body).poll_frame(context)).await {}
}

/// The text of a header that was sent exactly once.
fn only(headers: &HeaderMap, name: HeaderName) -> Option<&str> {
    let mut values = headers.get_all(name).into_iter();
    values
        .next()
        .filter(|_| values.next().is_none())?
        .to_str()
        .ok()
}

/// The port is not compared, so that it can be forwarded.
fn is_own(config: &Config, host: &str) -> bool {
    let Some(authority) = host
        .parse::<Authority>()
        .ok()
        .filter(|_| !host.contains('@'))
    else {
        return false;
    };
    let (name, bound) = (authority.host(), config.address.ip());
    let is_own_address = |ip: IpAddr| ip.is_loopback() || ip == bound || bound.is_unspecified();
    name.trim_matches(['[', ']'])
        .parse()
        .is_ok_and(is_own_address)
        || name.eq_ignore_ascii_case("localhost")
        || config.hosts.iter().any(|it| it.eq_ignore_ascii_case(name))
}

fn bears(headers: &HeaderMap, token: &str) -> bool {
    let given = only(headers, header::AUTHORIZATION).and_then(|it| it.split_once(' '));
    given.is_some_and(|(scheme, given)| {
        // Every byte is compared, so that the time taken does not tell how many were right.
        let pairs = given.bytes().zip(token.bytes());
        let difference = pairs.fold(0, |sum, (a, b)| core::hint::black_box(sum | (a ^ b)));
        scheme.eq_ignore_ascii_case("bearer") && given.len() == token.len() && difference == 0
    })
}
