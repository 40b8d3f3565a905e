// A kind's chart, params and breakpoints, with no agent selected.

import assert from "node:assert/strict";
import { test } from "node:test";

import { openRecording } from "./page-recorded.js";
import { active, agents, button, field, holds, open, openKind, polled, set, shows } from "./page-rig.js";

test("a kind is tuned and given a breakpoint before one has spawned", async (t) => {
  const { game, page } = await open(t);
  assert.equal((await game.ask("list_agents", { kind: "hound" })).matched, 0);
  await openKind(page, "hound");
  await page.waitForURL(/#kind=hound$/);
  await page.reload();
  await polled(page, "list_agents");
  await shows(page, "#name", /^hound$/);
  await shows(page, '[data-state="Bolt"]', "after p.fright");
  assert.equal(await page.locator("#chart [aria-current]").count(), 0);
  assert.equal(await page.getByRole("button", { name: /^Force|^Send$/ }).count(), 0);

  await set(page, "fright", "4s");
  await button(page, "Break on entering Guard").click();
  await page.locator('[data-state="Guard"] > header > [aria-pressed="true"]').waitFor();
  await button(page, "Resume").click();
  await shows(page, "#status", /hound \d+ entered Guard/);
  await active(page, "Guard").waitFor();
  await holds(page, "fright", "4s");
  await page.waitForURL(/#agent=/);
});

test("a link to a missing kind says so, and shows no other", async (t) => {
  const { game, page } = await open(t);
  await shows(page, "#name", "hero");
  await page.goto(`${game.url.origin}/#kind=bosss`);
  await shows(page, "#missing", /This kind cannot be shown.*did you mean `boss`/s);
  assert.equal(await page.locator("#chart .state, #readings textarea").count(), 0);
  await agents(page).filter({ hasText: "grunt" }).click();
  await holds(page, "melee", "1.5");
  assert.equal(await page.locator("#missing").isVisible(), false);
});

test("a recording shows a kind's chart and params, and offers no tuning", async (t) => {
  const { page } = await openRecording(t);
  await openKind(page, "boss");
  await page.locator('[data-state="Stalk"]').waitFor();
  await holds(page, "pause", "800ms");
  assert.equal(await field(page, "pause").isEditable(), false);
  assert.equal(await button(page, "Save").count(), 0);
  await agents(page).filter({ hasText: "grunt 1" }).click();
  await active(page, "Dead").waitFor();
});
