// The scene: panning, following and picking.

import assert from "node:assert/strict";
import { test } from "node:test";

import { button, drag, GRUNT, inView, middleOf, open, polled, rewrite, shows } from "./page-rig.js";

/** @import { TestContext } from "node:test" */

/** @type {(t: TestContext, shapes: object[]) => Promise<import("playwright-core").Page>} */
async function openScene(t, shapes) {
  const { page } = await open(t);
  await shows(page, "#name", "hero");
  await rewrite(page, "get_scene", (scene) => {
    scene.bounds = { x: 0, y: 0, width: 40, height: 8 };
    scene.shapes = shapes.map((shape) => ({ label: null, ...shape }));
  });
  await polled(page, "get_scene");
  return page;
}

test("a drag pans the scene and selects nothing", async (t) => {
  const { page } = await open(t);
  await shows(page, "#name", "hero");
  await polled(page, "get_scene");
  const grunt = page.locator(`#scene .body[data-agent="${GRUNT}"]`);
  const from = await middleOf(grunt);
  async function moved() {
    await polled(page, "get_scene");
    return (await middleOf(grunt)).map((to, axis) => Math.round(to - from[axis]) || 0);
  }
  await drag(page, from, 60, -15);
  assert.deepEqual(await moved(), [60, -15]);
  await shows(page, "#name", "hero");
  await button(page, "Recentre").click();
  assert.deepEqual(await moved(), [0, 0]);
});

test("a click picks the body on top, not the one whose middle is nearest", async (t) => {
  const page = await openScene(t, [
    { shape: "circle", role: "body", agent: "director", x: 20, y: 4, radius: 0.5 },
    { shape: "rect", role: "body", agent: GRUNT, x: 19, y: 3, width: 12, height: 2 },
  ]);
  await page.mouse.click(...(await middleOf(page.locator('#scene [data-agent="director"]'))));
  await shows(page, "#name", "grunt 1");
});

test("a corpse can be picked, and stays in view when zoomed in on", async (t) => {
  const page = await openScene(t, [
    { shape: "rect", role: "marker", agent: GRUNT, x: 37, y: 0.5, width: 1, height: 0.2 },
  ]);
  const corpse = page.locator("#scene .marker");
  await page.mouse.click(...(await middleOf(corpse)));
  await shows(page, "#name", "grunt 1");
  await page.keyboard.type("++++");
  await polled(page, "get_scene");
  await inView(corpse);
});
