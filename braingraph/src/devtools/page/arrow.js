// The arrow from a rule to its target. It keeps to the gaps between boxes, clear of their text.

import { byId, setAttributes, svgElement } from "./dom.js";

/** @import { Move } from "./session.js" */
/** @typedef {[x: number, y: number]} Point */

/** How far from a box the arrow runs. It must fit the gaps that chart.css leaves. */
const CLEARANCE = 9;
const CORNER = 6;
const HEAD = 6;

const chart = byId("chart");
const layer = byId("arrow", SVGSVGElement);
const [shaft, head, tail] = ["path", "polygon", "circle"].map(svgElement);
layer.append(shaft, head, tail);

/** @type {(name: string, id: string | null) => Element | null} */
const find = (name, id) =>
  id === null ? null : chart.querySelector(`[data-${name}="${CSS.escape(id)}"]`);

/** @param {Move | null} move */
export function drawArrow(move) {
  const rule = move && find("rule", move.rule);
  const source = rule?.closest(".state") ?? (move && find("state", move.from));
  const target = move && find("state", move.to);
  for (const old of chart.querySelectorAll(".taken"))
    if (old !== rule) old.classList.remove("taken");
  rule?.classList.add("taken");

  const start = rule ?? source?.firstElementChild;
  setAttributes(layer, { "data-to": start && target ? move.to : null });
  if (!source || !start || !target) return;

  const points = route(start, source, target);
  setAttributes(shaft, { d: rounded(points) });
  setAttributes(tail, { cx: points[0][0], cy: points[0][1], r: 3 });
  const [before, tip] = points.slice(-2);
  const [x, y] = towards(tip, before, HEAD, Infinity);
  const [dx, dy] = [(tip[1] - y) * 0.7, (tip[0] - x) * 0.7];
  setAttributes(head, { points: [tip, [x + dx, y + dy], [x - dx, y - dy]].join(" ") });
}

/** @param {Element} node */
function place(node) {
  const origin = layer.getBoundingClientRect();
  const { x, y, width, height } = node.getBoundingClientRect();
  return new DOMRect(x - origin.x, y - origin.y, width, height);
}

/** @type {(start: Element, source: Element, target: Element) => Point[]} */
function route(start, source, target) {
  const [from, to] = [place(start), place(target)];
  const y = from.top + Math.min(from.height / 2, 10);
  const inwards = source !== target && source.contains(target);
  const edge = place(source).left;
  const gutter = inwards ? edge + 6 : edge - CLEARANCE;
  /** @type {Point[]} */
  const out = [
    [inwards ? edge + 16 : edge, y],
    [gutter, y],
  ];

  const { right } = place(source);
  const alongside = y > to.top + 8 && y < to.bottom - 8;
  if (alongside && to.left > right && to.left - right < 3 * CLEARANCE) {
    return [
      [right - 6, y],
      [to.left, y],
    ];
  }
  const beside = to.left - gutter;
  if (beside > HEAD && beside < 5 * CLEARANCE) {
    const level = Math.abs(to.top + 14 - y) < 8 ? to.top + 24 : to.top + 14;
    return [...out, [gutter, level], [to.left, level]];
  }
  if (alongside && Math.abs(gutter - to.right) < 2 * CLEARANCE) return [out[0], [to.right, y]];
  const [side, lane] =
    to.bottom < y ? [to.bottom, to.bottom + CLEARANCE] : [to.top, to.top - CLEARANCE];
  const x = Math.max(to.left + 28, Math.min(gutter, to.right - 28));
  return x === gutter ? [...out, [x, side]] : [...out, [gutter, lane], [x, lane], [x, side]];
}

/** @param {Point[]} points */
function rounded(points) {
  const corners = points.slice(1, -1).map((corner, index) => {
    const [before, after] = [points[index], points[index + 2]];
    return `L${towards(corner, before, CORNER)} Q${corner} ${towards(corner, after, CORNER)}`;
  });
  return `M${points[0]} ${corners.join(" ")} L${points.at(-1)}`;
}

/** @type {(from: Point, to: Point, distance: number, greatestShare?: number) => Point} */
function towards([x, y], [toX, toY], distance, greatestShare = 0.5) {
  const share = Math.min(greatestShare, distance / (Math.hypot(toX - x, toY - y) || 1));
  return [x + (toX - x) * share, y + (toY - y) * share];
}
