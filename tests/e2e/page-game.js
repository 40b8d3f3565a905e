// The real games, and the viewer of their recordings, each on a free port of loopback.

import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";

/** Set ENEMIES, WARDEN or BEVY to use a binary that is already built. */
const binary = process.env.ENEMIES ?? build("-p enemies");

/** @type {(target: string, features?: string) => string} */
function build(target, features = "devtools") {
  const command = `build --quiet ${target} --features ${features} --message-format json-render-diagnostics`;
  const messages = execFileSync("cargo", command.split(" "), {
    encoding: "utf8",
    maxBuffer: 1 << 26,
  });
  const artifacts = messages
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
  return artifacts.findLast((artifact) => artifact.executable).executable;
}

/** @typedef {Awaited<ReturnType<typeof start>>} Game */

/** @param {string[]} options */
export function startGame(options, port = "0") {
  return start(binary, ["debug", "--port", port, ...options]);
}

/** A paused game of one brain, which is in tests/devtools/warden.rs. */
export function startWarden() {
  return start(process.env.WARDEN ?? build("-p braingraph-tests --example debug-warden"), []);
}

/** The Bevy example, paused before the fight of the hero and a grunt. The boss comes next. */
export function startBevy() {
  const program = process.env.BEVY ?? build("-p enemies --example bevy", "bevy,devtools");
  return start(program, ["--debug", "0", "--paused"]);
}

/** @param {string} file Gets a recording of the whole encounter. */
export function recordEncounter(file) {
  execFileSync(binary, ["encounter", "--record", file], { stdio: ["ignore", "ignore", "inherit"] });
}

/**
 * @param {string} program
 * @param {string[]} command
 */
async function start(program, command) {
  const child = spawn(program, command, { stdio: ["ignore", "pipe", "inherit"] });
  const exited = once(child, "exit");
  const [line] = await Promise.race([once(createInterface(child.stdout), "line"), exited]);
  const address = /http:\S+/.exec(String(line));
  if (!address) throw new Error(`the game gave no address: ${line}`);
  const url = new URL(address[0]);

  return {
    url,
    /**
     * Asks the game itself, to check what the page claims.
     * @type {(operation: string, input?: object) => Promise<any>}
     */
    async ask(operation, input = {}) {
      const response = await fetch(new URL(`/api/${operation}`, url), {
        method: "POST",
        headers: { "Content-Type": "application/json" },
        body: JSON.stringify(input),
      });
      if (!response.ok) throw new Error(`${operation}: ${await response.text()}`);
      return response.json();
    },
    async stop() {
      child.kill();
      await exited;
    },
  };
}
