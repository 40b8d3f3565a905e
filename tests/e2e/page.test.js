// Drives the debugger's page in Chromium, against the real game. Most games here start paused and
// move only when the page steps them, so that nothing depends on how fast the machine is.

import assert from "node:assert/strict";
import { after, test } from "node:test";

import { chromium } from "playwright-core";

import { startGame } from "./page-game.js";

/** @import { TestContext } from "node:test" */
/** @import { Locator, Page } from "playwright-core" */
/** @import { Game } from "./page-game.js" */

const GRUNT = "1v1";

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
async function open(t, options = ["--paused"]) {
  const game = await startGame(options);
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
async function openGrunt(t) {
  const { game, page } = await open(t);
  await game.ask("step", { frames: 10 });
  await agents(page).filter({ hasText: "grunt" }).first().click();
  await active(page, "Patrol").waitFor();
  return { game, page };
}

/** @type {(page: Page) => Locator} */
const agents = (page) => page.getByRole("listbox", { name: "Agents" }).getByRole("option");
/** @type {(page: Page, state: string) => Locator} */
const active = (page, state) => page.locator(`[data-state="${state}"][aria-current]`);
/** @type {(page: Page, name: string) => Locator} */
const button = (page, name) => page.getByRole("button", { name, exact: true });
/** @type {(page: Page, name: string) => Locator} */
const field = (page, name) => page.getByRole("textbox", { name, exact: true });
/** @type {(page: Page, selector: string, text: string | RegExp) => Promise<void>} */
const shows = (page, selector, text) => page.locator(selector, { hasText: text }).first().waitFor();
/** @type {(page: Page, value: boolean | null, text: string) => Promise<void>} */
const operandIs = (page, value, text) => shows(page, `#chart [data-value="${value}"]`, text);

/** @type {(input: Locator, text: string) => Promise<void>} */
async function enter(input, text) {
  await input.fill(text);
  await input.press("Enter");
}

/** @type {(page: Page, state: string) => Promise<void>} */
async function force(page, state) {
  await button(page, `Force ${state}`).click();
  await active(page, state).waitFor();
}

test("the chart nests states, lights the active ones and colours their conditions", async (t) => {
  const { page } = await openGrunt(t);
  const lit = await page.locator("#chart [aria-current] > header .name").allTextContents();
  assert.deepEqual(lit, ["Grunt", "Unaware", "Patrol"]);
  await shows(
    page,
    '[data-state="Unaware"] [data-state="Search"] .line',
    "after p.search → GoHome",
  );
  await operandIs(page, true, "c.is_controllable()");
  await operandIs(page, false, "c.sees_target()");
  await shows(page, "#why", "Patrol");

  await page.locator(".line", { hasText: "on Signal::Parried" }).hover();
  await page.locator('#arrow[data-to="Dazed"] path').waitFor();

  await force(page, "Chase");
  await page.locator('#arrow[data-to="Chase"] path').waitFor();
  await button(page, "Step").click();
  await operandIs(page, null, "c.in_range(p.melee)");
  await operandIs(page, true, "!c.sees_target()");
  await shows(page, '[data-state="Chase"] .verdict', /^in [12]\.\d\ds$/);

  await agents(page).filter({ hasText: "hero" }).click();
  await page.locator('.parallel [data-state="Legs"] [aria-current]').waitFor();
  await page.locator('.parallel [data-state="Arms"] [aria-current]').waitFor();
  await shows(page, '[data-state="Legs"] .verdict', "holding");
});

test("it steps, resumes, pauses and breaks on a state", async (t) => {
  const { game, page } = await openGrunt(t);
  const { frame } = await game.ask("status");
  await button(page, "Step").click();
  await shows(page, "#clock", `frame ${frame + 1} `);
  await button(page, "Step").click({ modifiers: ["Shift"] });
  await shows(page, "#clock", `frame ${frame + 11} `);

  await button(page, "Resume").click();
  await shows(page, "#status", "Running");
  await button(page, "Pause").click();
  await shows(page, "#status", "Paused");
  assert.equal((await game.ask("status")).paused, true);

  await force(page, "Dazed");
  await button(page, "Break on entering Chase").click();
  await shows(page, "#breakpoints", "grunt enters Chase");
  await agents(page).filter({ hasText: "hero" }).click();
  await button(page, "Resume").click();
  await shows(page, "#status", /grunt.* entered Chase/);
  await active(page, "Chase").waitFor();

  await button(page, "grunt enters Chase").click();
  await page.locator("#breakpoints").waitFor({ state: "hidden" });
  assert.deepEqual((await game.ask("status")).breakpoints, []);
});

test("it sends signals, and says which are refused or unhandled", async (t) => {
  const { page } = await openGrunt(t);
  const signal = page.getByRole("combobox", { name: "Signal" });
  await enter(signal, "Paried");
  await shows(page, "#signal-error", /Refused.*Parried/);
  await enter(signal, '{"PlayerSpotted": {"at": {"x": 3, "y": 0}}}');
  await active(page, "Chase").waitFor();
  await page.locator('#blackboard textarea[title="Vec2 { x: 3.0, y: 0.0 }"]').waitFor();
  await enter(signal, "Staggered");
  await shows(page, "#toast", "No active rule");
  await shows(page, "#facts", "Staggered at");
});

test("it edits params and the blackboard, and keeps a half-typed edit", async (t) => {
  const { game, page } = await openGrunt(t);
  /** @type {(record: string, name: string) => Promise<string>} */
  const inGame = async (record, name) => {
    const { fields } = (await game.ask("get_agent", { agent: GRUNT }))[record];
    return fields.find((/** @type {{ name: string }} */ field) => field.name === name).value;
  };

  const melee = field(page, "melee");
  await enter(melee, "far");
  await shows(page, "#params .refusal", "Refused");
  assert.equal(await melee.inputValue(), "far");
  assert.equal(await inGame("params", "melee"), "1.5");

  await melee.fill("2.");
  await game.ask("set_param", { kind: "grunt", name: "melee", value: 9 });
  await page.locator('#params textarea[title="9.0"]').waitFor();
  await page.keyboard.type("25\n");
  await shows(page, "#toast", "melee: 9.0 → 2.25");
  assert.equal(await inGame("params", "melee"), "2.25");

  await enter(field(page, "forget"), "750ms");
  await shows(page, "#toast", "forget: 2s → 750ms");

  const lastSeen = field(page, "last_seen");
  await lastSeen.click();
  assert.equal(await lastSeen.inputValue(), '{ "x": 0.0, "y": 0.0 }');
  await enter(lastSeen, '{ "x": 7, "y": 1 }');
  await shows(page, "#toast", "last_seen");
  assert.equal(await inGame("blackboard", "last_seen"), "Vec2 { x: 7.0, y: 1.0 }");
});

test("a past transition shows the conditions and the blackboard of its moment", async (t) => {
  const { game, page } = await openGrunt(t);
  /** @param {number} x */
  const remember = (x) =>
    game.ask("set_blackboard", { agent: GRUNT, name: "last_seen", value: { x, y: 0 } });
  await remember(21);
  await game.ask("set_param", { kind: "grunt", name: "forget", value: "40ms" });
  await force(page, "Chase");
  await game.ask("step", { frames: 10 });
  await remember(5);
  await active(page, "Search").waitFor();
  await shows(page, "#spans", /Patrol.*Chase.*Search/);

  await page.locator(".transition", { hasText: "Chase → Search" }).click();
  await shows(page, '[data-state="Chase"] .line.taken', /for p\.forget.*fired/);
  await operandIs(page, true, "!c.sees_target()");
  assert.equal(await field(page, "last_seen").inputValue(), "Vec2 { x: 21.0, y: 0.0 }");
  assert.equal(await field(page, "last_seen").isEditable(), false);

  await button(page, "Back to now").click();
  await active(page, "Search").waitFor();
  assert.equal(await field(page, "last_seen").inputValue(), "Vec2 { x: 5.0, y: 0.0 }");

  await page.locator(".mark").last().click();
  await shows(page, "#flags", "Chase → Search");
});

test("it shows the arms of a choice, and flags flip-flopping", async (t) => {
  const { game, page } = await open(t);
  await enter(field(page, "skill"), "0");
  await shows(page, "#toast", "skill");
  await force(page, "Guard");
  await button(page, "Step").click();
  await shows(page, '[data-state="Guard"] .step', /^p\.skill\s*no weight$/);
  await shows(page, '[data-state="Guard"] .step', /^1\.0 - p\.skill\s*picked$/);

  // A grunt that forgets at once gives up each chase as soon as it is told of the hero.
  await game.ask("set_param", { kind: "grunt", name: "forget", value: "0s" });
  const signal = { PlayerSpotted: { at: { x: 3, y: 0 } } };
  for (let round = 0; round < 5; round += 1) {
    await game.ask("send_signal", { agent: GRUNT, signal });
    await game.ask("step", { frames: 3 });
  }
  await page.getByRole("checkbox", { name: "Flip-flopping" }).check();
  await shows(page, "#matched", /^1 of/);
  await agents(page).click();
  await shows(page, "#flags", /Flip-flopping: .*Search/);
});

test("it shows an embedded brain inside its host, and says when its agent is no more", async (t) => {
  const { game, page } = await open(t, ["--paused", "--horde", "4"]);
  await game.ask("force_state", { agent: "3v1", state: "Guard" });
  await agents(page).filter({ hasText: "hound" }).click();
  await page.locator('[data-state="Guard"] [data-state="Guard/"] [aria-current]').first().waitFor();
  assert.equal(await button(page, "Force Guard/Chase").count(), 0);
  await button(page, "Break on entering Guard/Chase").click({ modifiers: ["Shift"] });
  await shows(page, "#breakpoints", "hound 3v1 enters Guard/Chase");

  await game.stop();
  const withoutHounds = await startGame(["--paused"], game.url.port);
  try {
    await shows(page, "#flags", "Despawned");
  } finally {
    await withoutHounds.stop();
  }
});

test("a click in the scene selects, and the chart copies as Mermaid", async (t) => {
  const { game, page } = await open(t);
  await shows(page, "#name", "hero");
  await page.locator("#scene .wall").first().waitFor();
  await page.locator(`#scene .body[data-agent="${GRUNT}"]`).click({ force: true });
  await shows(page, "#name", "grunt");
  await page.locator(`#scene .zone.selected[data-agent="${GRUNT}"]`).first().waitFor();

  await button(page, "Copy Mermaid").click();
  await shows(page, "#toast", "Copied Grunt");
  const { mermaid } = await game.ask("export_mermaid", { brain: "grunt" });
  assert.equal(await page.evaluate(() => navigator.clipboard.readText()), mermaid);

  // As on a page that came from another machine.
  await page.evaluate(
    () => void Object.defineProperty(navigator, "clipboard", { value: undefined }),
  );
  await button(page, "Copy Mermaid").click();
  assert.equal(await field(page, "Mermaid text").inputValue(), mermaid);
});

test("the keyboard alone works it, and the theme is remembered", async (t) => {
  const { game, page } = await open(t);
  const { keyboard } = page;
  await shows(page, "#name", "hero");
  await keyboard.press("j");
  await shows(page, "#name", "grunt");
  await keyboard.type("/her\n");
  await shows(page, "#name", "hero");
  await keyboard.press("/");
  await keyboard.press("ControlOrMeta+a");
  await keyboard.type("grunt\n");
  await shows(page, "#name", "grunt");

  const { frame } = await game.ask("status");
  await keyboard.press(".");
  await shows(page, "#clock", `frame ${frame + 1} `);
  await active(page, "Patrol").waitFor();
  for (const key of ["f", "ArrowDown", "Enter"]) await keyboard.press(key);
  await shows(page, "#transitions", "Patrol → Search");
  await keyboard.press("[");
  await shows(page, "#flags", "Patrol → Search");
  await keyboard.press("Escape");
  await active(page, "Search").waitFor();
  await keyboard.type("b\n");
  await shows(page, "#breakpoints", "grunt enters Search");
  await keyboard.type("sParried\n");
  await active(page, "Dazed").waitFor();
  await keyboard.press("Escape");
  await keyboard.press("Space");
  await shows(page, "#status", "Running");

  await keyboard.press("?");
  await shows(page, "dialog[open]", "Pause or resume");
  await keyboard.press("Escape");

  const background = () => page.evaluate(() => getComputedStyle(document.body).backgroundColor);
  const light = await background();
  await keyboard.press("t");
  const dark = await background();
  assert.notEqual(dark, light);
  await page.reload();
  await shows(page, "#name", "grunt");
  assert.equal(await background(), dark);
});

test("with 10,000 agents it holds only the rows in view, and filters them", async (t) => {
  const { game, page } = await open(t, ["--paused", "--horde", "10000"]);
  await game.ask("step", { frames: 2 });
  const { total, counts } = await game.ask("list_agents", { limit: 1 });
  assert.ok(total >= 10_000);
  await shows(page, "#matched", total.toLocaleString("en"));

  await page.getByRole("listbox", { name: "Agents" }).press("End");
  await page.locator(`[aria-posinset="${total}"][aria-selected="true"]`).waitFor();
  assert.ok((await agents(page).count()) < 120);

  const {
    kind,
    states: [{ state, agents: number }],
  } = counts.find((/** @type {{ kind: string }} */ count) => count.kind === "grunt");
  const figure = number.toLocaleString("en");
  await page
    .locator(".count", { hasText: `${state}${figure}` })
    .first()
    .click();
  await shows(page, "#matched", new RegExp(`^${figure} of`));
  await button(page, `${kind} in ${state}`).click();

  const search = page.getByRole("searchbox");
  await search.fill("hero");
  await shows(page, "#matched", /^1 of/);
  assert.equal(await agents(page).count(), 1);
  await search.fill("no such agent");
  await page.getByText("No agent matches.").waitFor();
});

test("markup in names, labels, values and errors stays text", async (t) => {
  const { game, page } = await openGrunt(t);
  const markup = `"'><img src=x onerror=alert(1)><u>`;
  await enter(page.getByRole("combobox", { name: "Signal" }), markup);
  await shows(page, "#signal-error", "<img src=x");
  await force(page, "Chase");
  await game.ask("set_breakpoint", { kind: "grunt", state: "Combat" });

  // The arena has no such names, so they are added to its real answers on their way to the page.
  const texts = /^(name|label|doc|type|value|cause|text|file|effect|tick|exit|command|signal)$/;
  await page.route("**/api/*", async (route) => {
    const answer = await route
      .fetch()
      .then((response) => response.text())
      .catch(() => "null");
    const json = JSON.parse(answer, (key, value) => {
      if (key === "summary" || key === "leaves") return [...value, markup, `\`${markup}\``];
      return typeof value === "string" && texts.test(key) ? value + markup : value;
    });
    await route.fulfill({ json });
  });
  await page.reload();
  const panels = ["name", "rows", "chart", "why", "facts", "params", "transitions", "labels"];
  for (const id of panels) await shows(page, `#${id}`, markup);
  assert.equal(await field(page, `melee${markup}`).inputValue(), `1.5${markup}`);
  assert.equal(await page.locator("img:not(h1 img), u, [onerror]").count(), 0);
  await page.unrouteAll({ behavior: "ignoreErrors" });
});

test("it says when the game is gone, and finds it again", async (t) => {
  const { game, page } = await openGrunt(t);
  await field(page, "melee").fill("3.");
  await game.stop();
  await shows(page, "#trouble", "The game is gone");
  assert.equal(await button(page, "Step").isDisabled(), true);

  const again = await startGame(["--paused"], game.url.port);
  try {
    await page.locator("#trouble").waitFor({ state: "hidden" });
    await page.keyboard.type("5\n");
    await shows(page, "#toast", "melee: 1.5 → 3.5");
  } finally {
    await again.stop();
  }
});

test("it takes a token from the address, or asks for one", async (t) => {
  const token = "a-token-for-this-test";
  const { page } = await open(t, ["--paused", "--token", token]);
  await shows(page, "#name", "hero");
  assert.ok(!page.url().includes(token));

  await page.evaluate(() => sessionStorage.clear());
  await page.reload();
  await enter(page.locator("#token"), "wrong");
  await shows(page, "#token-error", "Refused");
  await enter(page.locator("#token"), token);
  await shows(page, "#name", "hero");
  assert.equal(await page.locator("dialog[open]").count(), 0);
});
