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

/**
 * Gives a node the hue that its state has in every panel.
 * @type {(node: HTMLElement, state: string) => void}
 */
export function tint(node, state) {
  let hash = 0;
  for (const letter of stateName(state)) hash = (hash * 31 + letter.charCodeAt(0)) % 9973;
  node.style.setProperty("--hue", String((hash * 137) % 360));
}
