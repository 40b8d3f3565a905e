// Breakpoints, which the game keeps, so that they outlive the page.

import { ask } from "./api.js";
import { byId, element, keyedList, setAttributes } from "./dom.js";
import { attempt } from "./notices.js";
import { showStatus } from "./poll.js";
import { session, shownKind } from "./session.js";

/** @import { Breakpoint } from "./protocol.js" */

/**
 * Those that the selected agent, or any of the selected kind, would hit on entering a state.
 * @param {string} state
 */
export function breakpointsOn(state) {
  const [id, kind] = [session.watched?.detail.agent.id, shownKind()];
  return (session.status?.breakpoints ?? []).filter(
    (point) => point.kind === kind && point.state === state && (point.agent ?? id) === id,
  );
}

/** @type {(state: string, forThisAgentAlone: boolean) => void} */
export function toggleBreakpoint(state, forThisAgentAlone) {
  const [id = null, kind] = [session.watched?.detail.agent.id, shownKind()];
  if (kind === undefined) return;
  const existing = breakpointsOn(state);
  for (const point of existing) set(point, false);
  if (existing.length === 0) set({ kind, state, agent: forThisAgentAlone ? id : null }, true);
}

/** @type {(point: Breakpoint, enabled: boolean) => void} */
function set(point, enabled) {
  attempt(async () => showStatus(await ask("set_breakpoint", { ...point, enabled })));
}

/** @type {(point: Breakpoint) => string} */
const describe = ({ kind, state, agent }) => `${kind}${agent ? ` ${agent}` : ""} enters ${state}`;

const showList = keyedList(byId("breakpoint-list"), describe, (point) => {
  const node = element("button", "chip", describe(point));
  node.title = "Remove this breakpoint";
  node.addEventListener("click", () => set(point, false));
  return {
    node,
    show() {
      const { kind, state, agent } = session.status?.hit ?? {};
      const isHit = kind === point.kind && state === point.state && (point.agent ?? agent) === agent;
      setAttributes(node, { "data-hit": isHit || null });
    },
  };
});

export function drawBreakpoints() {
  const points = session.status?.breakpoints ?? [];
  byId("breakpoints").hidden = points.length === 0;
  showList(points);
}
