//! Every operation by its name, from JSON to JSON. Both faces go through this one table.

use alloc::sync::Arc;

use rmcp::model::{JsonObject, Tool, ToolAnnotations};
use schemars::generate::SchemaSettings;
use schemars::transform::RecursiveTransform;
use schemars::{JsonSchema, Schema};
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

use crate::devtools::client::Client;
use crate::devtools::error::{Error, ErrorCode, Result};
use crate::devtools::ops::{self, Operation};
use crate::devtools::ticket::Ticket;
use crate::std_prelude::*;

pub static ALL: &[Entry] = &[
    Entry::tool::<ops::ListAgents>("list_agents", Effect::Reads),
    Entry::tool::<ops::GetAgent>("get_agent", Effect::Reads),
    Entry::tool::<ops::Explain>("explain", Effect::Reads),
    Entry::tool::<ops::GetTimeline>("get_timeline", Effect::Reads),
    Entry::tool::<ops::ExportMermaid>("export_mermaid", Effect::Reads),
    Entry::tool::<ops::GetBlackboard>("get_blackboard", Effect::Reads),
    Entry::tool::<ops::GetParams>("get_params", Effect::Reads),
    Entry::tool::<ops::ListSignals>("list_signals", Effect::ReadsGame),
    Entry::tool::<ops::GetStatus>("status", Effect::Reads),
    Entry::tool::<ops::SetPaused>("set_paused", Effect::Holds),
    Entry::tool::<ops::Step>("step", Effect::Plays),
    Entry::tool::<ops::SetBreakpoint>("set_breakpoint", Effect::Holds),
    Entry::tool::<ops::ForceState>("force_state", Effect::Acts),
    Entry::tool::<ops::SendSignal>("send_signal", Effect::Acts),
    Entry::tool::<ops::SetParam>("set_param", Effect::Sets),
    Entry::tool::<ops::RevertParams>("revert_params", Effect::Sets),
    Entry::tool::<ops::SaveParams>("save_params", Effect::Sets),
    Entry::tool::<ops::SetBlackboard>("set_blackboard", Effect::Sets),
    Entry::tool::<ops::SetVariable>("set_variable", Effect::Sets),
    Entry::for_page::<ops::GetChart>("get_chart"),
    Entry::for_page::<ops::GetScene>("get_scene"),
];

type Describe = fn(&'static str) -> Tool;

pub struct Entry {
    name: &'static str,
    run: fn(&Client, Value, Arc<Ticket>) -> Result<String>,
    tool: Option<(Describe, Effect)>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Effect {
    Reads,
    /// Reads what a recording does not have.
    ReadsGame,
    /// Says when the game is to stand still.
    Holds,
    /// Lets the game do what it would have done.
    Plays,
    /// Overwrites something. A second call changes nothing more.
    Sets,
    /// Overwrites something, at each call.
    Acts,
}

impl Entry {
    const fn for_page<O>(name: &'static str) -> Self
    where
        O: Operation<Answer: Serialize> + DeserializeOwned,
    {
        Self {
            name,
            run: run::<O>,
            tool: None,
        }
    }

    const fn tool<O>(name: &'static str, effect: Effect) -> Self
    where
        O: Operation<Answer: Serialize + JsonSchema> + DeserializeOwned + JsonSchema,
    {
        Self {
            tool: Some((describe::<O>, effect)),
            ..Self::for_page::<O>(name)
        }
    }

    /// A recording has only the tools that read.
    pub fn is_tool_of(&self, client: &Client) -> bool {
        (self.tool).is_some_and(|(_, effect)| effect == Effect::Reads || !client.is_for_recording())
    }

    pub fn to_tool(&self) -> Option<Tool> {
        let (describe, effect) = self.tool?;
        let hints = ToolAnnotations::new()
            .read_only(matches!(effect, Effect::Reads | Effect::ReadsGame))
            .destructive(matches!(effect, Effect::Sets | Effect::Acts))
            .idempotent(!matches!(effect, Effect::Plays | Effect::Acts))
            .open_world(false);
        Some(describe(self.name).with_annotations(hints))
    }

    /// Gives the answer as JSON text, which is written here and not on the game's thread.
    /// Dropping the future, as when a client disconnects, cancels the request.
    pub async fn call(
        &self,
        client: Client,
        arguments: Value,
        ticket: Arc<Ticket>,
    ) -> Result<String> {
        let (run, _cancel) = (self.run, CancelOnDrop(ticket.clone()));
        let answer = tokio::task::spawn_blocking(move || run(&client, arguments, ticket)).await;
        answer.map_err(|error| Error::new(ErrorCode::Closed, error))?
    }
}

struct CancelOnDrop(Arc<Ticket>);

impl Drop for CancelOnDrop {
    fn drop(&mut self) {
        self.0.cancel();
    }
}

pub fn find(
    what: &str,
    name: &str,
    among: impl Iterator<Item = &'static Entry> + Clone,
) -> Result<&'static Entry> {
    among
        .clone()
        .find(|entry| entry.name == name)
        .ok_or_else(|| {
            let names: Vec<_> = among.map(|entry| entry.name).collect();
            Error::unknown(what, name, &names)
        })
}

fn run<O>(client: &Client, arguments: Value, ticket: Arc<Ticket>) -> Result<String>
where
    O: Operation<Answer: Serialize> + DeserializeOwned,
{
    let operation = O::deserialize(arguments).map_err(|it| Error::misfit("bad arguments", it))?;
    serde_json::to_string(&client.send_with(operation, ticket)?.wait()?).map_err(Error::invalid)
}

/// A tool's description is its operation's doc comment.
fn describe<O: Operation<Answer: JsonSchema> + JsonSchema>(name: &'static str) -> Tool {
    let settings = SchemaSettings::draft2020_12().with_transform(RecursiveTransform(tidy));
    let schema = |schema: Schema| schema.as_object().cloned().unwrap_or_default();
    let mut input = schema(settings.clone().into_generator().root_schema_for::<O>());
    let mut output = settings.for_serialize().into_generator();
    let output = schema(output.root_schema_for::<O::Answer>());

    // Some clients insist on this key, even for a tool without arguments.
    input
        .entry("properties")
        .or_insert(JsonObject::new().into());
    // Several operations have a `time`, and it has the same bound in all.
    if let Some(Value::Object(time)) = input["properties"].get_mut("time") {
        time.insert("minimum".into(), 0.into());
    }
    let description = input.remove("description").unwrap_or_default();
    let description = description.as_str().unwrap_or_default().to_owned();
    Tool::new(name, description, input).with_raw_output_schema(output.into())
}

fn tidy(schema: &mut Schema) {
    // Formats such as `uint32` are not JSON Schema's own, and clients warn of each one.
    schema.remove("format");
    schema.remove("title");
    if let Some(Value::String(description)) = schema.get_mut("description") {
        *description = description.replace('\n', " ");
    }
}
