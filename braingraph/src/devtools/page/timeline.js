// The agent's states over time, with its transitions and the times for which it was suspended.

import { byId, element, keyedList, setText } from "./dom.js";
import { seconds, stateName, tint } from "./format.js";
import { isAfter } from "./frames.js";
import { transitionButton, transitionKey } from "./history.js";
import { assignLanes } from "./lanes.js";
import { isHeld, shownPast } from "./past.js";
import { seekNear } from "./player.js";
import { session, update } from "./session.js";

/** @import { Lanes } from "./lanes.js" */
/** @import { Span } from "./protocol.js" */
/** @typedef {Span & Lanes} Bar */

const track = byId("track");
const length = byId("window", HTMLSelectElement);
/** The stretch of time in view, the latest time that is known, and the number of lanes. */
let view = { start: 0, length: 1, now: 0, lanes: 0 };

length.addEventListener("change", () => update({ timelineLength: Number(length.value) }));
track.addEventListener("click", ({ target, clientX }) => {
  if (target instanceof HTMLButtonElement) return;
  const { left, width } = track.getBoundingClientRect();
  seekNear(view.start + ((clientX - left) / width) * view.length);
});

/** @type {(time: number) => number} */
const percent = (time) => ((time - view.start) / view.length) * 100;

/** @type {(node: HTMLElement, bar: Bar, lanes: number, what: string) => void} */
function place(node, { from, to, first }, lanes, what) {
  const left = Math.max(0, percent(from));
  node.style.left = `${left}%`;
  node.style.width = `${Math.min(100, percent(to ?? view.now)) - left}%`;
  node.style.top = `${(first / view.lanes) * 100}%`;
  node.style.height = `${(lanes / view.lanes) * 100}%`;
  node.title = `${what}: ${seconds((to ?? view.now) - from)}, from ${seconds(from)}`;
}

/** @type {(bar: Bar, index: number) => number} */
const byPlace = (_, index) => index;

const showBars = keyedList(byId("spans"), byPlace, () => {
  const node = element("div", "span");
  return {
    node,
    show(bar) {
      place(node, bar, 1, bar.state);
      node.classList.toggle("leaf", bar.leaf);
      setText(node, stateName(bar.state));
      tint(node, bar.state);
    },
  };
});

const showSuspensions = keyedList(byId("suspensions"), byPlace, () => {
  const node = element("div", "suspension");
  return {
    node,
    show: (bar) => place(node, bar, bar.end - bar.first, `${bar.state || "The brain"} is suspended`),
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
  const { timeline } = shownPast();
  const { time: now = 0, watched_since: since = 0, transitions = [] } = timeline ?? {};
  const { moment, replayed, watched, timelineLength } = session;
  const visited = moment?.transition?.time ?? Infinity;
  const stretch = replayed?.stretch ?? {
    start: Math.max(0, Math.min(now - timelineLength, visited - timelineLength / 10)),
    length: timelineLength,
  };
  const lanesOf = watched && assignLanes(watched.chart.root);
  view = { ...stretch, now, lanes: lanesOf?.get("")?.end ?? 0 };
  const end = view.start + view.length;

  /** @type {(spans?: Span[]) => Bar[]} */
  const bars = (spans = []) =>
    spans.flatMap((span) => {
      const lanes = lanesOf?.get(span.state);
      return lanes && (span.to ?? now) >= view.start && span.from <= end ? [{ ...span, ...lanes }] : [];
    });
  track.style.setProperty("--lanes", String(view.lanes));
  showBars(bars(timeline?.spans).filter(({ hasBar }) => hasBar));
  showSuspensions(bars(timeline?.suspensions));
  showMarks(transitions.filter(({ time }) => time >= view.start && time <= end));
  // The timeline of an agent that has despawned stays at its end, however far the slider goes.
  byId("playhead").hidden = !replayed || isAfter(replayed.time, end);
  if (replayed) byId("playhead").style.left = `${percent(replayed.time)}%`;

  const gap = { 2: 0.5, 10: 2, 30: 5 }[view.length] ?? 20;
  const first = Math.ceil(view.start / gap);
  const ticks = Array.from({ length: view.length / gap + 1 }, (_, index) => (first + index) * gap);
  showTicks(ticks.filter((time) => percent(time) < 95));
  const notes = [
    since > view.start && `known since ${seconds(since)}`,
    byId("suspensions").hasChildNodes() && "hatched while suspended",
    isHeld() && "held still",
  ];
  setText(byId("timeline-note"), notes.filter(Boolean).join(" · "));
}
