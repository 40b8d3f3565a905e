// Links to an agent, and the token that a link may carry.

import assert from "node:assert/strict";
import { test } from "node:test";

import { agents, enter, GRUNT, open, pasteLink, polled, shows } from "./page-rig.js";

const TOKEN = "a-token-for-this-test";

test("a link pasted into an open tab selects its agent, by id or by name", async (t) => {
  const { game, page } = await open(t);
  await shows(page, "#name", "hero");
  await pasteLink(page, game, GRUNT);
  await shows(page, "#name", "grunt 1");
  await pasteLink(page, game, "hero 0");
  await shows(page, '.agent[aria-selected="true"]', "hero 0");
  await page.waitForURL(/#agent=0v1$/);
  await page.goBack();
  await shows(page, "#name", "grunt 1");
});

test("a link to a missing agent says so, and shows no other", async (t) => {
  const { game, page } = await open(t);
  for (const agent of ["99v1", "<u>nobody</u>"]) {
    await pasteLink(page, game, agent);
    await shows(page, "#missing", agent);
    await page.reload();
    await polled(page, "list_agents");
    await shows(page, "#missing", agent);
    assert.equal(await page.locator("#chart .state, u").count(), 0);
  }
  await agents(page).filter({ hasText: "grunt" }).click();
  await shows(page, "#name", "grunt 1");
  assert.equal(await page.locator("#missing").isVisible(), false);
});

test("a link's agent comes before an old hit of a breakpoint", async (t) => {
  const { game, page } = await open(t);
  await game.ask("set_breakpoint", { kind: "grunt", state: "Patrol" });
  await game.ask("step", { frames: 10 });
  await shows(page, "#name", "grunt 1");
  await pasteLink(page, game, "director");
  await page.reload();
  await shows(page, "#status", "entered Patrol");
  await polled(page, "get_agent");
  await shows(page, "#name", "director");
});

test("a link with a token keeps its agent over a reload", async (t) => {
  const { game, page } = await open(t, ["--paused", "--token", TOKEN]);
  await page.goto("about:blank");
  await page.goto(`${game.url.origin}/#token=${TOKEN}&agent=${GRUNT}`);
  await shows(page, "#name", "grunt 1");
  assert.equal(new URL(page.url()).hash, `#agent=${GRUNT}`);
  await page.reload();
  await shows(page, "#name", "grunt 1");
});

test("it says that a token is wrong only if one was given", async (t) => {
  const { game, page } = await open(t, ["--paused", "--token", TOKEN]);
  await shows(page, "#name", "hero");
  await page.evaluate(() => sessionStorage.clear());
  await page.reload();
  await shows(page, "dialog[open]", "asks for a token");
  assert.equal(await page.locator("#token-error").textContent(), "");

  for (const wrong of ["stale", "ключ"]) {
    await page.goto(`${game.url.origin}/#token=${wrong}`);
    await shows(page, "#token-error", "token is wrong");
    await enter(page.locator("#token"), TOKEN);
    await page.locator("#token-dialog").waitFor({ state: "hidden" });
  }
  await shows(page, "#name", "hero");
});
