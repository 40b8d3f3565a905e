// Moving through a recording, and the requests that it takes.

import assert from "node:assert/strict";
import { test } from "node:test";

import { FRAME, isAt, linkTo, openRecording, scrubTo, slide } from "./page-recorded.js";
import { active, boxOf, button, GRUNT, shows } from "./page-rig.js";

/** @import { Page } from "playwright-core" */
/** @import { Timeline } from "../../braingraph/src/devtools/page/protocol.js" */

/** @param {Page} page Gives a list that grows by the operation and the time of each request. */
function listen(page) {
  /** @type {{ operation: string, time?: number }[]} */
  const requests = [];
  page.on("request", (request) => {
    const [, operation] = request.url().split("/api/");
    if (operation) requests.push({ operation, time: request.postDataJSON().time });
  });
  return requests;
}

/** @param {Page} page Lets every loop of the page wake several times. */
const idle = (page) => page.evaluate(() => new Promise((resolve) => setTimeout(resolve, 1200)));

test("the keys and the buttons step both ways, play and pause", async (t) => {
  const { game, page } = await openRecording(t);
  // This leaves the focus on the slider, where the keys must work too.
  await scrubTo(page, 5);
  let frame = 250;
  for (const [key, frames] of Object.entries({ ".": 1, ">": 10, ",": -1, "<": -10, ArrowLeft: -1 })) {
    await page.keyboard.press(key);
    await shows(page, "#clock", `frame ${(frame += frames)} `);
  }
  await button(page, "Back").click();
  await shows(page, "#clock", `frame ${frame - 1} `);

  await page.keyboard.press("Space");
  await page.locator("#clock", { hasNotText: `frame ${frame - 1} ` }).waitFor();
  await page.keyboard.press("Space");
  await button(page, "Play").waitFor();
  await isAt(page, Number(await page.getByRole("slider").inputValue()) * FRAME);

  const { end } = (await game.ask("status")).recording;
  await scrubTo(page, end - 0.2);
  await button(page, "Play").click();
  await isAt(page, end);
  await button(page, "Play").waitFor();
});

test("transitions and the timeline move the slider, forwards too", async (t) => {
  const { game, page } = await openRecording(t);
  /** @type {Timeline} */
  const { transitions } = await game.ask("get_timeline", { agent: GRUNT });
  await page.locator("#window").selectOption("2");
  await linkTo(page, GRUNT, 0.6);
  for (const [key, index] of /** @type {const} */ ([["]", 0], ["]", 1], ["]", 2], ["[", 1]])) {
    const { from, to, time } = transitions[index];
    await page.keyboard.press(key);
    await shows(page, "#flags", `${from} → ${to}, at ${time.toFixed(2)}s`);
    assert.equal(Number(await page.getByRole("slider").inputValue()), Math.round(time / FRAME));
  }
  await page.keyboard.press("Escape");
  await active(page, transitions[1].to).waitFor();

  await page.locator("#window").selectOption("30");
  await page.locator(".transition[data-later]", { hasText: "→ Dead" }).waitFor();
  const { width } = await boxOf(page.locator("#track"));
  await page.locator("#track").click({ position: { x: width * (20 / 30), y: 30 } });
  await shows(page, "#clock", / (19\.9|20\.0)\ds/);
  await page.locator(".mark").first().click();
  await isAt(page, transitions[0].time);
});

test("the panels follow the slider while it is held", async (t) => {
  const { page } = await openRecording(t);
  const slider = page.getByRole("slider");
  const { x, y, width, height } = await boxOf(slider);
  await page.mouse.move(x + width - 8, y + height / 2);
  await page.mouse.down();
  for (const share of [0.6, 0.2]) {
    await page.mouse.move(x + width * share, y + height / 2, { steps: 20 });
    const frame = Number(await slider.inputValue());
    assert.ok(Math.abs(frame / Number(await slider.getAttribute("max")) - share) < 0.02);
    await isAt(page, frame * FRAME);
  }
  await page.mouse.up();
});

test("the link has the time", async (t) => {
  const { game, page } = await openRecording(t);
  await linkTo(page, "grunt 1", 1);
  await scrubTo(page, 4.56);
  await page.waitForURL(/#agent=1v1&time=4\.56$/);
  await page.reload();
  await isAt(page, 4.56);
  await shows(page, "#name", "grunt 1");

  await page.goto(`${game.url.origin}/#time=9999`);
  await shows(page, "#toast", "has no 9999.00s");
  await isAt(page, (await game.ask("status")).recording.end);
});

test("while one answer is late it mixes no moments, and asks only for the last place", async (t) => {
  const { page } = await openRecording(t);
  await linkTo(page, GRUNT, 1);
  await active(page, "Patrol").waitFor();
  await idle(page);
  const panels = () => page.locator("#clock, #crowd, main, #inspector, #dock").allInnerTexts();
  const before = await panels();

  /** @type {(value?: unknown) => void} */
  let release = () => {};
  const released = new Promise((resolve) => (release = resolve));
  await page.route("**/api/get_scene", (route) => released.then(() => route.continue()));
  const requests = listen(page);
  const answered = page.waitForResponse("**/api/explain");
  await slide(page, 3);
  await answered;
  for (const time of [60, 30, 5]) await slide(page, time);
  await idle(page);
  assert.deepEqual(await panels(), before);

  release();
  await isAt(page, 5);
  assert.equal(await active(page, "Search").count(), 1);
  const times = requests.filter(({ operation }) => operation === "get_agent").map(({ time }) => time);
  assert.deepEqual(times.map((time) => time?.toFixed(2)), ["3.00", "5.00"]);
});

test("while still it asks nothing, and a search asks only for the list", async (t) => {
  const { page } = await openRecording(t);
  await idle(page);
  const requests = listen(page);
  await idle(page);
  assert.equal(requests.length, 0);
  await page.getByRole("searchbox").fill("boss");
  await shows(page, "#matched", /^1 of/);
  assert.deepEqual(requests.map(({ operation }) => operation), ["status", "list_agents"]);
});
