// The shapes that the game draws. A click selects the nearest body.

import { byId, keyedList, setAttributes, setText, svgElement } from "./dom.js";
import { count } from "./format.js";
import { select, session, update } from "./session.js";

/** @import { Bounds, Shape } from "./protocol.js" */

const PADDING = 12;
/** How many pixels a click may miss a body by, since bodies are small and move. */
const REACH = 16;
/** With more bodies than this, only the selected one is labelled. */
const MOST_LABELS = 16;
const LAYERS = ["zone", "wall", "body", "marker"];

const picture = byId("scene", SVGSVGElement);
let zoom = 1;
/** From the game's units to pixels. The game's y is up. */
let camera = { scale: 1, x: 0, y: 0 };

/** @type {(x: number, y: number) => [number, number]} */
const project = (x, y) => [camera.x + x * camera.scale, camera.y - y * camera.scale];

/** @param {number} factor */
export function zoomBy(factor) {
  zoom = Math.max(1, Math.min(zoom * factor, 64));
  update();
}

const bodies = () => session.scene?.shapes.filter(({ role }) => role === "body") ?? [];

/** @type {(shape: Shape) => { x: number, y: number, halfHeight: number }} */
function middle(shape) {
  const { x, y } = shape;
  if (shape.shape === "circle") return { x, y, halfHeight: shape.radius };
  const [width, height] =
    shape.shape === "rect" ? [shape.width, shape.height] : [shape.x2 - x, shape.y2 - y];
  return { x: x + width / 2, y: y + height / 2, halfHeight: Math.abs(height / 2) };
}

/** @param {MouseEvent} event */
function agentAt(event) {
  const origin = picture.getBoundingClientRect();
  let nearest = { agent: /** @type {string | null} */ (null), distance: Infinity };
  for (const body of bodies()) {
    const centre = middle(body);
    const [x, y] = project(centre.x, centre.y);
    const distance = Math.hypot(origin.x + x - event.clientX, origin.y + y - event.clientY);
    const within = distance < centre.halfHeight * camera.scale + REACH;
    if (body.agent && within && distance < nearest.distance)
      nearest = { agent: body.agent, distance };
  }
  return nearest.agent;
}

picture.addEventListener("pointerdown", (event) => {
  const agent = agentAt(event);
  if (agent) select(agent);
});
picture.addEventListener("pointermove", (event) => {
  picture.classList.toggle("aiming", agentAt(event) !== null);
});
picture.addEventListener(
  "wheel",
  (event) => {
    event.preventDefault();
    zoomBy(2 ** (-event.deltaY / 400));
  },
  { passive: false },
);
byId("zoom-in").addEventListener("click", () => zoomBy(1.5));
byId("zoom-out").addEventListener("click", () => zoomBy(1 / 1.5));

/**
 * Fits the bounds to the panel. When zoomed in, follows the selected agent within them.
 * @param {Bounds} bounds
 */
function aim(bounds) {
  const { width, height } = picture.getBoundingClientRect();
  const [across, down] = [width - 2 * PADDING, height - 2 * PADDING];
  const fit = Math.min(across / bounds.width, down / bounds.height);
  const scale = zoom * (Number.isFinite(fit) && fit > 0 ? fit : 1);
  const body = bodies().find(({ agent }) => agent === session.selected);
  /** @type {(start: number, size: number, pixels: number, wanted?: number) => number} */
  const centre = (start, size, pixels, wanted = start + size / 2) => {
    const half = Math.min(size, pixels / scale) / 2;
    return Math.max(start + half, Math.min(wanted, start + size - half));
  };
  camera = {
    scale,
    x: width / 2 - scale * centre(bounds.x, bounds.width, across, body && middle(body).x),
    y: height / 2 + scale * centre(bounds.y, bounds.height, down, body && middle(body).y),
  };
}

/** @type {(shape: Shape) => Record<string, number>} */
function geometry(shape) {
  const [x, y] = project(shape.x, shape.y);
  /** @type {(size: number) => number} */
  const pixels = (size) => Math.max(1.5, size * camera.scale);
  if (shape.shape === "circle") return { cx: x, cy: y, r: pixels(shape.radius) };
  if (shape.shape === "rect") {
    return {
      x,
      y: y - pixels(shape.height),
      width: pixels(shape.width),
      height: pixels(shape.height),
    };
  }
  const [x2, y2] = project(shape.x2, shape.y2);
  return { x1: x, y1: y, x2, y2 };
}

/** @type {(shape: Shape) => boolean} */
const isSelected = ({ agent }) => agent !== null && agent === session.selected;
/** @type {(shape: Shape) => string} */
const classOf = (shape) => `${shape.role}${isSelected(shape) ? " selected" : ""}`;
/** @type {(shape: Shape, index: number) => string} */
const keyOf = ({ shape }, index) => `${shape} ${index}`;

const showShapes = keyedList(byId("shapes", SVGGElement), keyOf, ({ shape }) => {
  const node = svgElement(shape === "circle" || shape === "rect" ? shape : "line");
  return {
    node,
    show(item) {
      setAttributes(node, { ...geometry(item), class: classOf(item), "data-agent": item.agent });
    },
  };
});

/** The labels placed so far in this drawing. */
let placed = /** @type {{ x: number, y: number, half: number }[]} */ ([]);

const showLabels = keyedList(byId("labels", SVGGElement), keyOf, () => {
  const node = svgElement("text");
  return {
    node,
    show(shape) {
      const centre = middle(shape);
      const half = 3 * (shape.label?.length ?? 0) + 2;
      // A zone's label goes in its corner, clear of the body that the zone surrounds.
      const inCorner = shape.role === "zone" && shape.shape === "rect";
      const [at, top] = project(
        inCorner ? shape.x + shape.width : centre.x,
        centre.y + centre.halfHeight,
      );
      const x = inCorner ? at - half : at;
      const label = { x, y: top - 5, half };
      /** @type {(other: typeof label) => boolean} */
      const overlaps = (other) =>
        Math.abs(other.x - x) < other.half + label.half && Math.abs(other.y - label.y) < 11;
      while (placed.some(overlaps)) label.y -= 4;
      placed.push(label);
      setText(node, shape.label ?? "");
      setAttributes(node, { x, y: label.y, class: classOf(shape) });
    },
  };
});

export function drawScene() {
  const { bounds, shapes = [], truncated } = session.scene ?? {};
  if (bounds) aim(bounds);
  /** @type {(shape: Shape) => number} */
  const height = (shape) => LAYERS.indexOf(shape.role) + (isSelected(shape) ? 0.5 : 0);
  const sorted = shapes.toSorted((a, b) => height(a) - height(b));
  showShapes(sorted);

  const few = bodies().length <= MOST_LABELS;
  placed = [];
  showLabels(
    sorted
      .filter((shape) => shape.label && (isSelected(shape) || (few && shape.role !== "zone")))
      .reverse()
      .slice(0, 2 * MOST_LABELS),
  );

  const cut = truncated ? `only the first ${count(shapes.length)} shapes` : "";
  setText(byId("scene-note"), bounds === null ? "the game draws none" : cut);
}
