// The past, when the game restarts, begins a new round or stops recording an agent.

import assert from "node:assert/strict";
import { test } from "node:test";

import { startGame } from "./page-game.js";
import { active, force, GRUNT, open, openGrunt, pasteLink, polled, rewrite, shows } from "./page-rig.js";

/** @import { TestContext } from "node:test" */

/** @param {TestContext} t */
async function openMoment(t) {
  const { game, page } = await openGrunt(t);
  await force(page, "Chase");
  await page.locator(".transition", { hasText: "→ Chase" }).click();
  await shows(page, "#flags", "→ Chase");
  return { game, page };
}

test("a restart of the game ends a past moment, and takes its rows away", async (t) => {
  const { game, page } = await openMoment(t);
  await game.stop();
  const again = await startGame(["--paused"], game.url.port);
  t.after(() => again.stop());
  await shows(page, "#toast", "live again");
  await again.ask("step", { frames: 10 });
  await again.ask("force_state", { agent: GRUNT, state: "Dazed" });
  await active(page, "Dazed").waitFor();
  await page.locator("h1").hover();
  await shows(page, "#transitions", "→ Dazed");
  assert.equal(await page.locator(".transition", { hasText: "→ Chase" }).count(), 0);
});

test("it says when a restart has given the selected id to another agent", async (t) => {
  const { game, page } = await openGrunt(t);
  await game.stop();
  await shows(page, "#trouble", "The game is gone");
  await rewrite(page, "get_agent", ({ agent }) => (agent.name = "newcomer"));
  const again = await startGame(["--paused"], game.url.port);
  t.after(() => again.stop());
  await shows(page, "#toast", "grunt 1 is gone. Its id now belongs to newcomer.");
});

test("a new round ends a past moment", async (t) => {
  const { game, page } = await openMoment(t);
  // The page is to give the right reason even if it hears of the agent's new history first.
  await rewrite(page, "status", () => new Promise((resolve) => setTimeout(resolve, 500)));
  await polled(page, "status");
  await game.ask("force_state", { agent: "director", state: "Victory" });
  await shows(page, "#toast", "new round");
  await page.locator("#live").waitFor({ state: "hidden" });
});

test("a history that begins anew ends a past moment", async (t) => {
  const { page } = await openMoment(t);
  await rewrite(page, "get_timeline", (timeline) => {
    Object.assign(timeline, { watched_since: 0.1, transitions: [] });
  });
  await shows(page, "#toast", "dropped the history");
  await page.locator(".transition").first().waitFor({ state: "detached" });
  assert.equal(await page.locator("#live").isVisible(), false);
});

test("a row does not open another transition that has its number", async (t) => {
  const { page } = await openGrunt(t);
  await force(page, "Chase");
  await rewrite(page, "explain", ({ transition }) => transition && (transition.time += 60));
  await page.locator(".transition").first().click();
  await shows(page, "#toast", "dropped the history");
  assert.equal(await page.locator("#live").isVisible(), false);
});

test("in a horde it says since when a history is known, and why", async (t) => {
  const { game, page } = await open(t, ["--paused", "--horde", "200"]);
  await game.ask("step", { frames: 10 });
  await pasteLink(page, game, GRUNT);
  await shows(page, "#name", "grunt 1");
  await shows(page, "#known-since", /^Known since 0\.20s.*selected/);
  await force(page, "Chase");

  await pasteLink(page, game, "2v1");
  await shows(page, "#name", "grunt 2");
  const { agents } = await game.ask("list_agents", { offset: 3, limit: 100 });
  for (const { id } of agents) await game.ask("get_agent", { agent: id });
  await game.ask("step", { frames: 5 });
  await pasteLink(page, game, GRUNT);
  await shows(page, "#known-since", /^Known since 0\.30s.*dropped/);
  await shows(page, "#timeline-note", "known since 0.30s");
});
