// Keeps the session fresh. Each loop has one round in flight, so a slow game is never flooded.

import { ask, codeOf, messageOf } from "./api.js";
import { historyKey, select, session, showHit, update } from "./session.js";
import { notify } from "./toast.js";

/** @import { Chart, Status } from "./protocol.js" */
/** @import { Watched } from "./session.js" */

const WATCH_MS = 80;
/** A list walks every agent on the game's thread, so it is asked for less often. */
const LIST_MS = 400;
const RETRY_MS = 1000;

/** @type {Map<string, Chart>} */
const charts = new Map();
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
  charts.clear();
  update({ trouble: { code: codeOf(error), message: messageOf(error) } });
}

async function pollGame() {
  const before = changes;
  const agent = session.watched?.detail.agent.id;
  const [status, scene] = await Promise.all([
    ask("status"),
    ask("get_scene", { agent }).catch(unlessMissing),
  ]);
  if (changes !== before) return;
  const recovered = session.trouble !== null;
  showStatus(status);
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
  if (last && last.run !== status.run) {
    charts.clear();
    leaveMoment("The game has restarted, or begun a new round.");
  }
  if (!last || last.run !== status.run) refresh();

  const isNewHit = JSON.stringify(status.hit) !== JSON.stringify(last?.hit);
  // A link comes before a hit from before the page was opened.
  const isLinked = !last && session.selected !== null;
  // What is being typed is meant for the agent in view.
  const isTyping = document.activeElement?.matches("#inspector :read-write, #force-dialog *");
  if (isNewHit && !isLinked && !isTyping) showHit();
}

/** @param {string} reason */
function leaveMoment(reason) {
  if (session.moment) notify(`${reason} The page is live again.`, "note");
  update({ moment: null, hovered: null });
}

async function pollList() {
  const { filter, range } = session;
  const list = await ask("list_agents", { ...filter, ...range }).catch(unlessMissing);
  if (filter !== session.filter) return;
  // The filter names a kind or a state that a rebuilt game no longer has.
  if (!list) return update({ filter: { ...filter, kind: undefined, state: undefined } });
  update({ list: { ...list, filter, range } });
  // The first status may select an agent that is at a breakpoint.
  if (session.status && session.selected === null && list.agents[0]) select(list.agents[0].id);
}

async function pollAgent() {
  const { selected: agent, status, watched: last } = session;
  if (agent === null || !status) return;
  if (notFound.agent === agent && performance.now() < notFound.at + RETRY_MS) return;

  const answer = await fetchAgent(agent, status.run).catch((error) => {
    // `invalid` is for a name that several agents have.
    if (["not_found", "invalid"].includes(codeOf(error))) return messageOf(error);
    throw error;
  });
  const isMissing = typeof answer === "string";
  const known = last?.detail.agent.id === agent ? last.detail.agent : null;
  // A level that restarts gives new ids to the same names, and may give this id to another.
  const isNewHistory = !isMissing && historyKey(answer) !== historyKey(last);
  const isOther = isNewHistory && answer.detail.agent.name !== known?.name;
  const heir =
    known && (isOther || (isMissing && !session.moment))
      ? await ask("get_agent", { agent: known.name }).catch(() => null)
      : null;
  if (agent !== session.selected || status.run !== session.status?.run) return;

  if (heir && heir.agent.id !== agent) return select(heir.agent.id);
  if (isMissing) {
    notFound = { agent, at: performance.now() };
    return update(known ? { despawned: true } : { watched: null, missing: answer });
  }
  if (known && isNewHistory) leaveMoment("The game has dropped the history of that moment.");
  if (known && isOther) {
    notify(`${known.name} is gone. Its id now belongs to ${answer.detail.agent.name}.`, "note");
  }
  // A link may give a name, but the panels go by ids.
  const { id, despawned } = answer.detail.agent;
  update({ selected: id, watched: answer, despawned: typeof despawned === "number", missing: null });
}

/** @type {(agent: string, run: string) => Promise<Watched>} */
async function fetchAgent(agent, run) {
  const askedAt = performance.now();
  const [detail, why, timeline] = await Promise.all([
    ask("get_agent", { agent }),
    ask("explain", { agent }),
    ask("get_timeline", { agent }),
  ]);
  const { kind } = detail.agent;
  const chart = charts.get(kind) ?? (await ask("get_chart", { brain: kind }));
  charts.set(kind, chart);
  return { detail, why, timeline, chart, run, askedAt };
}

/** @type {(error: unknown) => null} */
function unlessMissing(error) {
  if (codeOf(error) === "not_found") return null;
  throw error;
}
