// What the page shows of a recording.

import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { test } from "node:test";

import { startGame } from "./page-game.js";
import { ENCOUNTER, FRAME, isAt, linkTo, openRecording, scrubTo } from "./page-recorded.js";
import { active, agents, boxOf, button, field, GRUNT, operandIs, shows } from "./page-rig.js";

/** @import { Timeline } from "../../braingraph/src/devtools/page/protocol.js" */

test("it tells why an enemy that has since despawned did not attack", async (t) => {
  const { game, page } = await openRecording(t);
  await page.locator(".agent[data-despawned]", { hasText: "grunt 1" }).click();
  await shows(page, "#flags", /^Despawned at .*last moment/);
  await active(page, "Dead").waitFor();

  // It gave up a chase, because it could not see the hero.
  await page.locator(".transition", { hasText: "Chase → Search" }).click();
  await shows(page, "#flags", "Chase → Search");
  await shows(page, '[data-state="Chase"] .line:has-text("→ Combat") .verdict', "false");
  await operandIs(page, false, "c.sees_target()");
  await shows(page, "#why", /=> Combat \(line \d+\) did not fire: c\.sees_target\(\) was false/);
  /** @type {Timeline} */
  const { transitions, suspensions } = await game.ask("get_timeline", { agent: GRUNT });
  await isAt(page, transitions.find(({ to }) => to === "Search")?.time ?? NaN);
  assert.equal(await page.locator(".agent[data-despawned]").count(), 0);

  // Later it stood beside the hero, stunned.
  await page.locator(`.suspension[title$="from ${suspensions[0].from.toFixed(2)}s"]`).click();
  await shows(page, "#flags", "Suspended by c.is_controllable()");
  await operandIs(page, false, "c.is_controllable()");
  await button(page, "Events").click();
  await shows(page, ".event:not([data-later])", /unhandled\s*KnockedUp/);
});

test("the slider moves the scene, the list, the counts and the agent", async (t) => {
  const { game, page } = await openRecording(t);
  await agents(page).filter({ hasText: "grunt 1" }).click();
  await shows(page, "#name", "grunt 1");
  // Under the pointer, a live list would stand still.
  const places = [];
  for (const [time, state] of /** @type {const} */ ([[7, "Chase"], [1, "Patrol"], [5, "Search"]])) {
    await scrubTo(page, time);
    const { agents: listed } = await game.ask("list_agents", { time });
    const { blackboard } = await game.ask("get_agent", { agent: GRUNT, time });
    assert.equal(await agents(page).count(), listed.length);
    assert.equal(await page.locator('.agent[aria-selected="true"] .pill').textContent(), state);
    assert.equal(await page.locator(`.count [title="${state}"]`).count(), 1);
    assert.equal(await active(page, state).count(), 1);
    assert.equal(await field(page, "last_seen").inputValue(), blackboard.fields[0].value);
    const { shapes } = await game.ask("get_scene", { time });
    const hero = shapes.find((/** @type {{ label: string }} */ shape) => shape.label === "hero");
    places.push([hero.x, (await boxOf(page.locator('#scene .body[data-agent="0v1"]'))).x]);
  }
  const [[x0, drawn0], [x1, drawn1], [x2, drawn2]] = places;
  assert.ok(Math.abs(drawn1 - drawn0) > 20);
  assert.ok(Math.abs((drawn2 - drawn0) / (drawn1 - drawn0) - (x2 - x0) / (x1 - x0)) < 0.01);
});

test("nothing that would change the game is offered", async (t) => {
  const { page } = await openRecording(t);
  for (const name of [/^Force/, /^Break on/, /^Send$/]) {
    assert.equal(await page.getByRole("button", { name }).count(), 0);
  }
  assert.equal(await page.locator("#inspector textarea:read-write").count(), 0);
  assert.doesNotMatch(await page.locator("#inspector").innerText(), /edit|Enter applies|Sending/);
  assert.equal(await page.locator("#cut-short").isVisible(), false);
  await page.keyboard.press("?");
  const help = await page.locator("#shortcuts").innerText();
  assert.match(help, /Step back/);
  assert.doesNotMatch(help, /Force|signal/);
});

test("an agent that has not appeared yet says when it does", async (t) => {
  const { game, page } = await openRecording(t);
  await agents(page).filter({ hasText: "boss" }).click();
  await shows(page, "#name", "boss");
  await scrubTo(page, 1);
  const { watched_since: appears } = await game.ask("get_timeline", { agent: "boss 6" });
  await shows(page, "#awaited", `boss 6 appears at ${appears.toFixed(2)}s`);
  assert.equal(await page.locator("#chart .state, .transition, #why li").count(), 0);
  await button(page, "Go there").click();
  await isAt(page, appears);
  await active(page, "Stalk").waitFor();
});

test("it says how old the game's details are, and lists the changes of values", async (t) => {
  const { game, page } = await openRecording(t);
  const { details_time: read } = await game.ask("get_agent", { agent: GRUNT, time: 7 });
  await linkTo(page, GRUNT, read + FRAME);
  await shows(page, "#facts-note", `as of ${read.toFixed(2)}s`);
  await scrubTo(page, read);
  assert.equal(await page.locator("#facts-note").textContent(), "");

  const [first] = (await game.ask("get_timeline", { agent: GRUNT })).changes;
  await button(page, "Values").click();
  await page.locator(".event", { hasText: first.value }).last().click();
  await isAt(page, first.time);
  assert.equal(await field(page, "last_seen").inputValue(), first.value);
});

test("it shows the `initial` lines that were passed over", async (t) => {
  const { page } = await openRecording(t);
  await linkTo(page, "hound 2", 1);
  const lines = page.locator('[data-state="Guard/"] > .declarations .verdict');
  assert.deepEqual(await lines.allTextContents(), ["false", "false", "taken"]);
});

test("a file that was cut short says so, and opens up to its last whole frame", async (t) => {
  const bytes = readFileSync(ENCOUNTER);
  const half = `${ENCOUNTER}.half`;
  writeFileSync(half, bytes.subarray(0, bytes.length >> 1));
  const { game, page } = await openRecording(t, half);
  await page.getByText("Cut short").waitFor();
  const { recording } = await game.ask("status");
  await isAt(page, recording.end);

  // The page finds the whole file when that takes the port.
  await game.stop();
  await page.keyboard.press(",");
  await shows(page, "#trouble", "does not answer");
  const whole = await startGame(["--open", ENCOUNTER], game.url.port);
  t.after(() => whole.stop());
  await page.getByText("Cut short").waitFor({ state: "hidden" });
  await isAt(page, recording.end - FRAME);
  assert.ok((await whole.ask("status")).recording.end > recording.end);
});
