// Where keys go: Space after a click, and typing while the game changes.

import assert from "node:assert/strict";
import { test } from "node:test";

import { startWarden } from "./page-game.js";
import {
  active,
  agents,
  button,
  enter,
  field,
  force,
  GRUNT,
  open,
  openGrunt,
  openOn,
  polled,
  shows,
} from "./page-rig.js";

test("Space pauses or resumes after a click on any control, and Enter presses a button", async (t) => {
  const { game, page } = await openGrunt(t);
  /** @type {string[]} */
  const sent = [];
  page.on("request", (request) => {
    sent.push(...(/(?<=api\/)(set_\w+|step|force_state)$/.exec(request.url())?.slice(1) ?? []));
  });
  const checkbox = page.getByRole("checkbox");
  const controls = ["Force Search", "Step", "Break on entering Dead"].map((it) => button(page, it));
  for (const control of [...controls, checkbox]) {
    await control.click();
    await polled(page, "status");
    // On a slow machine the game would run on until it hit one.
    for (const point of (await game.ask("status")).breakpoints) {
      await game.ask("set_breakpoint", { ...point, enabled: false });
    }
    sent.length = 0;
    await page.keyboard.press("Space");
    await shows(page, "#status", "Running");
    await page.keyboard.press("Space");
    await shows(page, "#status", "Paused");
    assert.deepEqual(sent, ["set_paused", "set_paused"]);
  }
  assert.equal(await checkbox.isChecked(), true);

  await button(page, "Break on entering Dazed").press("Enter");
  await shows(page, "#breakpoints", "grunt enters Dazed");
  await page.getByRole("searchbox").press("Tab");
  await page.keyboard.press("Space");
  assert.equal(await checkbox.isChecked(), false);
});

test("a breakpoint's hit leaves the field that is being typed in alone", async (t) => {
  const { game, page } = await open(t);
  await game.ask("set_breakpoint", { kind: "grunt", state: "Patrol" });
  const skill = field(page, "skill");
  await skill.fill("0");
  await game.ask("step", { frames: 10 });
  await shows(page, "#status", "grunt 1 entered Patrol");
  await polled(page, "get_agent");
  const { frame } = await game.ask("status");

  // Outside a field, the dot plays a frame.
  await page.keyboard.type(".25");
  assert.equal(await skill.inputValue(), "0.25");
  assert.equal((await game.ask("status")).frame, frame);

  await button(page, "Show it").click();
  await active(page, "Patrol").waitFor();
  await agents(page).filter({ hasText: "hero" }).click();
  assert.equal(await skill.inputValue(), "0.25");
  await skill.press("Enter");
  await shows(page, "#toast", "→ 0.25");

  // A signal that is being typed must not go to the agent that hit.
  await field(page, "Signal").fill("Par");
  await game.ask("set_breakpoint", { kind: "grunt", state: "Dazed" });
  await game.ask("force_state", { agent: GRUNT, state: "Dazed" });
  await shows(page, "#status", "entered Dazed");
  await polled(page, "get_agent");
  await shows(page, "#name", "hero");
});

test("a variable keeps its draft and the keys when its state is left", async (t) => {
  const { game, page } = await openOn(t, await startWarden());
  await game.ask("step", { frames: 2 });
  await force(page, "Search");
  await game.ask("step", { frames: 3 });
  const knocks = field(page, "knocks#2");
  await knocks.fill("1");
  const [{ id }] = (await game.ask("list_agents")).agents;
  await game.ask("force_state", { agent: id, state: "Calm" });
  await shows(page, "#variables", "no longer shows");
  await page.keyboard.type("2p");
  assert.equal(await knocks.inputValue(), "12p");
  await page.keyboard.press("Escape");
  await knocks.waitFor({ state: "detached" });
});

test("after Enter a field follows the game", async (t) => {
  const { game, page } = await openGrunt(t);
  const lastSeen = field(page, "last_seen");
  /** @param {number} x */
  async function follows(x) {
    await game.ask("set_blackboard", { agent: GRUNT, name: "last_seen", value: { x, y: 0 } });
    await polled(page, "get_agent");
    assert.equal(await lastSeen.inputValue(), `Vec2 { x: ${x}.0, y: 0.0 }`);
  }
  await lastSeen.click();
  await lastSeen.press("Enter");
  await follows(3);
  assert.equal(await page.locator("#toast").textContent(), "");

  await enter(lastSeen, '{ "x": 7, "y": 1 }');
  await shows(page, "#toast", "last_seen");
  await follows(4);
});
