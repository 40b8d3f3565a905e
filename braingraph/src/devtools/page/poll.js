// Keeps the session fresh. Each loop has one round in flight, so a slow game is never flooded.

import { ask, codeOf, messageOf } from "./api.js";
import { select, session, update } from "./session.js";

/** @import { Chart, Status } from "./protocol.js" */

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
    if (wanted) await poll().catch(report);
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
  const agent = session.despawned ? undefined : session.watched?.detail.agent.id;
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
  const { hit } = status;
  if (hit && JSON.stringify(hit) !== JSON.stringify(session.status?.hit)) {
    select(hit.agent);
    update({ moment: null });
  }
  update({ status });
}

async function pollList() {
  const { filter, range } = session;
  const list = await ask("list_agents", { ...filter, ...range }).catch(unlessMissing);
  if (filter !== session.filter) return;
  // The filter names a kind or a state that a rebuilt game no longer has.
  if (!list) return update({ filter: { ...filter, kind: undefined, state: undefined } });
  update({ list });
  const lost = session.selected === null || (session.despawned && !session.watched);
  if (lost && list.agents.length > 0) select(list.agents[0].id);
}

async function pollAgent() {
  const agent = session.selected;
  if (agent === null) return;
  const watched = await fetchAgent(agent).catch(unlessMissing);
  if (agent !== session.selected) return;
  if (watched) return update({ watched, despawned: false });

  const last = session.watched?.detail.agent;
  update({ despawned: true, watched: last?.id === agent ? session.watched : null });
  // A level that restarts gives new ids to the same names.
  if (last?.id === agent && !session.moment) {
    const heir = await ask("get_agent", { agent: last.name }).catch(() => null);
    if (heir && agent === session.selected) select(heir.agent.id);
    else await sleep(RETRY_MS);
  }
}

/** @param {string} agent */
async function fetchAgent(agent) {
  const [detail, why, timeline] = await Promise.all([
    ask("get_agent", { agent }),
    ask("explain", { agent }),
    ask("get_timeline", { agent }),
  ]);
  const { kind } = detail.agent;
  const chart = charts.get(kind) ?? (await ask("get_chart", { brain: kind }));
  charts.set(kind, chart);
  return { detail, why, timeline, chart };
}

/** @type {(error: unknown) => null} */
function unlessMissing(error) {
  if (codeOf(error) === "not_found") return null;
  throw error;
}
