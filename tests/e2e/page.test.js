// The debugger's page in everyday use: what each panel shows, and what each control does.

import assert from "node:assert/strict";
import { test } from "node:test";

import { startGame } from "./page-game.js";
import {
  active,
  agents,
  button,
  enter,
  field,
  force,
  GRUNT,
  holds,
  open,
  openGrunt,
  operandIs,
  shows,
} from "./page-rig.js";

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
  const signal = field(page, "Signal");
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
  assert.equal(await lastSeen.inputValue(), "Vec2 { x: 0.0, y: 0.0 }");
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
  await holds(page, "last_seen", "Vec2 { x: 5.0, y: 0.0 }");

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
