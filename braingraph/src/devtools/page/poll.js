// Keeps the session fresh. Each loop has one round in flight, so a slow game is never flooded.

import { ask, codeOf, messageOf } from "./api.js";
import { fetchAgent, fetchKind, forgetCharts, listAgents, unlessMissing } from "./queries.js";
import { isBehindCursor, showCursor } from "./replay.js";
import {
  historyKey,
  isRecording,
  isUndecided,
  leaveTransition,
  select,
  session,
  showHit,
  shownKind,
  shownKindDetail,
  update,
} from "./session.js";
import { notify } from "./toast.js";

/** @import { Status } from "./protocol.js" */

const WATCH_MS = 80;
/** A list walks every agent on the game's thread, so it is asked for less often. */
const LIST_MS = 400;
const RETRY_MS = 1000;
/** An agent's answer has its params, which leaves of its kind only what seldom changes. */
const KIND_MS = 2000;

/** @type {Set<() => void>} */
const sleepers = new Set();
/** Counts the user's changes. An answer from before one may be out of date. */
let changes = 0;
/** The agent that was last not found. A search by name walks every agent, so the next one waits. */
let notFound = { agent: "", at: 0 };

export function startPolling() {
  document.addEventListener("visibilitychange", refresh);
  repeat(pollGame, WATCH_MS);
  repeat(pollAgent, WATCH_MS);
  repeat(pollKind, WATCH_MS);
  repeat(pollList, LIST_MS);
}

/** Polls again at once. */
export function refresh() {
  changes += 1;
  for (const wake of sleepers) wake();
}

/** @type {(poll: () => Promise<void>, rest: number) => Promise<never>} */
async function repeat(poll, rest) {
  for (;;) {
    const before = changes;
    // While there is trouble, one loop is enough to learn of its end.
    const wanted = !document.hidden && (!session.trouble || poll === pollGame);
    const token = sessionStorage.getItem("token");
    if (wanted) {
      // A refusal of the last token says nothing of a new one.
      await poll().catch((error) => token === sessionStorage.getItem("token") && report(error));
    }
    if (changes === before) await sleep(session.trouble ? RETRY_MS : rest);
  }
}

/** @type {(milliseconds: number) => Promise<void>} */
function sleep(milliseconds) {
  return new Promise((resolve) => {
    const timer = setTimeout(wake, milliseconds);
    sleepers.add(wake);
    function wake() {
      clearTimeout(timer);
      sleepers.delete(wake);
      resolve();
    }
  });
}

/** @param {unknown} error */
function report(error) {
  if (codeOf(error) === "busy") return;
  // The game that comes back may have been rebuilt.
  forgetCharts();
  update({ trouble: { code: codeOf(error), message: messageOf(error) }, playing: false });
}

/** A recording does not change, so it is asked only when the user wants something else of it. */
async function pollRecording() {
  if (!session.trouble && !isBehindCursor()) return;
  // Another recording, or a game, may have taken the port.
  const status = await ask("status");
  showStatus(status);
  if (status.recording) await showCursor(status.recording, status.run);
  update({ trouble: null });
}

async function pollGame() {
  if (isRecording()) return pollRecording();
  const before = changes;
  const agent = session.watched?.detail.agent.id;
  const [status, scene] = await Promise.all([
    ask("status"),
    ask("get_scene", { agent }).catch(unlessMissing),
  ]);
  if (changes !== before) return;
  const recovered = session.trouble !== null;
  showStatus(status);
  if (status.recording) return;
  update({ scene: scene ?? session.scene, trouble: null });
  if (recovered) refresh();
}

/**
 * Takes a status in, and turns to the agent that has just hit a breakpoint.
 * @param {Status} status
 */
export function showStatus(status) {
  const last = session.status;
  update({ status });
  if (!status.recording) update({ cursor: null, replayed: null, playing: false });
  if (last && last.run !== status.run) {
    forgetCharts();
    leaveMoment("The game has restarted, or begun a new round.");
  }
  if (!last || last.run !== status.run) refresh();

  const isNewHit = JSON.stringify(status.hit) !== JSON.stringify(last?.hit);
  // A link comes before a hit from before the page was opened.
  const isLinked = !last && !isUndecided();
  // What is being typed is meant for the agent in view.
  const isTyping = document.activeElement?.matches("#inspector :read-write, #force-dialog *");
  if (isNewHit && !isLinked && !isTyping) showHit();
}

/** @param {string} reason */
function leaveMoment(reason) {
  if (session.moment && !isRecording()) notify(`${reason} The page is live again.`, "note");
  leaveTransition();
  update({ hovered: null });
}

async function pollList() {
  const { filter, range, status } = session;
  if (!status || status.recording) return;
  const list = await listAgents(filter, range).catch(unlessMissing);
  if (filter !== session.filter || isRecording()) return;
  // The filter names a kind or a state that a rebuilt game no longer has.
  if (!list) return update({ filter: { ...filter, kind: undefined, state: undefined } });
  update({ list: { ...list, filter, range } });
  if (isUndecided() && list.agents[0]) select(list.agents[0].id);
}

async function pollKind() {
  const { status, watched, forgotten } = session;
  const kind = shownKind();
  if (kind === undefined || !status || status.recording) return;
  const last = session.kindDetail?.run === status.run ? shownKindDetail() : null;
  const agent = !forgotten && watched?.run === status.run ? watched.detail : null;
  const lacksSignals = agent?.takes_signals && !last?.signals;
  if (agent && last && !lacksSignals && performance.now() < last.askedAt + KIND_MS) return;

  const answer = await fetchKind(kind, status.run);
  const listed = lacksSignals ? await ask("list_signals", { agent: agent.agent.id }).catch(unlessMissing) : null;
  if (kind !== shownKind() || status.run !== session.status?.run) return;
  const isMissing = typeof answer === "string";
  update({ kindDetail: isMissing ? null : { ...answer, signals: listed?.signals ?? last?.signals ?? null } });
  if (session.kind !== null) update({ missing: isMissing ? answer : null });
}

async function pollAgent() {
  const { selected: agent, status, watched: last } = session;
  if (agent === null || !status || status.recording) return;
  if (notFound.agent === agent && performance.now() < notFound.at + RETRY_MS) return;

  const answer = await fetchAgent(agent, status.run);
  const isMissing = typeof answer === "string";
  const known = last?.detail.agent.id === agent ? last.detail.agent : null;
  // A level that restarts gives new ids to the same names, and may give this id to another.
  const isNewHistory = !isMissing && historyKey(answer) !== historyKey(last);
  const isOther = isNewHistory && answer.detail.agent.name !== known?.name;
  const heir =
    known && (isOther || (isMissing && !session.moment))
      ? await ask("get_agent", { agent: known.name }).catch(() => null)
      : null;
  // A new run may be the cause, and has a note of its own.
  if (isNewHistory && session.moment) showStatus(await ask("status"));
  if (agent !== session.selected || status.run !== session.status?.run) return;

  if (heir && heir.agent.id !== agent) return select(heir.agent.id);
  if (isMissing) {
    notFound = { agent, at: performance.now() };
    return update(known ? { forgotten: true } : { watched: null, missing: answer });
  }
  if (known && isNewHistory) leaveMoment("The game has dropped the history of that moment.");
  if (known && isOther) {
    notify(`${known.name} is gone. Its id now belongs to ${answer.detail.agent.name}.`, "note");
  }
  // A link may give a name, but the panels go by ids.
  update({ selected: answer.detail.agent.id, watched: answer, forgotten: false, missing: null });
}
