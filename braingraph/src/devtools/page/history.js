// The list of transitions.

import { byId, element, keyedList, setAttributes } from "./dom.js";
import { seconds, stateName } from "./format.js";
import { drawnPast, isLater, shownPast } from "./past.js";
import { rowKeeper } from "./row-keeper.js";
import { session, update } from "./session.js";
import { backToNow, visit } from "./visit.js";

/** @import { Row } from "./dom.js" */
/** @import { Transition } from "./protocol.js" */

/** @type {(transition: Transition) => string} */
export const transitionKey = ({ number, time }) => `${drawnPast().key} ${number} ${time}`;

/**
 * Makes a button stand for a transition: a click visits it, and a hover draws its arrow.
 * @type {(node: HTMLElement, transition: Transition) => Required<Row<Transition>>}
 */
export function transitionButton(node, transition) {
  const { number, time, from, to, cause, file, line } = transition;
  const isVisited = () => session.moment?.transition?.number === number;
  node.title = `${seconds(time)}: ${stateName(from)} → ${stateName(to)}\n${cause}`;
  if (line !== null) node.title += ` (${file}, line ${line})`;
  node.addEventListener("click", () => (isVisited() ? backToNow() : visit(transition)));
  node.addEventListener("pointerenter", () => update({ hovered: transition }));
  node.addEventListener("pointerleave", () => update({ hovered: null }));
  return {
    node,
    show() {
      const arrived = isVisited() && node.ariaPressed !== "true";
      setAttributes(node, { "aria-pressed": isVisited(), "data-later": isLater(time) || null });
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
const keepRows = rowKeeper(byId("transitions"));

export function drawHistory() {
  showRows(shownPast().timeline?.transitions.toReversed() ?? []);
  keepRows();
}
