// Typing values: in the forms that the page shows, into a field's parts, and from a signal's sample.

import assert from "node:assert/strict";
import { test } from "node:test";

import { startWarden } from "./page-game.js";
import {
  active,
  agents,
  button,
  enter,
  field,
  GRUNT,
  holds,
  open,
  openGrunt,
  openOn,
  rewrite,
  set,
  shows,
} from "./page-rig.js";

test("params, the blackboard and signals take the forms that the page shows", async (t) => {
  const { page } = await openGrunt(t);
  await set(page, "melee", ".5", "0.5");
  await set(page, "last_seen", "Vec2 { x: 4.0, y: .5 }", "Vec2 { x: 4.0, y: 0.5 }");
  await enter(field(page, "Signal"), "Signal::Parried");
  await active(page, "Dazed").waitFor();
});

test("a signal is offered with its fields filled in", async (t) => {
  const { page } = await openGrunt(t);
  const [menu, signal] = [page.getByRole("combobox", { name: "Pick a signal" }), field(page, "Signal")];
  await menu.selectOption({ label: "PlayerSpotted" });
  const sample = await signal.inputValue();
  assert.equal(sample, "PlayerSpotted { at: Vec2 { x: 0.0, y: 0.0 } }");
  await active(page, "Patrol").waitFor();
  await enter(signal, sample.replace("0.0", ".5"));
  await active(page, "Chase").waitFor();
  await holds(page, "last_seen", "Vec2 { x: 0.5, y: 0.0 }");

  await menu.selectOption({ label: "Parried" });
  await page.keyboard.press("Enter");
  await active(page, "Dazed").waitFor();

  await agents(page).filter({ hasText: "director" }).click();
  await shows(page, "#name", "director");
  assert.equal(await menu.isDisabled(), true);
});

test("a part of a blackboard field is set by itself", async (t) => {
  const { game, page } = await openGrunt(t);
  await button(page, "The parts of last_seen").click();
  await field(page, "last_seen.x").fill(".5");
  // The other part may change meanwhile, and must keep its new value.
  await game.ask("set_blackboard", { agent: GRUNT, name: "last_seen.y", value: 3 });
  await holds(page, "last_seen.y", "3.0");
  await page.keyboard.press("Enter");
  await shows(page, "#toast", /^last_seen\.x: 0\.0 → 0\.5$/);
  await holds(page, "last_seen", "Vec2 { x: 0.5, y: 3.0 }");
  await enter(field(page, "last_seen.y"), "far");
  await shows(page, "#blackboard .refusal", "Refused");

  // The sample game has no field as deep as this.
  await rewrite(page, "get_agent", ({ blackboard }) => {
    const value = `Some([Stop { at: Vec2(1.0, 2.0), name: "a, \\"}", mark: ',', by: Id(7) }])`;
    blackboard.fields = [
      { name: "route", type: "Option<Vec<Stop>>", doc: "", value },
      { name: "plan", type: "Plan", doc: "", value: "Flee { speed: 1.0 }" },
    ];
  });
  for (const path of ["route", "route.0", "route.0.at"]) await button(page, `The parts of ${path}`).click();
  await holds(page, "route.0.at.1", "2.0");
  await holds(page, "route.0.name", '"a, \\"}"');
  await holds(page, "route.0.mark", "','");
  assert.equal(await page.getByRole("button", { name: /^The parts of (plan|route\.0\.by)$/ }).count(), 0);
});

test("a state's arguments and variables take a struct as the page shows it", async (t) => {
  const { game, page } = await open(t);
  while ((await game.ask("list_agents", { kind: "guard" })).matched === 0) await game.ask("step", { frames: 10 });
  await agents(page).filter({ hasText: /^guard/ }).first().click();
  await button(page, "Force Alarm").click();
  await field(page, "Combat.foe").fill("ActorId(0)");
  await enter(field(page, "Combat.last_seen"), "Vec2 { x: 4.0, y: 0.0 }");
  await active(page, "Alarm").waitFor();
  await holds(page, "last_seen", "Vec2 { x: 4.0, y: 0.0 }");
  await set(page, "last_seen", "Vec2 { x: 6.0, y: .5 }", "Vec2 { x: 6.0, y: 0.5 }");
});

test("they take a number with no digit before its point", async (t) => {
  const { page } = await openOn(t, await startWarden());
  await button(page, "Force Chase").click();
  await field(page, "Combat.foe").fill("7");
  await enter(field(page, "Combat.range"), ".5");
  await holds(page, "range", "0.5");
  await set(page, "range", ".25", "0.25");
});
