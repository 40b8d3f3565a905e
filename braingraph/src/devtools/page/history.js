// The list of past transitions, and going back to the moment of one.

import { ask } from "./api.js";
import { byId, element, keyedList, setAttributes } from "./dom.js";
import { seconds, stateName } from "./format.js";
import { attempt } from "./notices.js";
import { historyKey, session, update } from "./session.js";
import { notify } from "./toast.js";

/** @import { Row } from "./dom.js" */
/** @import { Timeline, Transition } from "./protocol.js" */

const panels = [byId("track"), byId("history-list")];
/** @type {{ key?: string, agent?: string, timeline?: Timeline }} */
let shown = {};
/** The transition last asked for. An answer about any other has been overtaken. */
let wanted = -1;

/** Whether the past stands still, so that a transition does not slide from under the pointer. */
export function isHeld() {
  const aiming = !session.status?.paused && panels.some((panel) => panel.matches(":hover"));
  return aiming || session.moment !== null;
}

export function shownTimeline() {
  const { status } = session;
  const watched = session.watched?.run === status?.run ? session.watched : null;
  const key = historyKey(watched);
  if (key !== shown.key || !isHeld()) {
    shown = { key, agent: watched?.detail.agent.id, timeline: watched?.timeline };
  }
  return shown.timeline;
}

export function backToNow() {
  wanted = -1;
  update({ moment: null });
}

/** @param {1 | -1} direction Goes to the next or the previous transition. */
export function moveInTime(direction) {
  const transitions = shownTimeline()?.transitions ?? [];
  const current = transitions.findIndex(
    ({ number }) => number === session.moment?.transition?.number,
  );
  const next = transitions[Math.max(0, (current < 0 ? transitions.length : current) + direction)];
  if (next) visit(next);
  else backToNow();
}

/** @param {Transition} transition */
function visit({ number, time }) {
  const { key, agent } = shown;
  wanted = number;
  attempt(async () => {
    const moment = await ask("explain", { agent, transition: number });
    if (wanted !== number || agent !== session.selected) return;
    // The game may have begun again, and given the number to another, before a poll could say so.
    shownTimeline();
    if (key === shown.key && moment.transition?.time === time) update({ moment });
    else notify("The game has dropped the history of that moment.", "note");
  });
}

/** @type {(transition: Transition) => string} */
export const transitionKey = ({ number, time }) => `${shown.key} ${number} ${time}`;

/**
 * Makes a button stand for a transition: a click visits it, and a hover draws its arrow.
 * @type {(node: HTMLElement, transition: Transition) => Required<Row<Transition>>}
 */
export function transitionButton(node, transition) {
  const { number, time, from, to, cause, line } = transition;
  const isVisited = () => session.moment?.transition?.number === number;
  node.title = `${seconds(time)}: ${stateName(from)} → ${stateName(to)}\n${cause}`;
  if (line !== null) node.title += ` (line ${line})`;
  node.addEventListener("click", () => (isVisited() ? backToNow() : visit(transition)));
  node.addEventListener("pointerenter", () => update({ hovered: transition }));
  node.addEventListener("pointerleave", () => update({ hovered: null }));
  return {
    node,
    show() {
      const arrived = isVisited() && node.ariaPressed !== "true";
      setAttributes(node, { "aria-pressed": isVisited() });
      if (arrived && node.matches(".transition")) node.scrollIntoView({ block: "nearest" });
    },
  };
}

const showRows = keyedList(byId("transitions"), transitionKey, (transition) => {
  const { time, from, to, cause } = transition;
  const node = element(
    "button",
    "transition",
    element("span", "figure", seconds(time)),
    element("span", "move", `${stateName(from)} → ${stateName(to)}`),
    element("span", "cause", cause),
  );
  return transitionButton(node, transition);
});

byId("live").addEventListener("click", backToNow);
byId("transitions").addEventListener("keydown", ({ key, target }) => {
  if (!(target instanceof Element)) return;
  const next = { ArrowDown: target.nextElementSibling, ArrowUp: target.previousElementSibling }[
    key
  ];
  if (next instanceof HTMLElement) next.focus();
});

export function drawHistory() {
  showRows(shownTimeline()?.transitions.toReversed() ?? []);
  // One stop for Tab, not sixty-four. The arrow keys reach the rest.
  const rows = [...byId("transitions").children];
  const stop = rows.find((row) => row === document.activeElement) ?? rows[0];
  for (const row of rows) setAttributes(row, { tabindex: row === stop ? 0 : -1 });
}
