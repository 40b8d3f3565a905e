// Opens the debugger's page on a recording of the real encounter.

import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after } from "node:test";

import { recordEncounter, startGame } from "./page-game.js";
import { openOn, shows } from "./page-rig.js";

/** @import { TestContext } from "node:test" */
/** @import { Page } from "playwright-core" */

const directory = mkdtempSync(join(tmpdir(), "braingraph-page-"));
after(() => rmSync(directory, { recursive: true }));

export const ENCOUNTER = join(directory, "encounter.brainrec");
recordEncounter(ENCOUNTER);

/** The encounter's frames are this many seconds long. */
export const FRAME = 0.02;

/** @param {TestContext} t */
export async function openRecording(t, file = ENCOUNTER) {
  const opened = await openOn(t, await startGame(["--open", file]));
  await shows(opened.page, "#name", "hero");
  return opened;
}

/** @type {(page: Page, time: number) => Promise<void>} Waits until the panels show this time. */
export const isAt = (page, time) => shows(page, "#clock", ` ${time.toFixed(2)}s`);

/** @type {(page: Page, time: number) => Promise<void>} Moves the slider, and does not wait. */
export const slide = (page, time) => page.getByRole("slider").fill(String(Math.round(time / FRAME)));

/** @type {(page: Page, time: number) => Promise<void>} */
export async function scrubTo(page, time) {
  await slide(page, time);
  await isAt(page, time);
}

/** @type {(page: Page, agent: string, time: number) => Promise<void>} */
export async function linkTo(page, agent, time) {
  await page.goto(new URL(`#${new URLSearchParams({ agent, time: String(time) })}`, page.url()).href);
  await isAt(page, time);
}
