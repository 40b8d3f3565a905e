// Renderers accept much that they then draw wrongly, so these checks read the picture.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { after, test } from "node:test";
import { fileURLToPath } from "node:url";

import { chromium } from "playwright-core";

import { collisions, describe, shadedStates, unwrapped } from "./picture.js";
import { graphviz, mermaid } from "./renderers.js";

/** @import { Drawing } from "./measure.js" */

/**
 * What `export.rs` writes for each diagram.
 * @typedef {object} Diagram
 * @property {string} name
 * @property {string} mermaid
 * @property {string} dot
 * @property {string[]} source The text that the picture must show.
 * @property {string[]} missed The states that it must shade.
 */

/** @typedef {{ name: string, markdown: string, source: string[] }} ReviewPage */

/** GitHub shrinks a picture to this many pixels. */
const PAGE_WIDTH = 880;
const SMALLEST_READABLE_FONT = 11;

/** @type {{ diagrams: Diagram[], pages: ReviewPage[], oversized: string }} */
const { diagrams, pages, oversized } = JSON.parse(
  execFileSync("cargo", "run --quiet -p braingraph-tests --example export-diagrams".split(" "), {
    encoding: "utf8",
  }),
);

const browser = await chromium.launch({
  executablePath: process.env.CHROMIUM,
  // Chromium has no sandbox for root, which is who runs in a container.
  chromiumSandbox: false,
});
after(() => browser.close());

const dot = await graphviz(browser);
const mermaids = {
  "mermaid-11": await mermaid(browser, 11),
  "mermaid-13": await mermaid(browser, 13),
};

for (const diagram of diagrams) {
  test(diagram.name, async (t) => {
    const reference = await dot(diagram.dot, png(diagram.name, "graphviz"));
    await t.test("graphviz", () => assertFaithful(reference, diagram));

    for (const [renderer, draw] of Object.entries(mermaids)) {
      await t.test(renderer, async () => {
        const drawing = await draw(diagram.mermaid, png(diagram.name, renderer));
        // The two formats are escaped by different code, and drawn by different programs.
        assert.deepEqual(describe(drawing), describe(reference));
        assertFaithful(drawing, diagram);
        assert.deepEqual(collisions(drawing), []);
      });
    }
  });
}

for (const [renderer, draw] of Object.entries(mermaids)) {
  for (const { name, markdown, source } of pages) {
    test(`${renderer} draws the page of ${name} readably at GitHub's width`, async () => {
      /** @type {Drawing} */
      const all = { shapes: [], arrows: [] };
      for (const [index, [, text]] of [...markdown.matchAll(/```mermaid\n(.*?)```/gs)].entries()) {
        const drawing = await draw(text, png(`${name}-page-${index}`, renderer));
        const font = drawing.font * Math.min(1, PAGE_WIDTH / drawing.width);
        assert.ok(font >= SMALLEST_READABLE_FONT, `diagram ${index} has text of ${font} px`);
        assert.deepEqual(collisions(drawing), []);
        all.shapes.push(...drawing.shapes);
        all.arrows.push(...drawing.arrows);
      }
      assert.deepEqual(absent(source, all), []);
    });
  }

  test(`${renderer} says why it does not draw a huge brain`, async () => {
    const drawing = await draw(oversized, png("Oversized", renderer));
    const texts = drawing.shapes.map(({ text }) => text);
    assert.deepEqual(texts, ["Too large for Mermaid. Draw GRAPH.dot() instead."]);
  });

  test(`${renderer} is seen to spoil a label that is not escaped`, async () => {
    const text = "stateDiagram-v2\n  A --> B : when a*b*c\n";
    const drawing = await draw(text, png("Unescaped", renderer));
    assert.deepEqual(absent(["A", "B", "when", "a*b*c"], drawing), ["a*b*c"]);
  });
}

/** @type {(drawing: Drawing, diagram: Diagram) => void} */
function assertFaithful(drawing, { source, missed }) {
  assert.deepEqual(absent(source, drawing), []);
  assert.deepEqual(shadedStates(drawing), [...new Set(missed)].sort());
}

/**
 * The texts that are drawn less often than they are written.
 * @type {(source: string[], drawing: Drawing) => string[]}
 */
function absent(source, { shapes, arrows }) {
  const drawn = [...shapes, ...arrows].map(({ text }) => unwrapped(text)).join("\n");
  return source.filter((text) => {
    const written = source.filter((other) => other === text).length;
    return drawn.split(unwrapped(text)).length - 1 < written;
  });
}

/** @type {(name: string, renderer: string) => string} */
function png(name, renderer) {
  return fileURLToPath(new URL(`../../target/diagrams/${name}.${renderer}.png`, import.meta.url));
}
