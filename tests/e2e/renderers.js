// The real programs that draw a diagram, each behind the same call.

import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";

import { measure } from "./measure.js";

/** @import { Browser, Page } from "playwright-core" */
/** @import { Drawing } from "./measure.js" */

/** @typedef {Drawing & { width: number, font: number }} Picture Its smallest font, in pixels. */
/** @typedef {(text: string, png: string) => Promise<Picture>} Renderer */

/** @type {(browser: Browser, version: number) => Promise<Renderer>} */
export async function mermaid(browser, version) {
  const page = await blankPage(browser);
  const script = new URL(`node_modules/mermaid-${version}/dist/mermaid.min.js`, import.meta.url);
  await page.addScriptTag({ path: fileURLToPath(script) });
  await pinFont(page);

  return async (text, png) => {
    const svg = await page.evaluate(async (text) => {
      document.body.replaceChildren();
      const { svg } = await Reflect.get(window, "mermaid").render("diagram", text);
      return svg;
    }, text);
    return show(page, svg, png);
  };
}

/** @type {(browser: Browser) => Promise<Renderer>} */
export async function graphviz(browser) {
  const page = await blankPage(browser);
  return async (text, png) => {
    const dot = spawnSync("dot", ["-Tsvg"], { input: text, encoding: "utf8" });
    // Graphviz only warns of an edge that it cannot draw as asked.
    if (dot.status !== 0 || dot.stderr) throw new Error(`dot: ${dot.error ?? dot.stderr}`);
    return show(page, dot.stdout, png);
  };
}

/** @param {Browser} browser */
async function blankPage(browser) {
  const page = await browser.newPage({ offline: true });
  await page.setContent("<!doctype html><body></body>");
  return page;
}

/**
 * Layout depends on the font, so one from npm stands in for Mermaid 11's first choice.
 * @param {Page} page
 */
async function pinFont(page) {
  const path = "node_modules/@fontsource/arimo/files/arimo-latin-400-normal.woff2";
  const bytes = [...readFileSync(new URL(path, import.meta.url))];
  await page.evaluate(async (bytes) => {
    document.fonts.add(await new FontFace("trebuchet ms", new Uint8Array(bytes)).load());
  }, bytes);
}

/** @type {(page: Page, svg: string, png: string) => Promise<Picture>} */
async function show(page, svg, png) {
  await page.evaluate((svg) => {
    document.body.innerHTML = svg;
    // Mermaid shrinks a picture to fit the window, and distances are judged at full size.
    const picture = document.querySelector("svg");
    picture?.style.setProperty("width", picture.style.maxWidth);
  }, svg);
  await page.locator("body > svg").screenshot({ path: png });
  const size = await page.evaluate(() => {
    const texts = [...document.querySelectorAll("span, text, tspan")].filter((it) => it.textContent);
    return {
      width: document.querySelector("svg")?.getBoundingClientRect().width ?? NaN,
      font: Math.min(...texts.map((text) => parseFloat(getComputedStyle(text).fontSize))),
    };
  });
  return { ...(await page.evaluate(measure)), ...size };
}
