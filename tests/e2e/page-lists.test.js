// The agents and their counts: they stand still under the pointer, and follow the selection.

import assert from "node:assert/strict";
import { test } from "node:test";

import { agents, button, inView, middleOf, open, pasteLink, polled, shows } from "./page-rig.js";

/** @import { TestContext } from "node:test" */

/** @param {TestContext} t */
async function openHorde(t, size = "200") {
  const opened = await open(t, ["--paused", "--horde", size]);
  await opened.game.ask("step", { frames: 10 });
  await polled(opened.page, "list_agents");
  return opened;
}

test("a row stays under the pointer while the agents that match change", async (t) => {
  const { game, page } = await openHorde(t);
  await page.getByRole("searchbox").fill("Patrol");
  await shows(page, "#matched", " of ");
  const [first, second, third] = (await game.ask("list_agents", { search: "Patrol" })).agents;
  const point = await middleOf(agents(page).nth(2));
  await page.mouse.move(...point);

  for (const { id } of [first, third]) await game.ask("force_state", { agent: id, state: "Dazed" });
  await polled(page, "list_agents");
  await page.mouse.click(...point);
  await shows(page, "#name", new RegExp(`^${third.name}$`));
  await shows(page, ".agent[data-stale]", first.name);

  // The keys, too, go by the rows that are shown.
  await page.keyboard.press("k");
  await shows(page, "#name", new RegExp(`^${second.name}$`));

  await page.locator("h1").hover();
  await page.locator(`.agent[title*=" ${first.id})"]`).waitFor({ state: "detached" });
});

test("rows that are scrolled to under the pointer leave no gap", async (t) => {
  const { game, page } = await openHorde(t);
  await agents(page).first().hover();
  await page.mouse.wheel(0, 28 * 100);
  const [agent] = (await game.ask("list_agents", { offset: 101, limit: 1 })).agents;
  await shows(page, '[aria-posinset="102"]', agent.name);
  await inView(page.locator('[aria-posinset="102"]'));
});

test("a count stays under the pointer while states fill and empty", async (t) => {
  const { game, page } = await openHorde(t);
  const chase = page.locator('.count:has([title="Chase"])').first();
  const point = await middleOf(chase);
  await page.mouse.move(...point);

  // No grunt was in Search, whose line belongs above Chase's.
  await game.ask("force_state", { agent: "1v1", state: "Search" });
  await polled(page, "list_agents");
  await page.mouse.click(...point);
  await button(page, "grunt in Chase").waitFor();
  await polled(page, "list_agents");
  await page.mouse.click(...point);
  await page.locator("#unfilter").waitFor({ state: "hidden" });

  await page.locator("h1").hover();
  await shows(page, ".count", "Search1");
});

test("the list scrolls to an agent that is selected elsewhere", async (t) => {
  const { game, page } = await openHorde(t, "1200");
  for (const offset of [1100, 30, 0]) {
    const [{ id, name }] = (await game.ask("list_agents", { offset, limit: 1 })).agents;
    await pasteLink(page, game, id);
    await inView(page.locator('.agent[aria-selected="true"]', { hasText: name }));
  }
  await page.keyboard.press("j");
  await shows(page, "#name", "grunt 1");
  assert.equal(await page.locator("#trouble").isVisible(), false);
});
