// Brings the panels to the cursor of a recording. One moment's answers enter the session together.

import { ask } from "./api.js";
import { seconds } from "./format.js";
import { clampTime, isAfter } from "./frames.js";
import { fetchAgent, fetchKind, listAgents, unlessMissing } from "./queries.js";
import { isUndecided, select, session, update } from "./session.js";
import { notify } from "./toast.js";

/** @import { Recording } from "./protocol.js" */
/** @import { Stretch } from "./session.js" */

/** The game gives this time in no other way. */
const APPEARS = /is not there yet: it appears at ([\d.]+)s$/;

/** The last question of each sort, with its answer. A recording never gives another. */
const answers = /** @type {Map<string, { key: string, answer: any }>} */ (new Map());
/** What the panels were last brought to. */
let shown = "";
/** The last agent that was shown. The game does not name one that has yet to appear. */
let last = { id: "", name: "" };

function wanted() {
  const { status, cursor, selected, kind, filter, range, timelineLength } = session;
  return JSON.stringify([status?.run, cursor, selected, kind, filter, range, timelineLength]);
}

export const isBehindCursor = () => wanted() !== shown;

/** @type {<T>(sort: string, question: unknown[], fetch: () => Promise<T>) => Promise<T>} */
async function remembered(sort, question, fetch) {
  const key = JSON.stringify([session.status?.run, question]);
  if (answers.get(sort)?.key !== key) answers.set(sort, { key, answer: await fetch() });
  return answers.get(sort)?.answer;
}

/**
 * A link may give no time, or one that the recording lacks.
 * @param {Recording} recording
 */
function placeCursor(recording) {
  const { time: asked = recording.end, transition = null } = session.cursor ?? {};
  const { start, end } = recording;
  if (isAfter(start, asked) || isAfter(asked, end)) {
    notify(`The recording is from ${seconds(start)} to ${seconds(end)}, so it has no ${seconds(asked)}.`, "note");
  }
  const cursor = { time: clampTime(recording, asked), transition };
  update({ cursor });
  return cursor;
}

/**
 * The timeline stands still while the time is well within it, so that a click does not move it.
 * @type {(recording: Recording, time: number) => Stretch}
 */
function stretchAround({ start: first, end }, time) {
  const length = session.timelineLength;
  const old = session.replayed?.stretch;
  const share = old?.length === length ? (time - old.start) / length : -1;
  const start = old && share > 0.05 && share < 0.95 ? old.start : time - length / 2;
  return { start: Math.max(first, Math.min(start, end - length)), length };
}

/** @type {(recording: Recording, run: string) => Promise<void>} */
export async function showCursor(recording, run) {
  const { time, transition } = placeCursor(recording);
  const { selected: agent, kind, filter, range } = session;
  const key = wanted();
  const asked = /** @type {const} */ ([
    remembered("list", [time, filter, range], () => listAgents(filter, range, time).catch(unlessMissing)),
    remembered("scene", [time], () => ask("get_scene", { time })),
    agent === null ? null : remembered("agent", [time, agent], () => fetchAgent(agent, run, time)),
    transition === null
      ? null
      : remembered("transition", [agent, transition], () => ask("explain", { agent, transition })),
    kind === null ? null : remembered("kind", [time, kind], () => fetchKind(kind, run, time)),
  ]);
  await Promise.allSettled(asked);
  const [list, scene, answer, moment, ofKind] = await Promise.all(asked);
  const [watched, missing] = typeof answer === "string" ? [null, answer] : [answer, null];
  const [kindDetail, missingKind] = typeof ofKind === "string" ? [null, ofKind] : [ofKind, null];

  const stretch = stretchAround(recording, watched?.timeline.time ?? time);
  const id = watched?.detail.agent.id;
  const later = { agent: id, time: clampTime(recording, stretch.start + stretch.length) };
  const ahead = watched && (await remembered("ahead", [later], () => ask("get_timeline", later)));

  // The cursor may have moved on. This whole moment is shown meanwhile, or a drag would show nothing.
  if (agent !== session.selected || kind !== session.kind || filter !== session.filter) return;
  // The filter names a kind or a state of another recording.
  if (!list) return update({ filter: { ...filter, kind: undefined, state: undefined } });
  last = watched?.detail.agent ?? last;
  const appears = APPEARS.exec(missing ?? "");
  const name = agent === last.id ? last.name : String(agent);
  shown = key;
  update({
    replayed: { time, stretch, ahead, awaited: appears && { name, time: Number(appears[1]) } },
    list: { ...list, filter, range },
    scene,
    // A link may give a name, but the panels go by ids.
    selected: id ?? agent,
    watched,
    kindDetail,
    missing: missing ?? missingKind,
    forgotten: false,
    moment,
  });
  if (isUndecided() && list.agents[0]) select(list.agents[0].id);
}
