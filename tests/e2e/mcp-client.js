// The MCP endpoint, through the official npm client. `mcp` runs this, and sets ENEMIES.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { readFileSync } from "node:fs";
import { createInterface } from "node:readline";
import { test } from "node:test";

import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StreamableHTTPClientTransport } from "@modelcontextprotocol/sdk/client/streamableHttp.js";

/** @typedef {import("node:test").TestContext} Test */

const GRUNT = { agent: "1v1" };
const READERS = ["list_agents", "get_agent", "explain", "get_timeline", "export_mermaid", "get_blackboard", "status"];
const WRITERS = ["set_paused", "step", "set_breakpoint", "force_state", "send_signal", "set_param", "set_blackboard", "set_variable"];
const OPTIONS = { timeout: 120_000 };

/**
 * Starts a paused game, and gives the endpoint from the settings that it prints.
 * @param {Test} t
 * @param {string[]} flags
 * @returns {Promise<{url: string, headers?: Record<string, string>}>}
 */
async function start(t, ...flags) {
  assert.ok(process.env.ENEMIES, "ENEMIES names the game's binary");
  const game = spawn(process.env.ENEMIES, ["debug", "--port", "0", "--paused", ...flags], {
    stdio: ["ignore", "pipe", "inherit"],
  });
  t.after(() => game.kill());
  for await (const line of createInterface({ input: game.stdout })) {
    if (line.includes("mcpServers")) return JSON.parse(line).mcpServers.braingraph;
  }
  throw new Error("the game printed no settings");
}

/**
 * @param {Test} t
 * @param {{url: string, headers?: Record<string, string>}} settings
 */
async function connect(t, { url, headers }) {
  const client = new Client({ name: "braingraph-e2e", version: "0" });
  await client.connect(new StreamableHTTPClientTransport(new URL(url), { requestInit: { headers } }));
  t.after(() => client.close());
  // From here on, the client checks each result against its tool's output schema.
  const { tools } = await client.listTools();
  /** @type {(name: string, args?: Record<string, unknown>) => Promise<any>} */
  const call = async (name, args = {}) => {
    const result = await client.callTool({ name, arguments: args });
    const [{ text }] = /** @type {{text: string}[]} */ (result.content);
    if (result.isError) throw new Error(text);
    assert.deepEqual(JSON.parse(text), result.structuredContent);
    return result.structuredContent;
  };
  return { tools, call };
}

test("every tool has a description, schemas and a read-only hint", OPTIONS, async (t) => {
  const { tools } = await connect(t, await start(t));
  assert.deepEqual(tools.map((tool) => tool.name), [...READERS, ...WRITERS]);
  const manual = readFileSync(new URL("../../docs/mcp.md", import.meta.url), "utf8");
  for (const { name, description, inputSchema, outputSchema, annotations } of tools) {
    assert.ok(description, name);
    assert.deepEqual([inputSchema.type, outputSchema?.type], ["object", "object"], name);
    assert.equal(annotations?.readOnlyHint, READERS.includes(name), name);
    const row = manual.split("\n").find((line) => line.startsWith(`| \`${name}\``));
    for (const argument of ["", ...Object.keys(inputSchema.properties ?? {})]) {
      assert.ok(row?.includes(argument), `docs/mcp.md lacks ${name} ${argument}`);
    }
  }
});

test("a grunt with no melee range never attacks, until it is mended", OPTIONS, async (t) => {
  const { call } = await connect(t, await start(t));
  await call("set_param", { kind: "grunt", name: "melee", value: 0 });
  await call("set_breakpoint", { kind: "grunt", state: "Combat", ...GRUNT });
  assert.equal((await call("step", { frames: 320 })).hit, null);
  const { details } = await call("get_agent", GRUNT);
  const target = details.find((/** @type {any} */ detail) => detail.name === "target");
  assert.ok(parseFloat(target.value) < 1.5, `its usual range reaches ${target.value}`);

  const why = await call("explain", GRUNT);
  const rule = why.states.at(-1).rules.find((/** @type {any} */ rule) => rule.target === "Combat");
  assert.deepEqual(rule.condition.operands, [
    { text: "c.sees_target()", value: true },
    { text: "c.in_range(p.melee)", value: false },
  ]);
  const source = readFileSync(new URL(`../../${why.file}`, import.meta.url), "utf8");
  assert.ok(source.split("\n")[rule.line - 1].includes(rule.label));

  await call("set_param", { kind: "grunt", name: "melee", value: 1.5 });
  assert.equal((await call("step", { frames: 5 })).hit.state, "Combat");
  assert.equal((await call("get_agent", GRUNT)).running[0].command, "Cleave");
});

test("the other tools read and change the game", OPTIONS, async (t) => {
  const { call } = await connect(t, await start(t));
  await call("step");
  assert.deepEqual((await call("force_state", { ...GRUNT, state: "Search" })).states, ["Unaware", "Search"]);
  await call("send_signal", { ...GRUNT, signal: { PlayerSpotted: { at: { x: 3, y: 0 } } } });
  assert.equal((await call("get_blackboard", GRUNT)).blackboard.fields[0].value, "Vec2 { x: 3.0, y: 0.0 }");
  const { transitions } = await call("get_timeline", GRUNT);
  const past = await call("explain", { ...GRUNT, transition: transitions.at(-1).number });
  assert.match(past.summary[0], /from Search to Chase/);
  assert.equal((await call("set_blackboard", { agent: "director", name: "wave", value: "Boss" })).after, "Boss");
  assert.match((await call("export_mermaid", { brain: "Grunt" })).mermaid, /Chase --> Combat/);
  assert.equal((await call("set_paused", { paused: false })).paused, false);
  assert.equal((await call("status")).paused, false);
});

test("a wrong name gets the nearest right one", OPTIONS, async (t) => {
  const { call } = await connect(t, await start(t));
  await assert.rejects(call("explian", GRUNT), /did you mean `explain`/);
  await assert.rejects(call("explain", { agnet: "1v1" }), /did you mean `agent`/);
  await assert.rejects(call("force_state", { ...GRUNT, state: "Chse" }), /did you mean `Chase`/);
  await assert.rejects(call("send_signal", { ...GRUNT, signal: "Paried" }), /did you mean `Parried`/);
  await assert.rejects(call("export_mermaid", { brain: "Hund" }), /did you mean `hound`/);
});

test("a horde is listed a page at a time, to those with the token", OPTIONS, async (t) => {
  const settings = await start(t, "--horde", "10000", "--token", "sesame");
  await assert.rejects(connect(t, { url: settings.url }), /unauthorized/);
  const { call } = await connect(t, settings);
  const page = await call("list_agents", { kind: "hound", offset: 100, limit: 10 });
  assert.deepEqual([page.total, page.matched, page.agents.length, page.next_offset], [10_001, 2500, 10, 110]);
});

test("the next round has a fresh grunt, and keeps what was tuned", OPTIONS, async (t) => {
  const { call } = await connect(t, await start(t));
  await call("set_param", { kind: "grunt", name: "melee", value: 4 });
  await call("force_state", { ...GRUNT, state: "Dead" });
  await call("force_state", { agent: "director", state: "Victory" });
  await call("step", { frames: 2 });
  const { agent, params, transitions } = await call("get_agent", GRUNT);
  assert.deepEqual([agent.leaves, params.fields[0].value, transitions], [["Patrol"], "4.0", []]);
});
