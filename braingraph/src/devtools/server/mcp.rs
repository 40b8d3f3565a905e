//! The face for coding agents: the operations as MCP tools.

use alloc::sync::Arc;
use alloc::vec;
use core::pin::pin;
use core::time::Duration;
use std::time::Instant;

use axum::http::request::Parts;
use rmcp::model::{
    CacheScope, CallToolRequestParams, CallToolResponse, CallToolResult, ContentBlock,
    Implementation, ListToolsResult, PaginatedRequestParams, ProgressNotificationParam,
    ServerCapabilities, ServerConfig,
};
use rmcp::service::RequestContext;
use rmcp::transport::streamable_http_server::session::never::NeverSessionManager;
use rmcp::transport::{StreamableHttpServerConfig, StreamableHttpService};
use rmcp::{ErrorData, RoleServer, ServerHandler};
use serde_json::Value;

use super::cancel::Calls;
use super::catalog::{self, Entry};
use crate::devtools::client::Client;
use crate::devtools::error::{Error, ErrorCode};
use crate::std_prelude::*;

/// How often a call that waits for the game looks whether it has been cancelled.
const CHECK: Duration = Duration::from_millis(20);
/// How often a step reports its progress.
const REPORT: Duration = Duration::from_millis(500);

const FOR_GAME: &str = "This is the live AI of a running game. Each agent runs a brain, which \
    is a statechart, and is of a kind, whose agents share their params. To learn why an agent does \
    or does not do something, find it with `list_agents`, and then call `explain`. The game runs \
    on between calls: use `set_paused`, `step` and `set_breakpoint` to hold it still, and resume \
    it when you have finished. Edits last until the game exits, and only `save_params` changes a \
    file. Times are in seconds of game time.";

const FOR_RECORDING: &str = "This is a recording of a game's AI, and cannot be changed. Each agent \
    ran a brain, which is a statechart. `status` gives the times that are covered, and the other tools \
    take a `time`, which is the end by default. To learn why an agent did or did not do something, \
    find it with `list_agents`, which also lists those that despawned. Then find the moment with \
    `get_timeline`, and call `explain` with that `time`. Times are in seconds of game time.";

#[derive(Clone)]
pub struct Tools {
    client: Client,
    calls: Calls,
    step_limit: Duration,
}

/// There are no sessions, so a client that vanishes leaves nothing behind.
pub fn service(
    client: Client,
    calls: Calls,
    step_limit: Duration,
) -> StreamableHttpService<Tools, NeverSessionManager> {
    let config = StreamableHttpServerConfig::default()
        .with_legacy_session_mode(false)
        .with_json_response(true)
        // The guard has checked it, as on every route.
        .disable_allowed_hosts();
    let tools = Tools {
        client,
        calls,
        step_limit,
    };
    StreamableHttpService::new(move || Ok(tools.clone()), Arc::default(), config)
}

impl Tools {
    /// Calls a tool, and keeps in touch with the client while the game plays frames for it.
    async fn follow(
        &self,
        tool: &Entry,
        arguments: Value,
        context: &RequestContext<RoleServer>,
    ) -> Result<String, Error> {
        let headers = context.extensions.get::<Parts>().map(|it| &it.headers);
        let ticket = self
            .calls
            .add(headers, context.id.clone().into_json_value());
        let total = arguments["frames"].as_f64().unwrap_or(1.0);
        let mut call = pin!(tool.call(self.client.clone(), arguments, ticket.clone()));
        let (start, mut reported, mut report_at) = (Instant::now(), 0, REPORT);
        loop {
            if let Ok(answer) = tokio::time::timeout(CHECK, &mut call).await {
                return answer;
            }
            if context.ct.is_cancelled() {
                return Err(Error::new(ErrorCode::Closed, "the client has gone"));
            }
            let (elapsed, played) = (start.elapsed(), ticket.played());
            if elapsed >= self.step_limit {
                ticket.stop();
            }
            if elapsed >= report_at
                && played > reported
                && let Some(token) = context.meta.get_progress_token()
            {
                (reported, report_at) = (played, elapsed + REPORT);
                let progress = ProgressNotificationParam::new(token, played.into());
                let report = context.peer.notify_progress(progress.with_total(total));
                // A client that does not read must not keep the step from being stopped.
                let _ = tokio::time::timeout(REPORT, report).await;
            }
        }
    }
}

impl ServerHandler for Tools {
    fn get_info(&self) -> ServerConfig {
        ServerConfig::new(ServerCapabilities::builder().enable_tools().build())
            .with_server_info(Implementation::new("braingraph", env!("CARGO_PKG_VERSION")))
            .with_instructions(if self.client.is_for_recording() {
                FOR_RECORDING
            } else {
                FOR_GAME
            })
    }

    async fn list_tools(
        &self,
        _: Option<PaginatedRequestParams>,
        _: RequestContext<RoleServer>,
    ) -> Result<ListToolsResult, ErrorData> {
        let tools = catalog::ALL
            .iter()
            .filter(|it| it.is_tool_of(&self.client))
            .filter_map(Entry::to_tool);
        let mut list = ListToolsResult::with_all_items(tools.collect());
        // The next game on this port may have been built with another release.
        (list.ttl_ms, list.cache_scope) = (Some(0), Some(CacheScope::Private));
        Ok(list)
    }

    async fn call_tool(
        &self,
        request: CallToolRequestParams,
        context: RequestContext<RoleServer>,
    ) -> Result<CallToolResponse, ErrorData> {
        let tools = catalog::ALL
            .iter()
            .filter(|entry| entry.is_tool_of(&self.client));
        let tool = catalog::find("tool", &request.name, tools)
            .map_err(|error| ErrorData::invalid_params(error.message, None))?;
        let arguments = request.arguments.unwrap_or_default().into();
        // A refusal is a result and not a protocol error, so that the model gets to read it.
        let result = match self.follow(tool, arguments, &context).await {
            Ok(json) => {
                let structured = serde_json::from_str(&json).ok();
                let mut result = CallToolResult::success(vec![ContentBlock::text(json)]);
                result.structured_content = structured;
                result
            }
            Err(error) => CallToolResult::error(vec![ContentBlock::text(error.message)]),
        };
        Ok(result.into())
    }
}
