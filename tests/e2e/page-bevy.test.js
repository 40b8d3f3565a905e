// The page, against a Bevy game that despawns its dead.

import assert from "node:assert/strict";
import { test } from "node:test";

import { startBevy } from "./page-game.js";
import { active, agents, button, enter, field, holds, inView, openKind, openOn, polled, set, shows } from "./page-rig.js";

/** @import { TestContext } from "node:test" */
/** @import { Timeline } from "../../braingraph/src/devtools/page/protocol.js" */

/**
 * Kills the grunt, which ends its fight and begins the boss's.
 * @param {TestContext} t
 */
async function openAfterDeath(t) {
  const { game, page } = await openOn(t, await startBevy());
  await game.ask("step", { frames: 5 });
  await agents(page).filter({ hasText: "grunt" }).click();
  await active(page, "Patrol").waitFor();
  await enter(field(page, "Signal"), "Died");
  await active(page, "Dead").waitFor();
  await game.ask("step", { frames: 3 });
  await shows(page, "#flags", /^Despawned at .*last moment/);
  await page.locator("h1").hover();
  return { game, page };
}

test("an enemy that has despawned stays listed, with its last moment and its past", async (t) => {
  const { page } = await openAfterDeath(t);
  await agents(page).filter({ hasText: "boss" }).click();
  await active(page, "Stalk").waitFor();
  assert.equal(await page.locator(".count", { hasText: "Grunt" }).count(), 0);

  await page.locator(".agent[data-despawned]", { hasText: "grunt" }).click();
  await shows(page, "#why", "This is its last moment");
  await active(page, "Dead").waitFor();
  assert.equal(await button(page, "Force Chase").count(), 0);
  assert.equal(await button(page, "Send").isDisabled(), true);
  assert.equal(await field(page, "last_seen").isEditable(), false);
  await page.locator(".transition", { hasText: "Patrol → Dead" }).click();
  await shows(page, ".line.taken", "on Signal::Died");

  await page.reload();
  await shows(page, "#flags", "Despawned");
  await shows(page, '.agent[aria-selected="true"]', "grunt");
});

test("a despawned agent's param is set for its kind, and shows the new value", async (t) => {
  const { page } = await openAfterDeath(t);
  await enter(field(page, "melee"), "2.5");
  await shows(page, "#toast", "1.5 → 2.5");
  await field(page, "melee").blur();
  await polled(page, "get_agent");
  assert.equal(await field(page, "melee").inputValue(), "2.5");

  // Nor does the old value come back when the game has forgotten the agent altogether.
  const json = { error: { code: "not_found", message: "there is no such agent" } };
  await page.route("**/api/get_agent", (route) => route.fulfill({ status: 404, json }));
  await page.locator("body.forgotten").waitFor();
  await enter(field(page, "melee"), "3.5");
  await shows(page, "#toast", "→ 3.5");
  await field(page, "melee").blur();
  await polled(page, "status");
  assert.equal(await field(page, "melee").inputValue(), "3.5");
});

test("a kind is tuned before it spawns, and an agent's own params revert but are not saved", async (t) => {
  const { game, page } = await openOn(t, await startBevy());
  await game.ask("step", { frames: 5 });
  await agents(page).filter({ hasText: "hero" }).click();
  await shows(page, "#params-note", "of this agent alone");
  await set(page, "skill", ".125", "0.125");
  const revert = button(page, "Revert skill to its default");
  const initial = (await revert.innerText()).replace("default ", "");
  assert.equal(await button(page, "Save").count(), 0);
  await revert.click();
  await holds(page, "skill", initial);

  await openKind(page, "Boss");
  await set(page, "pause", "5s");
  await button(page, "Break on entering Stalk").click();
  await shows(page, "#breakpoints", "Boss enters Stalk");
  await game.ask("send_signal", { agent: "grunt", signal: "Died" });
  await button(page, "Resume").click();
  await shows(page, "#status", "boss entered Stalk");
  await active(page, "Stalk").waitFor();
  await holds(page, "pause", "5s");
});

test("a boss's Stalk → Attack shows the choice of that frame, as a list of commands", async (t) => {
  const { game, page } = await openAfterDeath(t);
  await agents(page).filter({ hasText: "boss" }).click();
  /** @type {Timeline["activity"]} */
  let commands = [];
  while (commands.length < 3) {
    await game.ask("step", { frames: 25 });
    /** @type {Timeline} */
    const { activity } = await game.ask("get_timeline", { agent: "boss" });
    commands = activity.filter(({ kind }) => kind === "started");
  }

  // By `no_repeat`, no attack is the same as the one before.
  for (const { time, value } of commands) {
    const at = `${time.toFixed(2)}s`;
    await page.locator(".transition", { hasText: `${at}Stalk → Attack` }).click();
    await shows(page, "#flags", `Stalk → Attack, at ${at}`);
    const choice = page.locator("#why > li:has(ul)");
    assert.match(await choice.innerText(), new RegExp(`^In choose no_repeat .* at ${at}:`));
    assert.equal(await choice.getByRole("listitem").count(), 6);
    const picked = choice.getByRole("listitem").filter({ hasText: "was picked" });
    assert.match(await picked.innerText(), new RegExp(`Ability::${value}`));
    await inView(picked);
    await shows(page, '[data-state="Attack"] .steps', new RegExp(`picked(\\d+repeat bb.phase)?\\d+run Ability::${value}`));
  }
});
