//! The page's face: its files, and one JSON route for each operation.

use alloc::sync::Arc;

use axum::body::Bytes;
use axum::extract::{Path, State};
use axum::http::{StatusCode, Uri, header};
use axum::response::{IntoResponse, Response};
use serde_json::json;

use super::catalog;
use crate::devtools::client::Client;
use crate::devtools::error::{Error, ErrorCode};
use crate::devtools::page::FILES;
use crate::std_prelude::*;

const JSON: [(header::HeaderName, &str); 1] = [(header::CONTENT_TYPE, "application/json")];

pub async fn call(
    State(client): State<Client>,
    Path(name): Path<String>,
    body: Bytes,
) -> Result<Response, Refusal> {
    let entry = catalog::find("operation", &name, catalog::ALL.iter())?;
    let arguments = serde_json::from_slice(&body);
    let arguments = arguments.map_err(|error| Error::misfit("the body is not JSON", error))?;
    Ok((JSON, entry.call(client, arguments, Arc::default()).await?).into_response())
}

pub async fn file(uri: Uri) -> Result<Response, Refusal> {
    let missing = || Error::new(ErrorCode::NotFound, "there is no such file");
    let (name, text) = find_file(uri.path()).ok_or_else(missing)?;
    let media_type = match name.rsplit('.').next() {
        Some("html") => "text/html; charset=utf-8",
        Some("css") => "text/css; charset=utf-8",
        Some("js") => "text/javascript; charset=utf-8",
        Some("svg") => "image/svg+xml",
        _ => "text/plain; charset=utf-8",
    };
    Ok(([(header::CONTENT_TYPE, media_type)], text).into_response())
}

pub fn find_file(path: &str) -> Option<(&'static str, &'static str)> {
    let wanted = match path.strip_prefix('/')? {
        "" => "index.html",
        name => name,
    };
    FILES.iter().copied().find(|&(name, _)| name == wanted)
}

/// An error as HTTP. [`Error`] is public, so an impl on it would tie our version to axum's.
pub struct Refusal(Error);

impl From<Error> for Refusal {
    fn from(error: Error) -> Self {
        Self(error)
    }
}

impl IntoResponse for Refusal {
    fn into_response(self) -> Response {
        let status = match self.0.code {
            ErrorCode::Invalid => StatusCode::BAD_REQUEST,
            ErrorCode::Unauthorized => StatusCode::UNAUTHORIZED,
            ErrorCode::Forbidden => StatusCode::FORBIDDEN,
            ErrorCode::NotFound => StatusCode::NOT_FOUND,
            ErrorCode::Conflict => StatusCode::CONFLICT,
            ErrorCode::TooLarge => StatusCode::PAYLOAD_TOO_LARGE,
            ErrorCode::Unsupported => StatusCode::UNPROCESSABLE_ENTITY,
            ErrorCode::Busy | ErrorCode::Closed => StatusCode::SERVICE_UNAVAILABLE,
            ErrorCode::Timeout => StatusCode::GATEWAY_TIMEOUT,
        };
        (status, JSON, json!({ "error": self.0 }).to_string()).into_response()
    }
}
