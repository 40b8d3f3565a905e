// All that the page knows. Polls and controls `update` it, and each panel draws it.

/** @import { Chart, Detail, KindParams, List, Scene, SignalSample, Status, Timeline, Transition, Why } from "./protocol.js" */

/**
 * @typedef {object} Watched
 * @property {Detail} detail
 * @property {Why} why
 * @property {Timeline} timeline
 * @property {Chart} chart
 * @property {string} run The run of the game that it is from.
 * @property {number} askedAt By `performance.now`.
 *
 * @typedef {object} KindExtras
 * @property {Chart} chart
 * @property {SignalSample[] | null} signals Unknown until an agent that takes them is selected.
 * @property {string} run
 * @property {number} askedAt
 * @typedef {KindParams & KindExtras} KindDetail
 *
 * @typedef {{ offset: number, limit: number }} Range
 * @typedef {List & { filter: Filter, range: Range }} Listing A list, and what was asked for.
 * @typedef {{ search?: string, kind?: string, state?: string, flip_flopping?: true }} Filter
 * @typedef {Pick<Transition, "from" | "to" | "rule">} Move
 * @typedef {{ start: number, length: number }} Stretch A stretch of time.
 *
 * @typedef {object} Cursor A place in a recording.
 * @property {number} time
 * @property {number | null} transition The number of one that the selected agent made then.
 *
 * @typedef {object} Replayed The moment of a recording that every panel shows.
 * @property {number} time
 * @property {Stretch} stretch What the timeline covers.
 * @property {Timeline | null} ahead The selected agent's timeline at the end of that stretch.
 * @property {{ name: string, time: number } | null} awaited The selected agent, if it appears later.
 *
 * @typedef {object} Session
 * @property {{ code: string, message: string } | null} trouble Why the last poll failed.
 * @property {Status | null} status
 * @property {Filter} filter
 * @property {Range} range The rows of the list that are in view.
 * @property {Listing | null} list
 * @property {Scene | null} scene
 * @property {string | null} selected
 * @property {string | null} kind A kind that is selected in place of an agent.
 * @property {KindDetail | null} kindDetail The last that was heard of the kind in view.
 * @property {Watched | null} watched The last that was heard of the selected agent.
 * @property {boolean} forgotten The game no longer knows the agent in `watched`.
 * @property {string | null} missing Why there is nothing to show of the selected agent or kind.
 * @property {Why | null} moment A past transition, shown in place of the present.
 * @property {Move | null} hovered
 * @property {number} timelineLength In seconds.
 * @property {Cursor | null} cursor Where the slider is. `replayed` follows when its answers come.
 * @property {Replayed | null} replayed
 * @property {boolean} playing Whether the cursor moves by itself.
 */

/** @type {Readonly<Session>} */
export const session = {
  trouble: null,
  status: null,
  filter: {},
  range: { offset: 0, limit: 60 },
  list: null,
  scene: null,
  selected: null,
  kind: null,
  kindDetail: null,
  watched: null,
  forgotten: false,
  missing: null,
  moment: null,
  hovered: null,
  timelineLength: 10,
  cursor: null,
  replayed: null,
  playing: false,
};

export const isRecording = () => Boolean(session.status?.recording);

/** Whether the selected agent has despawned, as of the moment in view. */
export const isDespawned = () =>
  session.forgotten || typeof session.watched?.detail.agent.despawned === "number";

/** The selected kind, or that of the agent in view. */
export const shownKind = () => session.kind ?? session.watched?.detail.agent.kind;

export const shownKindDetail = () => (session.kindDetail?.kind === shownKind() ? session.kindDetail : null);

export const shownChart = () => session.watched?.chart ?? shownKindDetail()?.chart;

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
  update({ selected: agent, kind: null, hovered: null });
  if (!isRecording()) update({ forgotten: false, missing: null });
  leaveTransition();
}

/** @param {string} kind */
export function selectKind(kind) {
  update({ kind, selected: null, watched: null, forgotten: false, missing: null, hovered: null, moment: null });
  leaveTransition();
}

/** Whether the user has yet to select anything. */
export const isUndecided = () => session.selected === null && session.kind === null;

/** Goes back to the present or, in a recording, to the end of the transition's frame. */
export function leaveTransition() {
  // The panels of a recording change only when all of a moment's answers have come.
  update(session.cursor ? { cursor: { ...session.cursor, transition: null } } : { moment: null });
}

/** Turns to the present of the agent that hit a breakpoint. */
export function showHit() {
  const hit = session.status?.hit;
  if (!hit) return;
  select(hit.agent);
  update({ moment: null });
}

/**
 * Names the history that an answer belongs to. A transition's number means nothing in another.
 * @type {(watched: Watched | null) => string}
 */
export const historyKey = (watched) =>
  JSON.stringify([watched?.run, watched?.detail.agent.id, watched?.timeline.watched_since]);
