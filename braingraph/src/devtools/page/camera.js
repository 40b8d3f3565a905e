// Which part of the scene is in view. It follows the selected agent until the user pans.

import { update } from "./session.js";

/** @import { Bounds } from "./protocol.js" */
/** @typedef {{ x: number, y: number }} Point */

const PADDING = 12;

let zoom = 1;
/** The point of the game in the middle of the panel, and the pixels to one of its units. */
let view = { x: 0, y: 0, scale: 1 };
let panel = { width: 0, height: 0 };
let panned = false;

export const scale = () => view.scale;
export const isPanned = () => panned;

/**
 * From the game's units to pixels. The game's y is up.
 * @type {(x: number, y: number) => [number, number]}
 */
export const project = (x, y) => [
  panel.width / 2 + (x - view.x) * view.scale,
  panel.height / 2 - (y - view.y) * view.scale,
];

/** @param {number} factor */
export function zoomBy(factor) {
  zoom = Math.max(1, Math.min(zoom * factor, 64));
  update();
}

/** @type {(right: number, down: number) => void} Moves the picture by so many pixels. */
export function panBy(right, down) {
  panned = true;
  view = { ...view, x: view.x - right / view.scale, y: view.y + down / view.scale };
  update();
}

export function recentre() {
  panned = false;
  update();
}

/**
 * Fits the bounds to the panel. When zoomed in, follows the target within them.
 * @type {(size: typeof panel, bounds: Bounds, target?: Point) => void}
 */
export function aim(size, bounds, target) {
  panel = size;
  const [across, down] = [panel.width - 2 * PADDING, panel.height - 2 * PADDING];
  const fit = Math.min(across / bounds.width, down / bounds.height);
  const scale = zoom * (Number.isFinite(fit) && fit > 0 ? fit : 1);

  /** @type {(start: number, length: number, pixels: number, wanted?: number) => number} */
  function centre(start, length, pixels, wanted = start + length / 2) {
    const reach = pixels / scale / 2;
    const half = Math.min(length / 2, reach);
    const withinBounds = Math.max(start + half, Math.min(wanted, start + length - half));
    // A target outside the bounds is still kept in view.
    return Math.max(wanted - reach, Math.min(withinBounds, wanted + reach));
  }
  view = {
    scale,
    x: panned ? view.x : centre(bounds.x, bounds.width, across, target?.x),
    y: panned ? view.y : centre(bounds.y, bounds.height, down, target?.y),
  };
}
