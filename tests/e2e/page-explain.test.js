// What the page explains of a running game: `initial if`, embedded brains, signals and values.

import assert from "node:assert/strict";
import { test } from "node:test";

import { agents, button, GRUNT, open, openGrunt, shows } from "./page-rig.js";

test("it shows which `initial` line was taken, and an embedded brain's file", async (t) => {
  const { game, page } = await open(t, ["--paused", "--horde", "4"]);
  await game.ask("step", { frames: 10 });
  await agents(page).filter({ hasText: "hound" }).click();
  await shows(page, '[data-state="Guard/"] > header', "perception.rs");
  const lines = '[data-state="Guard/"] > .declarations .line';
  await shows(page, lines, /^initial Chase if c\.in_chase_zone\(\)taken$/);
  await shows(page, `${lines} [data-value="true"]`, "c.in_chase_zone()");
  await shows(page, lines, /^initial Rest$/);
  await shows(page, "#why", /initial Guard\/Chase if .*perception\.rs, line \d+\) was taken/);
  await page.locator('[data-state="Guard/"] .number[title*="perception.rs, line"]').first().waitFor();
});

test("it lists signals, commands and changes of values", async (t) => {
  const { game, page } = await openGrunt(t);
  await game.ask("send_signal", { agent: GRUNT, signal: { PlayerSpotted: { at: { x: 3, y: 0 } } } });
  await game.ask("send_signal", { agent: GRUNT, signal: "Staggered" });
  await game.ask("force_state", { agent: GRUNT, state: "Combat" });
  await game.ask("step", { frames: 2 });
  await button(page, "Events").click();
  await shows(page, "#activity", /started.*unhandledStaggered.*signalPlayerSpotted/);
  await button(page, "Values").click();
  await shows(page, "#changes", "last_seenVec2 { x: 3.0, y: 0.0 }");
  await button(page, "Transitions").click();
  await shows(page, "#transitions", "Patrol → Chase");
  assert.equal(await page.getByRole("slider").count(), 0);
});
