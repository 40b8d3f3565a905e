//! The face for coding agents: the operations as MCP tools.

use alloc::sync::Arc;
use alloc::vec;

use rmcp::model::{
    CacheScope, CallToolRequestParams, CallToolResponse, CallToolResult, ContentBlock,
    Implementation, ListToolsResult, PaginatedRequestParams, ServerCapabilities, ServerConfig,
};
use rmcp::service::RequestContext;
use rmcp::transport::streamable_http_server::session::never::NeverSessionManager;
use rmcp::transport::{StreamableHttpServerConfig, StreamableHttpService};
use rmcp::{ErrorData, RoleServer, ServerHandler};

use super::catalog::{self, Entry};
use crate::devtools::client::Client;

const FOR_GAME: &str = "This is the live AI of a running game. Each agent runs a brain, which \
    is a statechart, and is of a kind, whose agents share their params. To learn why an agent does \
    or does not do something, find it with `list_agents`, and then call `explain`. The game runs \
    on between calls: use `set_paused`, `step` and `set_breakpoint` to hold it still, and resume \
    it when you have finished. Edits last until the game exits, and change no source file. Times \
    are in seconds of game time.";

const FOR_RECORDING: &str = "This is a recording of a game's AI, and cannot be changed. Each agent \
    ran a brain, which is a statechart. `status` gives the times that are covered, and the other tools \
    take a `time`, which is the end by default. To learn why an agent did or did not do something, \
    find it with `list_agents`, which also lists those that despawned. Then find the moment with \
    `get_timeline`, and call `explain` with that `time`. Times are in seconds of game time.";

pub struct Tools(Client);

/// There are no sessions, so a client that vanishes leaves nothing behind.
pub fn service(client: Client) -> StreamableHttpService<Tools, NeverSessionManager> {
    let config = StreamableHttpServerConfig::default()
        .with_legacy_session_mode(false)
        .with_json_response(true)
        // The guard has checked it, as on every route.
        .disable_allowed_hosts();
    StreamableHttpService::new(move || Ok(Tools(client.clone())), Arc::default(), config)
}

impl ServerHandler for Tools {
    fn get_info(&self) -> ServerConfig {
        ServerConfig::new(ServerCapabilities::builder().enable_tools().build())
            .with_server_info(Implementation::new("braingraph", env!("CARGO_PKG_VERSION")))
            .with_instructions(if self.0.is_for_recording() {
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
            .filter(|it| it.is_tool_of(&self.0))
            .filter_map(Entry::to_tool);
        let mut list = ListToolsResult::with_all_items(tools.collect());
        // The next game on this port may have been built with another release.
        (list.ttl_ms, list.cache_scope) = (Some(0), Some(CacheScope::Private));
        Ok(list)
    }

    async fn call_tool(
        &self,
        request: CallToolRequestParams,
        _: RequestContext<RoleServer>,
    ) -> Result<CallToolResponse, ErrorData> {
        let tools = catalog::ALL
            .iter()
            .filter(|entry| entry.is_tool_of(&self.0));
        let tool = catalog::find("tool", &request.name, tools)
            .map_err(|error| ErrorData::invalid_params(error.message, None))?;
        let arguments = request.arguments.unwrap_or_default().into();
        // A refusal is a result and not a protocol error, so that the model gets to read it.
        let result = match tool.call(self.0.clone(), arguments).await {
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
