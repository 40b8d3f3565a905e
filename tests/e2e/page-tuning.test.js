// Tuning params on the page: their marks, reverting them, and saving them to the game's files.

import assert from "node:assert/strict";
import { cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";

import { startGame } from "./page-game.js";
import { button, field, GRUNT, holds, inView, open, openKind, pasteLink, set, shows } from "./page-rig.js";

/** @import { TestContext } from "node:test" */
/** @import { Page } from "playwright-core" */

/** @param {TestContext} t Starts the game on a copy of the sample params. */
async function openWithFiles(t) {
  const directory = mkdtempSync(join(tmpdir(), "braingraph-params-"));
  cpSync(new URL("../../enemies/params", import.meta.url), directory, { recursive: true });
  const options = ["--paused", "--params", directory];
  const opened = await open(t, options);
  t.after(() => rmSync(directory, { recursive: true }));
  return { ...opened, directory, options };
}

/** @type {(page: Page, mark: "changed" | "unsaved", names: string[]) => Promise<unknown>} */
const marked = (page, mark, names) =>
  page.waitForFunction(
    ([mark, names]) => [...document.querySelectorAll(`[data-${mark}] textarea`)].map((it) => it.ariaLabel).join() === names,
    [mark, names.join()],
  );

test("a param that is tuned and saved keeps the file's comments, and outlasts a restart", async (t) => {
  const { game, page, directory, options } = await openWithFiles(t);
  await page.setViewportSize({ width: 1280, height: 720 });
  const file = join(directory, "grunt.toml");
  const original = readFileSync(file, "utf8");
  assert.match(original, /^# .*\nmelee = 1\.5\n# /);
  await pasteLink(page, game, GRUNT);
  await shows(page, "#params-file", file);

  await set(page, "melee", "2.25");
  await set(page, "forget", "750ms");
  await marked(page, "unsaved", ["melee", "forget"]);
  await shows(page, "#params .marks", "default 1.5");
  assert.equal(readFileSync(file, "utf8"), original);

  await field(page, "search").fill("9s");
  await button(page, "Save").click();
  await shows(page, "#save-result", `Saved melee, forget to ${file}. Press Enter in search`);
  await inView(page.locator("#save-result"));
  await marked(page, "unsaved", []);
  assert.equal(readFileSync(file, "utf8"), original.replace("1.5", "2.25").replace('"2s"', '"750ms"'));
  await button(page, "Save").click();
  await shows(page, "#save-result", "Nothing to write");

  await set(page, "search", "7s");
  await field(page, "search").blur();
  await game.stop();
  const again = await startGame(options, game.url.port);
  t.after(() => again.stop());
  // This edit was not saved, so its end shows that the page is on the new game.
  await holds(page, "search", "3s");
  await holds(page, "melee", "2.25");
  await holds(page, "forget", "750ms");
  await marked(page, "changed", ["melee", "forget"]);
  await marked(page, "unsaved", []);
  assert.equal((await again.ask("get_params", { kind: "grunt" })).params.fields[0].value, "2.25");
});

test("one param or all go back to what was saved, or to the defaults", async (t) => {
  const { page, directory } = await openWithFiles(t);
  const file = join(directory, "ambusher.toml");
  await openKind(page, "ambusher");
  // Its defaults are the brain's, and a struct of params has a row for each of its own.
  await set(page, "perception.ability", "Ability::Slash", "Slash");
  await shows(page, "#toast", /^perception\.ability: Chomp → Slash$/);
  await button(page, "Save").click();
  await shows(page, "#save-result", "Saved perception.ability");
  const saved = readFileSync(file, "utf8");
  assert.match(saved, /^ability = "Slash"$/m);

  await set(page, "perception.ability", "Pounce");
  await set(page, "perception.patrols", "false");
  await shows(page, "#params .marks", /unsaved\s*was Slash\s*default Chomp/);
  await field(page, "perception.ability").fill("a draft");
  await button(page, "Revert perception.ability to its saved value").click();
  await holds(page, "perception.ability", "Slash");
  await marked(page, "unsaved", ["perception.patrols"]);

  await button(page, "Revert perception.ability to its default").click();
  await holds(page, "perception.ability", "Chomp");
  await marked(page, "changed", ["perception.patrols"]);
  await button(page, "Revert 2 unsaved").click();
  await marked(page, "changed", ["perception.ability"]);
  await marked(page, "unsaved", []);

  await button(page, "All to defaults").click();
  await marked(page, "changed", []);
  await marked(page, "unsaved", ["perception.ability"]);
  assert.equal(readFileSync(file, "utf8"), saved);
});

test("a save that would undo someone's change is refused, and can overwrite it", async (t) => {
  const { game, page, directory } = await openWithFiles(t);
  // The game follows only the files that were there at its start, so it will not reload this one.
  const file = join(directory, "hero.toml");
  /** @type {(ours: string, theirs: string) => Promise<void>} */
  async function dispute(ours, theirs) {
    await set(page, "skill", ours);
    await marked(page, "unsaved", ["skill"]);
    writeFileSync(file, `skill = ${theirs} # Theirs.\n`);
    await button(page, "Save").click();
    await shows(page, "#save-error", `\`skill\` has meanwhile been set to ${theirs} in ${file}`);
    await inView(button(page, "Overwrite"));
    assert.equal(readFileSync(file, "utf8"), `skill = ${theirs} # Theirs.\n`);
  }
  await dispute("0.25", "0.125");
  await button(page, "Overwrite").click();
  await shows(page, "#save-result", "Saved skill");
  assert.equal(readFileSync(file, "utf8"), "skill = 0.25 # Theirs.\n");
  assert.equal(await button(page, "Overwrite").count(), 0);

  // The offer ends with the edit that it would have saved.
  await dispute("0.375", "0.625");
  await game.ask("revert_params", { kind: "hero" });
  await shows(page, "#save-error", "the edit of skill has since been dropped");
  assert.equal(await button(page, "Overwrite").count(), 0);

  // No overwrite gets past a mistake in the file.
  writeFileSync(file, "skill = \n");
  await button(page, "Save").click();
  await shows(page, "#save-error", /Refused: nothing was saved.*hero\.toml/s);
  assert.equal(await button(page, "Overwrite").count(), 0);
  await openKind(page, "boss");
  assert.equal(await page.locator("#save-error").textContent(), "");
});

test("without a named file, Save gives TOML to copy", async (t) => {
  const { page } = await open(t);
  await openKind(page, "hound");
  await shows(page, "#params-file", "No file is named");
  await button(page, "Save").click();
  await shows(page, "#toast", "All its params have their defaults");

  await set(page, "fright", "4s");
  await set(page, "perception.patrols", "true");
  await button(page, "Save").click();
  await shows(page, "dialog[open]", "no file for hound, so nothing was saved");
  assert.match(await field(page, "TOML text").inputValue(), /^fright = "4s"\s+\[perception\]\s+patrols = true\s*$/);
  await button(page, "Close").click();
  await marked(page, "unsaved", ["perception.patrols", "fright"]);
});
