// The panels' sizes, and what fits in a small window.

import assert from "node:assert/strict";
import { test } from "node:test";

import { boxOf, drag, enter, field, GRUNT, inView, middleOf, open, openGrunt, shows } from "./page-rig.js";

/** Each panel, the side that is measured, the way that it grows, and the key that shrinks it. */
const PANELS = /** @type {const} */ ([
  ["crowd", "width", 1, 0, "ArrowLeft"],
  ["inspector", "width", -1, 0, "ArrowRight"],
  ["dock", "height", 0, -1, "ArrowDown"],
  ["counts", "height", 0, -1, "ArrowDown"],
  ["stage", "width", 1, 0, "ArrowLeft"],
  ["history", "width", -1, 0, "ArrowRight"],
]);

test("the pointer and the keys resize each panel, and the size is remembered", async (t) => {
  const { page } = await open(t);
  for (const [id, side, right, down, key] of PANELS) {
    await shows(page, "#name", "hero");
    const handle = page.locator(`[role="separator"][aria-controls="${id}"]`);
    const size = async () => Math.round((await boxOf(page.locator(`#${id}`)))[side]);
    const first = await size();
    await drag(page, await middleOf(handle), 50 * right, 50 * down);
    assert.equal(await size(), first + 50, id);
    await handle.press(key);
    await page.reload();
    assert.equal(await size(), first + 34, id);
    await handle.press("Enter");
    assert.equal(await size(), first, id);
  }
});

test("at 1280×720 five breakpoints, the state that was hit and a refusal are in view", async (t) => {
  const { game, page } = await openGrunt(t);
  await page.setViewportSize({ width: 1280, height: 720 });
  for (const state of ["Search", "GoHome", "Combat", "Dazed", "Dead"]) {
    await game.ask("set_breakpoint", { kind: "grunt", state });
  }
  await game.ask("force_state", { agent: GRUNT, state: "Dead" });
  await shows(page, "#status", "entered Dead");
  await enter(page.locator("#params textarea").last(), "{ not a value of any type }");
  await enter(field(page, "Signal"), "Paried");
  await shows(page, "#signal-error", "Refused");
  await inView(page.locator("#signal-error"));
  await page.locator("#params textarea").last().press("Enter");

  await inView(page.locator("#params .refusal", { hasText: "Refused" }));
  await inView(page.locator('.hit[data-state="Dead"]'));
  const chips = await page.locator("#breakpoints .chip").all();
  assert.equal(chips.length, 5);
  for (const chip of chips) await inView(chip);
  assert.ok(await page.locator("#status").evaluate((it) => it.scrollWidth <= it.clientWidth));
});
