// The agent's states over time: children below their parents, and each region in its own lanes.

import { byId, element, keyedList, setText } from "./dom.js";
import { seconds, stateName, tint } from "./format.js";
import { isHeld, shownTimeline, transitionButton, transitionKey } from "./history.js";
import { session, update } from "./session.js";

/** @import { Span, State } from "./protocol.js" */
/** @typedef {Span & { lane: number, lanes: number }} Bar */

const length = byId("window", HTMLSelectElement);
length.addEventListener("change", () => update());
/** The stretch of time in view, and the latest time that is known. */
let view = { start: 0, length: 1, now: 0 };

/** @type {(time: number) => number} */
const percent = (time) => ((time - view.start) / view.length) * 100;

/**
 * Gives each state a lane, from `first` down, and returns the first lane that is left free. Roots
 * and regions get none, since they last just as long as their parents.
 * @type {(state: State, first: number, lanes: Map<string, number>, hidden?: boolean) => number}
 */
function assignLanes(state, first, lanes, hidden = false) {
  const below = hidden ? first : first + 1;
  if (!hidden) lanes.set(state.id, first);
  const parallel = state.kind === "parallel";
  return state.children.reduce((free, child) => {
    const implied = (parallel || state.kind === "embed") && child.children.length > 0;
    return Math.max(free, assignLanes(child, parallel ? free : below, lanes, implied));
  }, below);
}

/** @type {(bar: Bar, index: number) => number} */
const byPlace = (_, index) => index;

const showBars = keyedList(byId("spans"), byPlace, () => {
  const node = element("div", "span");
  return {
    node,
    show({ state, from, to, lane, lanes, leaf }) {
      const left = Math.max(0, percent(from));
      node.style.left = `${left}%`;
      node.style.width = `${Math.min(100, percent(to ?? view.now)) - left}%`;
      node.style.top = `${(lane / lanes) * 100}%`;
      node.style.height = `${100 / lanes}%`;
      node.classList.toggle("leaf", leaf);
      node.title = `${state}: ${seconds((to ?? view.now) - from)}, from ${seconds(from)}`;
      setText(node, stateName(state));
      tint(node, state);
    },
  };
});

const showMarks = keyedList(byId("marks"), transitionKey, (transition) => {
  const node = element("button", "mark");
  node.tabIndex = -1;
  const button = transitionButton(node, transition);
  return {
    node,
    show(item, index) {
      button.show(item, index);
      node.style.left = `${percent(transition.time)}%`;
    },
  };
});

const showTicks = keyedList(
  byId("ticks"),
  (/** @type {number} */ time) => time,
  (time) => {
    const node = element("span", "tick", `${Number(time.toFixed(1))}s`);
    return { node, show: () => void (node.style.left = `${percent(time)}%`) };
  },
);

export function drawTimeline() {
  const { time: now = 0, watched_since: since = 0, spans = [], transitions = [] } = shownTimeline() ?? {};
  const visited = session.moment?.transition?.time ?? Infinity;
  const span = Number(length.value);
  view = { start: Math.max(0, Math.min(now - span, visited - span / 10)), length: span, now };
  const end = view.start + span;

  /** @type {Map<string, number>} */
  const laneOf = new Map();
  const root = session.watched?.chart.root;
  const lanes = root ? assignLanes(root, 0, laneOf, true) : 0;
  byId("track").style.setProperty("--lanes", String(lanes));
  showBars(
    spans.flatMap((stay) => {
      const lane = laneOf.get(stay.state);
      const inView = (stay.to ?? now) >= view.start && stay.from <= end;
      return lane !== undefined && inView ? [{ ...stay, lane, lanes }] : [];
    }),
  );
  showMarks(transitions.filter(({ time }) => time >= view.start && time <= end));

  const gap = { 2: 0.5, 10: 2, 30: 5 }[span] ?? 20;
  const first = Math.ceil(view.start / gap);
  const ticks = Array.from({ length: span / gap + 1 }, (_, index) => (first + index) * gap);
  showTicks(ticks.filter((time) => percent(time) < 95));
  const notes = [since > view.start && `known since ${seconds(since)}`, isHeld() && "held still"];
  setText(byId("timeline-note"), notes.filter(Boolean).join(" · "));
}
