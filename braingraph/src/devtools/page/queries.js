// The questions that are asked both of a running game and of a recording.

import { ask, codeOf, messageOf } from "./api.js";

/** @import { Chart } from "./protocol.js" */
/** @import { Filter, KindDetail, Range, Watched } from "./session.js" */

/** @type {Map<string, Chart>} */
const charts = new Map();

export const forgetCharts = () => charts.clear();

/**
 * Lists those that have despawned too.
 * @param {Filter} filter
 * @param {Range} range
 * @param {number} [time] Only for a recording.
 */
export const listAgents = (filter, range, time) =>
  ask("list_agents", { ...filter, ...range, despawned: true, time });

/**
 * All that the page shows of an agent, or else the game's reason for having no such agent.
 * @type {(agent: string, run: string, time?: number) => Promise<Watched | string>}
 */
export async function fetchAgent(agent, run, time) {
  const askedAt = performance.now();
  const asked = /** @type {const} */ ([
    ask("get_agent", { agent, time }),
    ask("explain", { agent, time }),
    ask("get_timeline", { agent, time }),
  ]);
  // After a refusal, too, the next round must find none of these in flight.
  await Promise.allSettled(asked);
  try {
    const [detail, why, timeline] = await Promise.all(asked);
    return { detail, why, timeline, chart: await fetchChart(detail.agent.kind), run, askedAt };
  } catch (error) {
    return reasonForLack(error);
  }
}

/**
 * The same for a kind, which needs no agent.
 * @type {(kind: string, run: string, time?: number) => Promise<KindDetail | string>}
 */
export async function fetchKind(kind, run, time) {
  const askedAt = performance.now();
  try {
    const params = await ask("get_params", { kind, time });
    return { ...params, chart: await fetchChart(kind), signals: null, run, askedAt };
  } catch (error) {
    return reasonForLack(error);
  }
}

/** @param {string} kind */
async function fetchChart(kind) {
  const chart = charts.get(kind) ?? (await ask("get_chart", { brain: kind }));
  charts.set(kind, chart);
  return chart;
}

/** @param {unknown} error */
function reasonForLack(error) {
  // `invalid` is for a name that several agents have, or a kind that has just gone.
  if (["not_found", "invalid"].includes(codeOf(error))) return messageOf(error);
  throw error;
}

/** @type {(error: unknown) => null} */
export function unlessMissing(error) {
  if (codeOf(error) === "not_found") return null;
  throw error;
}
