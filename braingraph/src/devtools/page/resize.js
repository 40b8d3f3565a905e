// The handles between panels. Each sets one size of the layout, which the browser remembers.

import { byId, setAttributes } from "./dom.js";

/**
 * @typedef {object} Handle
 * @property {string} panel The panel's id. Its size is the CSS variable `--<id>-size`.
 * @property {"left" | "right" | "top"} edge The panel's edge that the handle is on.
 * @property {number} least In pixels.
 * @property {number} most In hundredths of the window, so that the other panels keep some room.
 */

/** @type {Handle[]} */
const HANDLES = [
  { panel: "crowd", edge: "right", least: 150, most: 30 },
  { panel: "inspector", edge: "left", least: 220, most: 45 },
  { panel: "dock", edge: "top", least: 90, most: 55 },
  { panel: "counts", edge: "top", least: 34, most: 50 },
  { panel: "stage", edge: "right", least: 150, most: 50 },
  { panel: "history", edge: "left", least: 180, most: 35 },
];
const KEY_STEP = 16;

/** @param {Handle} handle */
function listen({ panel, edge, least, most }) {
  const node = byId(`${panel}-handle`);
  const name = `${panel}-size`;
  const isHeight = edge === "top";
  const growth = edge === "right" ? 1 : -1;
  const size = () => byId(panel).getBoundingClientRect()[isHeight ? "height" : "width"];
  const largest = () => ((isHeight ? innerHeight : innerWidth) * most) / 100;

  /** @param {number} pixels */
  function apply(pixels) {
    const value = `clamp(${least}px, ${pixels}px, ${most}${isHeight ? "vh" : "vw"})`;
    document.body.style.setProperty(`--${name}`, value);
  }

  /** @param {number} pixels */
  function resize(pixels) {
    const allowed = Math.round(Math.max(least, Math.min(pixels, largest())));
    apply(allowed);
    localStorage.setItem(name, String(allowed));
  }

  function reset() {
    document.body.style.removeProperty(`--${name}`);
    localStorage.removeItem(name);
  }

  const remembered = Number(localStorage.getItem(name));
  if (remembered > 0 && Number.isFinite(remembered)) apply(remembered);

  /** @type {(event: PointerEvent) => number} */
  const along = (event) => growth * (isHeight ? event.clientY : event.clientX);
  let grip = 0;
  node.addEventListener("pointerdown", (event) => {
    if (event.button !== 0) return;
    grip = size() - along(event);
    node.setPointerCapture(event.pointerId);
  });
  node.addEventListener("pointermove", (event) => {
    if (node.hasPointerCapture(event.pointerId)) resize(grip + along(event));
  });
  node.addEventListener("dblclick", reset);
  node.addEventListener("keydown", (event) => {
    const arrows = isHeight ? ["ArrowUp", "ArrowDown"] : ["ArrowLeft", "ArrowRight"];
    const direction = [-1, 1][arrows.indexOf(event.key)];
    if (direction) resize(size() + direction * growth * KEY_STEP);
    else if (event.key === "Enter") reset();
    else return;
    event.preventDefault();
  });

  setAttributes(node, {
    role: "separator",
    tabindex: 0,
    title: "Drag, or use the arrow keys. A double click or Enter resets it.",
    "aria-controls": panel,
    "aria-orientation": isHeight ? "horizontal" : "vertical",
    "aria-valuemin": least,
  });
  new ResizeObserver(() => {
    const [now, max] = [size(), largest()].map(Math.round);
    setAttributes(node, { "aria-valuenow": now, "aria-valuemax": max });
  }).observe(byId(panel));
}

export function listenForResizing() {
  HANDLES.forEach(listen);
}
