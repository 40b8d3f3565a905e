// Numbers and names, as the page words them.

/** @type {(time: number) => string} */
export const seconds = (time) => `${time.toFixed(2)}s`;

/** @type {(number: number) => string} */
export const count = (number) => number.toLocaleString("en");

/**
 * A state's name without its hosts'. The root of an embedded brain goes by its host's.
 * @type {(id: string | null) => string}
 */
export const stateName = (id) => id?.split("/").findLast(Boolean) ?? "root";

/** @type {(path: string) => string} */
export const fileName = (path) => path.split(/[/\\]/).at(-1) ?? path;

/** @type {Map<string, number>} */
const hues = new Map();

/**
 * Gives a node the hue that its state has in every panel.
 * @type {(node: HTMLElement, state: string) => void}
 */
export function tint(node, state) {
  const name = stateName(state);
  // Steps of the golden angle keep states that appear one after another far apart.
  if (!hues.has(name)) hues.set(name, (250 + hues.size * 137.5) % 360);
  node.style.setProperty("--hue", String(hues.get(name)));
}
