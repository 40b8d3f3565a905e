// Each running branch: its step, and below that the calls and steps around it.

import { byId, element, keyedList, setText } from "./dom.js";
import { seconds } from "./format.js";
import { session } from "./session.js";

/** @import { Running, Stop } from "./protocol.js" */

/** @type {(stop: Stop & { branch?: number | null }) => string} */
export function stopText({ label, time_left, branch }) {
  if (branch) return `branch ${branch} of ${label}`;
  return time_left === null ? label : `${label} · ${seconds(time_left)} left`;
}

const showBranches = keyedList(
  byId("branch-list"),
  (/** @type {Running} */ _, index) => index,
  () => {
    const [step, stack] = [element("code"), element("div", "stack")];
    return {
      node: element("li", "", step, stack),
      show(running) {
        setText(step, stopText(running));
        setText(stack, [running.state, ...running.within.map(stopText)].join(" › "));
      },
    };
  },
);

export function drawBranches() {
  const running = session.watched?.detail.running ?? [];
  // The Now panel says all that there is to say of a plain sequence.
  byId("branches").hidden = running.every(({ within }) => within.length === 0);
  showBranches(running);
}
