// All that the page knows. Polls and controls `update` it, and each panel draws it.

/** @import { Chart, Detail, List, Scene, Status, Timeline, Transition, Why } from "./protocol.js" */

/**
 * @typedef {{ detail: Detail, why: Why, timeline: Timeline, chart: Chart }} Watched
 * @typedef {{ search?: string, kind?: string, state?: string, flip_flopping?: true }} Filter
 * @typedef {Pick<Transition, "from" | "to" | "rule">} Move
 *
 * @typedef {object} Session
 * @property {{ code: string, message: string } | null} trouble Why the last poll failed.
 * @property {Status | null} status
 * @property {Filter} filter
 * @property {{ offset: number, limit: number }} range The rows of the list that are in view.
 * @property {List | null} list
 * @property {Scene | null} scene
 * @property {string | null} selected
 * @property {Watched | null} watched The last that was heard of the selected agent.
 * @property {boolean} despawned
 * @property {Why | null} moment A past transition, shown in place of the present.
 * @property {Move | null} hovered
 */

/** @type {Readonly<Session>} */
export const session = {
  trouble: null,
  status: null,
  filter: {},
  range: { offset: 0, limit: 60 },
  list: null,
  scene: null,
  selected: new URLSearchParams(location.hash.slice(1)).get("agent"),
  watched: null,
  despawned: false,
  moment: null,
  hovered: null,
};

/** @type {(() => void)[]} */
const panels = [];
let drawing = false;

/** @param {() => void} draw Called after each change, once a frame at most. */
export function onChange(draw) {
  panels.push(draw);
}

/** @param {Partial<Session>} [change] */
export function update(change) {
  Object.assign(session, change);
  if (drawing) return;
  drawing = true;
  requestAnimationFrame(() => {
    drawing = false;
    for (const draw of panels) draw();
  });
}

/** @param {string} agent */
export function select(agent) {
  if (agent === session.selected) return;
  history.replaceState(null, "", `#${new URLSearchParams({ agent })}`);
  update({ selected: agent, despawned: false, moment: null, hovered: null });
}
