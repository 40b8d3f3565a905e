// Draws the picture of a change with the real Mermaid, and reads its signs and colours.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { after, test } from "node:test";
import { fileURLToPath } from "node:url";

import { chromium } from "playwright-core";

import { collisions, unwrapped } from "./picture.js";
import { mermaid } from "./renderers.js";

/** @import { Drawing } from "./measure.js" */

/** @type {{ changes: Record<string, string>, awkward: string[] }} */
const { changes, awkward } = JSON.parse(
  execFileSync("cargo", "run --quiet -p braingraph-tests --example export-changes".split(" "), {
    encoding: "utf8",
  }),
);

/** GitHub shrinks a picture to about 900 pixels. At this width its text keeps 12 of its 16. */
const MAX_WIDTH = 1200;

/** @type {Record<string, string>} */
const FILLS = { "+": "rgb(218, 251, 225)", "−": "rgb(255, 235, 233)", "~": "rgb(255, 248, 197)" };
/** @type {Record<string, string>} */
const STROKES = { "+": "rgb(45, 164, 78)", "−": "rgb(229, 72, 77)", "~": "rgb(191, 135, 0)" };

const browser = await chromium.launch({
  executablePath: process.env.CHROMIUM,
  // Chromium has no sandbox for root, which is who runs in a container.
  chromiumSandbox: false,
});
after(() => browser.close());

for (const version of [11, 13]) {
  const draw = await mermaid(browser, version);
  const [page] = browser.contexts().slice(-1)[0].pages();

  for (const [name, markdown] of Object.entries(changes)) {
    test(`${name} in Mermaid ${version}`, async () => {
      const text = markdown.split("```mermaid\n")[1].split("\n```\n")[0];
      const path = `../../target/diagrams/change-${name}.mermaid-${version}.png`;
      const drawing = await draw(text, fileURLToPath(new URL(path, import.meta.url)));
      const boxes = drawing.shapes.filter(({ kind }) => kind === "box");

      assert.deepEqual(boxes.map(({ text }) => unwrapped(text)).sort(), labels(text).sort());
      assert.deepEqual(collisions(drawing), []);
      for (const { text, fills } of boxes) {
        const marks = Object.keys(FILLS).filter((sign) => fills.includes(FILLS[sign]));
        assert.deepEqual(marks, text[0] in FILLS ? [text[0]] : [], text);
      }

      const strokes = await page.$$eval("path.flowchart-link, g.edge > path:first-of-type", (paths) =>
        paths.map((path) => getComputedStyle(path).stroke),
      );
      const arrows = labels(text.replace(/^ *n\d+\(.*$/gm, ""));
      // A line leads to each label, and one on from it unless it is a reaction's.
      const signs = arrows.flatMap((it) => (it.includes("=>{…}") ? [it[0]] : [it[0], it[0]]));
      for (const [sign, stroke] of Object.entries(STROKES)) {
        const count = strokes.filter((it) => it === stroke).length;
        assert.equal(count, signs.filter((it) => it === sign).length, sign);
      }

      if (name === "awkward-text") {
        const drawn = boxes.map(({ text }) => unwrapped(text).replaceAll("\u2060", "")).join("\n");
        const lost = awkward.filter((text) => !drawn.includes(unwrapped(text)));
        assert.deepEqual(lost, []);
      } else {
        assert.ok(width(drawing) <= MAX_WIDTH, `it is ${width(drawing)} pixels wide`);
      }
      if (name === "every-mark") assert.deepEqual(new Set(signs), new Set(["+", "−", "~"]));
    });
  }
}

/**
 * What each box should show.
 * @param {string} text
 */
function labels(text) {
  return [...text.matchAll(/"<b>(.*)"/g)].map(([, label]) =>
    unwrapped(
      label
        .replace(/<\/b>|<br>/g, "")
        .replace(/#(\d+);/g, (_, code) => String.fromCodePoint(Number(code))),
    ),
  );
}

/** @param {Drawing} drawing */
function width({ shapes }) {
  const sides = shapes.flatMap(({ area }) => [area.left, area.right]);
  return Math.max(...sides) - Math.min(...sides);
}
