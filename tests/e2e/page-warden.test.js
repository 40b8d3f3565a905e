// The page, for a brain with branches, routines, arguments, cooldowns and a `best` rule.

import assert from "node:assert/strict";
import { test } from "node:test";

import { startWarden } from "./page-game.js";
import { active, button, enter, field, force, openOn, shows } from "./page-rig.js";

test("it shows scores, branches and cooldowns, edits a variable and forces with arguments", async (t) => {
  const { game, page } = await openOn(t, await startWarden());
  await game.ask("step", { frames: 2 });
  await shows(page, '[data-state="Calm"] .line:has-text("→ Work") .verdict', "0.75 ✓");
  await shows(page, '[data-state="Calm"] .target', "→ Combat(foe)");
  await shows(page, '[data-state="Combat"] > header', "(foe: u32, mut range: f32 = 1.5)");
  await shows(page, '[data-state="Combat"] .line', "let mut hits: u32 = 0");

  await force(page, "Search");
  await game.ask("step", { frames: 3 });
  await shows(page, "#branch-list", "Search › branch 1 of race › call Knock(2s) › timeout patience · 1.75s left");
  const marked = await page.locator('[data-tone="running"] .text').allTextContents();
  assert.deepEqual(marked, [
    "race",
    "call Knock(2s)",
    "call Listen(rooms)",
    "wait 1s",
    "wait until c.near",
    "timeout patience",
    "run Cmd::Knock",
  ]);
  assert.equal(await field(page, "rooms").isEditable(), false);
  await enter(field(page, "knocks#2"), "9");
  await shows(page, "#why", "knocks = 1, turns = 3, knocks = 9");

  await button(page, "Force Chase").click();
  await enter(field(page, "Combat.foe"), "<b>seven</b>");
  await shows(page, "#force-error", "<b>seven</b>");
  await enter(field(page, "Combat.foe"), "7");
  await active(page, "Chase").waitFor();
  assert.equal(await field(page, "foe").inputValue(), "7");

  await game.ask("step", { frames: 8 });
  await shows(page, "#why", /Lunge is cooling for 3\.\d\ds more/);
  await shows(page, '[data-state="Lunge"] .verdict', /^in 3\.\d\ds$/);
  await shows(page, '[data-state="Chase"] .verdict', "cooling");
});
