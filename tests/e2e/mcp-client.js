// The MCP endpoint, through the official npm client. `mcp` runs this, and sets ENEMIES.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";

import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StreamableHTTPClientTransport } from "@modelcontextprotocol/sdk/client/streamableHttp.js";

/** @typedef {import("node:test").TestContext} Test */

const GRUNT = { agent: "1v1" };
const READERS = ["list_agents", "get_agent", "explain", "get_timeline", "export_mermaid", "get_blackboard", "get_params", "list_signals", "status"];
const PACERS = ["set_paused", "step", "set_breakpoint"];
const WRITERS = ["force_state", "send_signal", "set_param", "revert_params", "save_params", "set_blackboard", "set_variable"];
const OPTIONS = { timeout: 120_000 };

/**
 * Starts a paused game or a recording's viewer, and gives the endpoint from the settings that it prints.
 * @param {Test} t
 * @param {string[]} flags
 * @returns {Promise<{url: string, headers?: Record<string, string>}>}
 */
async function start(t, ...flags) {
  assert.ok(process.env.ENEMIES, "ENEMIES names the game's binary");
  const paused = flags.includes("--open") ? [] : ["--paused"];
  const game = spawn(process.env.ENEMIES, ["debug", "--port", "0", ...paused, ...flags], {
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
  return { tools, call, client };
}

/** @param {Test} t */
function scratch(t) {
  const dir = mkdtempSync(join(tmpdir(), "braingraph-mcp-"));
  t.after(() => rmSync(dir, { recursive: true }));
  return dir;
}

/**
 * Waits until the game plays no more frames, and gives how many it has played.
 * @param {(name: string) => Promise<any>} call
 */
async function standstill(call) {
  // The game answers each call in a later round of its loop than the one before.
  for (let last = -1; ; ) {
    const { frame } = await call("status");
    if (frame === last) return frame;
    last = frame;
  }
}

test("every tool has a description, schemas with bounds, and hints", OPTIONS, async (t) => {
  const { tools } = await connect(t, await start(t));
  assert.deepEqual(tools.map((tool) => tool.name), [...READERS, ...PACERS, ...WRITERS]);
  const manual = readFileSync(new URL("../../docs/mcp.md", import.meta.url), "utf8");
  for (const { name, description, inputSchema, outputSchema, annotations } of tools) {
    assert.ok(description, name);
    assert.deepEqual([inputSchema.type, outputSchema?.type], ["object", "object"], name);
    assert.equal(annotations?.readOnlyHint, READERS.includes(name), name);
    assert.equal(annotations?.destructiveHint, WRITERS.includes(name), name);
    const row = manual.split("\n").find((line) => line.startsWith(`| \`${name}\``));
    for (const argument of ["", ...Object.keys(inputSchema.properties ?? {})]) {
      assert.ok(row?.includes(argument), `docs/mcp.md lacks ${name} ${argument}`);
    }
  }
  /** @type {(tool: string, name: string) => unknown[]} */
  const bounds = (tool, name) => {
    const schema = /** @type {any} */ (tools.find((it) => it.name === tool)?.inputSchema.properties?.[name]);
    return [schema.minimum, schema.maximum];
  };
  assert.deepEqual(
    [bounds("step", "frames"), bounds("list_agents", "limit"), bounds("explain", "time")],
    [[1, 3600], [0, 500], [0, undefined]],
  );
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

test("each signal that is listed can be sent as it is", OPTIONS, async (t) => {
  const { call } = await connect(t, await start(t));
  const { signals } = await call("list_signals", GRUNT);
  assert.equal(signals[5].text, "PlayerSpotted { at: Vec2 { x: 0.0, y: 0.0 } }");
  for (const { text } of signals) await call("send_signal", { ...GRUNT, signal: text });
});

test("a step reports its progress, and stops when it is cancelled", OPTIONS, async (t) => {
  const settings = await start(t);
  const [{ call, client }, other] = [await connect(t, settings), await connect(t, settings)];
  const cancel = new AbortController();
  /** @type {{progress: number, total?: number}[]} */
  const reports = [];
  const step = client.callTool({ name: "step", arguments: { frames: 3600 } }, undefined, {
    signal: cancel.signal,
    onprogress: (report) => reports.push(report) === 2 && cancel.abort(),
  });
  // This one has the same request id, and must not be cancelled with it.
  const others = other.call("step", { frames: 150 });
  await assert.rejects(step, /abort/i);
  assert.ok(reports[0].progress < reports[1].progress);
  assert.equal(reports[0].total, 3600);
  assert.equal((await others).played, 150);
  assert.ok((await standstill(call)) < 2000);
});

test("params are saved to their file, which is followed, and outlast the game", OPTIONS, async (t) => {
  const dir = scratch(t);
  cpSync(new URL("../../enemies/params", import.meta.url), dir, { recursive: true });
  const file = join(dir, "hound.toml");
  const before = readFileSync(file, "utf8");
  const hound = { kind: "hound" };
  const { call } = await connect(t, await start(t, "--params", dir));
  assert.equal((await call("list_agents", hound)).matched, 0);
  await call("set_param", { ...hound, name: "nerve", value: ".1" });
  await call("set_param", { ...hound, name: "perception.patrols", value: true });
  assert.deepEqual(await call("save_params", hound), { file, written: ["nerve", "perception.patrols"], toml: null });
  const after = before.replace("0.5", "0.1").replace("false", "true");
  assert.equal(readFileSync(file, "utf8"), after);

  /** @type {(ask: typeof call, name: string) => Promise<any>} */
  const param = async (ask, name) => (await ask("get_params", hound)).params.fields.find((/** @type {any} */ it) => it.name === name);
  await call("set_param", { ...hound, name: "nerve", value: 0.9 });
  writeFileSync(file, after.replace("1.5s", "7s"));
  while ((await param(call, "fright")).value !== "7s") await sleep(50, undefined, { signal: t.signal });
  const { value, saved } = await param(call, "nerve");
  assert.deepEqual([value, saved], ["0.9", "0.1"]);
  await call("revert_params", hound);
  assert.equal((await param(call, "nerve")).value, "0.1");

  // Every kind has a file under the name by which the next game loads it.
  const { kinds } = await call("status");
  for (const { kind } of kinds) assert.equal((await call("get_params", { kind })).file, join(dir, `${kind}.toml`));
  const next = await connect(t, await start(t, "--params", dir));
  const nerve = await param(next.call, "nerve");
  assert.deepEqual([nerve.value, nerve.default, nerve.changed, nerve.unsaved], ["0.1", "0.5", true, false]);
});

test("a recording has only the tools that read, and they take a time", OPTIONS, async (t) => {
  const dir = scratch(t);
  const file = join(dir, "fight.brainrec");
  writeFileSync(join(dir, "grunt.toml"), "melee = 1.75");
  execFileSync(process.env.ENEMIES ?? "", ["encounter", "--params", dir, "--record", file], { stdio: "ignore" });
  const { tools, call } = await connect(t, await start(t, "--open", file));
  assert.deepEqual(tools.map((tool) => tool.name), READERS.filter((name) => name !== "list_signals"));
  await assert.rejects(call("step"), /there is no tool `step`/);

  const [grunt] = (await call("list_agents", { kind: "grunt" })).agents;
  const { transitions } = await call("get_timeline", { agent: grunt.id });
  const { time } = transitions.find((/** @type {any} */ move) => move.to === "Combat");
  assert.ok((await call("get_agent", { agent: grunt.id, time })).agent.states.includes("Combat"));
  const { params } = await call("get_params", { kind: "grunt", time });
  assert.deepEqual([params.editable, params.fields[0].value, params.fields[0].default], [false, "1.75", "1.5"]);
  await assert.rejects(call("get_params", { kind: "grunt", time: 1e6 }), /has no time/);
});
