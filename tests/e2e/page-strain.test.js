// The debugger's page under strain: a horde, markup in the data, a game that goes, and a token.

import assert from "node:assert/strict";
import { test } from "node:test";

import { startGame } from "./page-game.js";
import { agents, button, enter, field, force, GRUNT, open, openGrunt, shows } from "./page-rig.js";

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
  await search.fill("9 HERO");
  await page.getByText("No agent matches.").waitFor();
  await search.fill("0 HERO");
  await shows(page, "#matched", /^1 of/);
  await search.fill("no such agent");
  await page.getByText("No agent matches.").waitFor();
});

test("markup in names, labels, values and errors stays text", async (t) => {
  const { game, page } = await openGrunt(t);
  // With a bracket in it, the game would not quote it in its refusal.
  const markup = `"'><img src=x onerror=fail><u>`;
  await enter(field(page, "Signal"), markup);
  await shows(page, "#signal-error", "<img src=x");
  await force(page, "Chase");
  await game.ask("send_signal", { agent: GRUNT, signal: "Staggered" });
  await game.ask("set_breakpoint", { kind: "grunt", state: "Combat" });
  await game.ask("set_param", { kind: "grunt", name: "forget", value: "1s" });

  // The arena has no such names, so they are added to its real answers on their way to the page.
  const texts = /^(name|label|doc|type|value|cause|text|file|effect|tick|exit|command|signal|default|saved)$/;
  await page.route("**/api/*", async (route) => {
    const answer = await route
      .fetch()
      .then((response) => response.text())
      .catch(() => "null");
    const json = JSON.parse(answer, (key, value) => {
      if (key === "summary" || key === "leaves") return [...value, markup, `- ${markup}`, `\`${markup}\``];
      return typeof value === "string" && texts.test(key) ? value + markup : value;
    });
    await route.fulfill({ json });
  });
  await page.reload();
  const panels = ["name", "rows", "chart", "why", "facts", "params", "transitions", "labels"];
  for (const id of panels) await shows(page, `#${id}`, markup);
  await shows(page, "#params .revert", `default 2s${markup}`);
  await button(page, "Events").click();
  await shows(page, "#activity", markup);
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
  await shows(page, "#token-error", "token is wrong");
  await enter(page.locator("#token"), token);
  await shows(page, "#name", "hero");
  assert.equal(await page.locator("dialog[open]").count(), 0);
});
