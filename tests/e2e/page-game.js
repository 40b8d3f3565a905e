// The real `enemies debug`, on a free port of loopback.

import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";

/** Set ENEMIES to use a binary that is already built. */
const binary = process.env.ENEMIES ?? build();

/** @returns {string} */
function build() {
  const command =
    "build --quiet -p enemies --features devtools --message-format json-render-diagnostics";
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

/** @typedef {Awaited<ReturnType<typeof startGame>>} Game */

/** @param {string[]} options */
export async function startGame(options, port = "0") {
  const command = ["debug", "--port", port, ...options];
  const child = spawn(binary, command, { stdio: ["ignore", "pipe", "inherit"] });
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
