// Opens the debugger's page in Chromium, against the real game. Most games start paused and move
// only when a test steps them, so that nothing depends on how fast the machine is.

import assert from "node:assert/strict";
import { after } from "node:test";

import { chromium } from "playwright-core";

import { startGame } from "./page-game.js";

/** @import { TestContext } from "node:test" */
/** @import { Locator, Page } from "playwright-core" */
/** @import { Game } from "./page-game.js" */

export const GRUNT = "1v1";

const browser = await chromium.launch({
  executablePath: process.env.CHROMIUM,
  // Chromium has no sandbox for root, which is who runs in a container.
  chromiumSandbox: false,
});
after(() => browser.close());

/**
 * Starts a game and opens its page. The test fails if the page throws, breaks its
 * Content-Security-Policy or asks anything of another server.
 * @type {(t: TestContext, options?: string[]) => Promise<{ game: Game, page: Page }>}
 */
export async function open(t, options = ["--paused"]) {
  return openOn(t, await startGame(options));
}

/** @type {(t: TestContext, game: Game) => Promise<{ game: Game, page: Page }>} */
export async function openOn(t, game) {
  const page = await browser.newPage({
    viewport: { width: 1366, height: 768 },
    permissions: ["clipboard-read", "clipboard-write"],
  });
  page.setDefaultTimeout(20_000);
  /** @type {string[]} */
  const faults = [];
  page.on("pageerror", (error) => faults.push(String(error.stack)));
  page.on("console", (message) => {
    if (message.text().includes("Content Security Policy")) faults.push(message.text());
  });
  page.on("request", (request) => {
    if (new URL(request.url()).origin !== game.url.origin) faults.push(request.url());
  });
  t.after(async () => {
    await page.unrouteAll({ behavior: "ignoreErrors" });
    await page.close();
    await game.stop();
    assert.deepEqual(faults, []);
  });
  await page.goto(game.url.href);
  return { game, page };
}

/**
 * The same, with the grunt selected and on patrol.
 * @param {TestContext} t
 */
export async function openGrunt(t) {
  const { game, page } = await open(t);
  await game.ask("step", { frames: 10 });
  await agents(page).filter({ hasText: "grunt" }).first().click();
  await active(page, "Patrol").waitFor();
  return { game, page };
}

/** @type {(page: Page) => Locator} */
export const agents = (page) => page.getByRole("listbox", { name: "Agents" }).getByRole("option");
/** @type {(page: Page, state: string) => Locator} */
export const active = (page, state) => page.locator(`[data-state="${state}"][aria-current]`);
/** @type {(page: Page, name: string) => Locator} */
export const button = (page, name) => page.getByRole("button", { name, exact: true });
/** @type {(page: Page, name: string) => Locator} */
export const field = (page, name) => page.getByRole("textbox", { name, exact: true });
/** @type {(page: Page, selector: string, text: string | RegExp) => Promise<void>} */
export const shows = (page, selector, text) => page.locator(selector, { hasText: text }).first().waitFor();
/** @type {(page: Page, value: boolean | null, text: string) => Promise<void>} */
export const operandIs = (page, value, text) => shows(page, `#chart [data-value="${value}"]`, text);

/**
 * Waits until a field shows this value of the game's, and has no draft.
 * @type {(page: Page, name: string, value: string) => Promise<unknown>}
 */
export const holds = (page, name, value) =>
  page.waitForFunction(
    ([name, value]) =>
      [...document.querySelectorAll("textarea")].some(
        (it) => it.ariaLabel === name && it.value === value && !it.closest(".edited"),
      ),
    [name, value],
  );

/** @type {(input: Locator, text: string) => Promise<void>} */
export async function enter(input, text) {
  await input.fill(text);
  await input.press("Enter");
}

/** @type {(page: Page, name: string, text: string, value?: string) => Promise<void>} Waits for the game to take it. */
export async function set(page, name, text, value = text) {
  await enter(field(page, name), text);
  await holds(page, name, value);
}

/** @type {(page: Page, kind: string) => Promise<void>} */
export async function openKind(page, kind) {
  await page.getByRole("combobox", { name: "Open a kind" }).selectOption(kind);
  await shows(page, "#params-note", `of every ${kind}`);
}

/** @type {(page: Page, state: string) => Promise<void>} */
export async function force(page, state) {
  await button(page, `Force ${state}`).click();
  await active(page, state).waitFor();
}

/**
 * Waits until the page has asked for something anew, and has drawn the answer.
 * @type {(page: Page, operation: string) => Promise<void>}
 */
export async function polled(page, operation) {
  // A loop asks again only when it has taken in its last answer.
  for (let round = 0; round < 2; round += 1) await page.waitForRequest(`**/api/${operation}`);
  await page.evaluate(() => new Promise(requestAnimationFrame));
}

/**
 * Changes the game's real answers on their way to the page, for what the sample game cannot be
 * made to do at a chosen time.
 * @type {(page: Page, operation: string, change: (answer: any) => unknown) => Promise<unknown>}
 */
export const rewrite = (page, operation, change) =>
  page.route(`**/api/${operation}`, async (route) => {
    const response = await route.fetch().catch(() => null);
    const json = await response?.json().catch(() => null);
    if (!response || !json) return route.abort();
    if (response.ok()) await change(json);
    await route.fulfill({ status: response.status(), json });
  });

/** @type {(locator: Locator) => Promise<{ x: number, y: number, width: number, height: number }>} */
export async function boxOf(locator) {
  const box = await locator.boundingBox();
  assert.ok(box);
  return box;
}

/** @type {(locator: Locator) => Promise<[x: number, y: number]>} */
export async function middleOf(locator) {
  const { x, y, width, height } = await boxOf(locator);
  return [x + width / 2, y + height / 2];
}

/** @type {(page: Page, from: [number, number], right: number, down: number) => Promise<void>} */
export async function drag({ mouse }, [x, y], right, down) {
  await mouse.move(x, y);
  await mouse.down();
  await mouse.move(x + right, y + down, { steps: 3 });
  await mouse.up();
}

/**
 * Waits until no panel's edge cuts an element off.
 * @type {(locator: Locator) => Promise<unknown>}
 */
export const inView = (locator) =>
  locator.evaluate(
    (node) =>
      new Promise((resolve, reject) => {
        setTimeout(() => reject(new Error(`not in view: ${node.outerHTML.slice(0, 200)}`)), 20_000);
        new IntersectionObserver(
          (entries) => entries.some((entry) => entry.intersectionRatio >= 0.97) && resolve(null),
          { threshold: 0.97 },
        ).observe(node);
      }),
  );

/** @type {(page: Page, game: Game, agent: string) => Promise<unknown>} Pastes a link into the tab. */
export const pasteLink = (page, game, agent) =>
  page.goto(`${game.url.origin}/#${new URLSearchParams({ agent })}`);
