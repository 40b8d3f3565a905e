// Where the scene's shapes are, and which agent a click on them means.

import { project, scale } from "./camera.js";

/** @import { Shape } from "./protocol.js" */

/** How many pixels a click may miss a body by, since bodies are small and move. */
const REACH = 16;

/** @type {(shape: Shape) => { x: number, y: number, halfHeight: number }} */
export function middle(shape) {
  const { x, y } = shape;
  if (shape.shape === "circle") return { x, y, halfHeight: shape.radius };
  const [width, height] =
    shape.shape === "rect" ? [shape.width, shape.height] : [shape.x2 - x, shape.y2 - y];
  return { x: x + width / 2, y: y + height / 2, halfHeight: Math.abs(height / 2) };
}

/** @type {(shape: Shape) => Record<string, number>} Its SVG attributes, in pixels. */
export function geometry(shape) {
  const [x, y] = project(shape.x, shape.y);
  /** @type {(size: number) => number} */
  const pixels = (size) => Math.max(1.5, size * scale());
  if (shape.shape === "circle") return { cx: x, cy: y, r: pixels(shape.radius) };
  if (shape.shape === "rect") {
    const [width, height] = [pixels(shape.width), pixels(shape.height)];
    return { x, y: y - height, width, height };
  }
  const [x2, y2] = project(shape.x2, shape.y2);
  return { x1: x, y1: y, x2, y2 };
}

/** @type {(shape: Shape, x: number, y: number) => number} In pixels, and zero inside it. */
function distance(shape, x, y) {
  const at = geometry(shape);
  if (shape.shape === "circle") return Math.max(0, Math.hypot(x - at.cx, y - at.cy) - at.r);
  if (shape.shape === "rect") {
    const across = Math.max(0, at.x - x, x - at.x - at.width);
    return Math.hypot(across, Math.max(0, at.y - y, y - at.y - at.height));
  }
  const [dx, dy] = [at.x2 - at.x1, at.y2 - at.y1];
  const along = ((x - at.x1) * dx + (y - at.y1) * dy) / (dx * dx + dy * dy || 1);
  const share = Math.max(0, Math.min(along, 1));
  return Math.hypot(x - at.x1 - share * dx, y - at.y1 - share * dy);
}

/**
 * The shapes that stand for agents: the markers of those with no body, such as corpses, and then
 * the bodies.
 * @type {(shapes: Shape[]) => Shape[]}
 */
export function agentShapes(shapes) {
  const owned = shapes.filter(({ agent }) => agent !== null);
  const bodies = owned.filter(({ role }) => role === "body");
  const embodied = new Set(bodies.map(({ agent }) => agent));
  return [...owned.filter(({ role, agent }) => role === "marker" && !embodied.has(agent)), ...bodies];
}

/**
 * The agent on top at a pixel, or else the nearest within reach.
 * @type {(bottomToTop: Shape[], x: number, y: number) => string | null}
 */
export function agentAt(bottomToTop, x, y) {
  let best = { agent: /** @type {string | null} */ (null), gap: REACH };
  for (const shape of bottomToTop) {
    const gap = distance(shape, x, y);
    if (gap <= best.gap) best = { agent: shape.agent, gap };
  }
  return best.agent;
}
