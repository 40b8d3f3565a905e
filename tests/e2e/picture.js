// What a person would learn from a drawing, as sentences that can be compared.

/** @import { Area, Drawing, Point, Shape } from "./measure.js" */

const SHADE = "rgb(216, 216, 216)";

/**
 * One sentence for each box and each arrow, sorted.
 * @param {Drawing} drawing
 */
export function describe({ shapes, arrows }) {
  const frames = shapes
    .filter((shape) => shape.kind === "frame")
    .sort((a, b) => a.area.top - b.area.top);

  /** @param {Shape} shape */
  const name = (shape) =>
    frames
      .filter((frame) => frame !== shape && contains(frame.area, shape.area))
      .concat(shape)
      // A long title wraps in some renderers, so what is in its brackets is left out.
      .map(({ title }) => title.split("(")[0].trim())
      .join(" / ");

  const ends = shapes.filter((shape) => shape.kind !== "frame");
  /** @param {Point} point */
  const touched = (point) =>
    ends.reduce((a, b) => (toBorder(point, b.area) < toBorder(point, a.area) ? b : a));

  const sentences = [];
  for (const shape of shapes.filter(({ text }) => text)) {
    sentences.push(`${shape.kind} ${name(shape)}: ${unwrapped(shape.text)}`);
    if (shape.doubled) sentences.push(`final ${name(shape)}`);
    if (shape.fills.includes(SHADE)) sentences.push(`shaded ${name(shape)}`);
  }
  for (const { tail, head, text } of arrows) {
    const [from, to] = [touched(tail), touched(head)];
    sentences.push(
      to.kind === "end"
        ? `final ${name(from)}`
        : `arrow ${name(from)} → ${name(to)}: ${unwrapped(text)}`,
    );
  }
  return sentences.sort();
}

/**
 * The names of the shaded states, sorted and without repeats.
 * @param {Drawing} drawing
 */
export function shadedStates({ shapes }) {
  const titles = shapes
    .filter(({ fills }) => fills.includes(SHADE))
    .map(({ title }) => title.split(/[ (]/)[0]);
  return [...new Set(titles)].sort();
}

/**
 * The pairs of texts that lie on top of each other.
 * @param {Drawing} drawing
 */
export function collisions({ shapes, arrows }) {
  const boxes = shapes.filter(({ kind }) => kind === "box");
  const texts = [...boxes.map(({ text, area }) => ({ text, lines: [area] })), ...arrows];
  return texts.flatMap((a, index) =>
    texts
      .slice(index + 1)
      .filter((b) => a.lines.some((line) => b.lines.some((other) => overlap(line, other))))
      .map((b) => [a.text, b.text]),
  );
}

/**
 * Text without its spaces, since a renderer may break a line anywhere. `∷` stands for `::`.
 * @param {string} text
 */
export const unwrapped = (text) => text.replace(/\s/g, "").replace(/∷/g, "::");

/** @type {(outer: Area, inner: Area) => boolean} */
const contains = (outer, inner) =>
  outer.left <= inner.left &&
  outer.top <= inner.top &&
  inner.right <= outer.right &&
  inner.bottom <= outer.bottom;

/**
 * Text has a margin, so a few pixels hide nothing.
 * @type {(a: Area, b: Area) => boolean}
 */
const overlap = (a, b) =>
  Math.min(a.right, b.right) - Math.max(a.left, b.left) > 3 &&
  Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 3;

/**
 * The distance to the nearest side, from inside or out.
 * @type {(point: Point, area: Area) => number}
 */
function toBorder({ x, y }, area) {
  const dx = Math.max(area.left - x, x - area.right);
  const dy = Math.max(area.top - y, y - area.bottom);
  return dx > 0 && dy > 0 ? Math.hypot(dx, dy) : Math.abs(Math.max(dx, dy));
}
