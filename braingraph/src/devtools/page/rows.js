// Which agent is in which row of the list. Under the pointer, each keeps its row.

/** @import { Agent } from "./protocol.js" */
/** @import { Listing } from "./session.js" */

/**
 * @typedef {object} AgentRow
 * @property {number} place From 0, in the whole list.
 * @property {Agent} agent
 * @property {boolean} stale The game no longer lists it near here.
 */

/** @type {(list: Listing) => AgentRow[]} */
export const freshRows = ({ agents, offset }) =>
  agents.map((agent, index) => ({ place: offset + index, agent, stale: false }));

/**
 * Leaves the rows that are shown in their places, and fills the places around them from `list`.
 * @type {(shown: AgentRow[], list: Listing) => AgentRow[]}
 */
export function heldRows(shown, list) {
  const { offset, limit } = list.range;
  const unplaced = new Map(list.agents.map((agent) => [agent.id, agent]));
  const kept = shown
    .filter(({ place }) => place >= offset && place < offset + limit)
    .map(({ place, agent }) => {
      const fresh = unplaced.get(agent.id);
      unplaced.delete(agent.id);
      return { place, agent: fresh ?? agent, stale: !fresh };
    });

  const taken = new Set(kept.map(({ place }) => place));
  const free = freshRows(list).filter(({ place }) => !taken.has(place));
  const agents = [...unplaced.values()];
  const added = free.map((row, index) => ({ ...row, agent: agents[index] }));
  return [...kept, ...added].sort((a, b) => a.place - b.place);
}
