// The shapes that the game draws. A click selects an agent, and a drag pans.

import { aim, isPanned, panBy, project, recentre, zoomBy } from "./camera.js";
import { byId, keyedList, setAttributes, setText, svgElement } from "./dom.js";
import { count } from "./format.js";
import { select, session } from "./session.js";
import { agentAt, agentShapes, geometry, middle } from "./shape.js";

/** @import { Shape } from "./protocol.js" */

/** How many pixels the pointer may slip in a click before it is a drag. */
const SLIP = 4;
/** With more bodies than this, only the selected one is labelled. */
const MOST_LABELS = 16;
const LAYERS = ["zone", "wall", "body", "marker"];

const picture = byId("scene", SVGSVGElement);
/** The agents' shapes as they were last drawn, from the bottom to the top. */
let drawn = /** @type {Shape[]} */ ([]);
/** @type {{ x: number, y: number, agent: string | null, isDrag: boolean } | null} */
let press = null;
let followed = session.selected;

/** @param {MouseEvent} event */
function agentUnder({ clientX, clientY }) {
  const origin = picture.getBoundingClientRect();
  return agentAt(drawn, clientX - origin.x, clientY - origin.y);
}

picture.addEventListener("pointerdown", (event) => {
  if (event.button !== 0) return;
  // The agent is picked now, since it may have moved on when the button comes up.
  press = { x: event.clientX, y: event.clientY, agent: agentUnder(event), isDrag: false };
  picture.setPointerCapture(event.pointerId);
});
picture.addEventListener("pointermove", (event) => {
  if (!press) return void picture.classList.toggle("aiming", agentUnder(event) !== null);
  const [right, down] = [event.clientX - press.x, event.clientY - press.y];
  if (!press.isDrag && Math.hypot(right, down) <= SLIP) return;
  press = { x: event.clientX, y: event.clientY, agent: null, isDrag: true };
  panBy(right, down);
});
picture.addEventListener("pointerup", () => press?.agent && select(press.agent));
picture.addEventListener("lostpointercapture", () => (press = null));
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
byId("recentre").addEventListener("click", recentre);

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
  /** @type {(shape: Shape) => number} */
  const height = (shape) => LAYERS.indexOf(shape.role) + (isSelected(shape) ? 0.5 : 0);
  const sorted = shapes.toSorted((a, b) => height(a) - height(b));
  drawn = agentShapes(sorted);

  if (followed !== session.selected) recentre();
  followed = session.selected;
  const target = drawn.find(isSelected);
  if (bounds) aim(picture.getBoundingClientRect(), bounds, target && middle(target));
  byId("recentre").hidden = !isPanned();
  showShapes(sorted);

  const few = shapes.filter(({ role }) => role === "body").length <= MOST_LABELS;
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
