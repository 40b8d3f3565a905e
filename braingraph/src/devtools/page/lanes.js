// Which lanes of the timeline each state has: children below their parents, and regions apart.

/** @import { State } from "./protocol.js" */

/**
 * @typedef {object} Lanes
 * @property {number} first
 * @property {number} end The first that neither it nor a state in it has.
 * @property {boolean} hasBar Roots and regions have none, since they last as long as their parents.
 */

/** @type {(root: State) => Map<string, Lanes>} */
export function assignLanes(root) {
  /** @type {Map<string, Lanes>} */
  const lanes = new Map();

  /** @type {(state: State, first: number, hasBar: boolean) => number} */
  function assign(state, first, hasBar) {
    const below = hasBar ? first + 1 : first;
    const parallel = state.kind === "parallel";
    const end = state.children.reduce((free, child) => {
      const implied = (parallel || state.kind === "embed") && child.children.length > 0;
      return Math.max(free, assign(child, parallel ? free : below, !implied));
    }, below);
    lanes.set(state.id, { first, end, hasBar });
    return end;
  }
  assign(root, 0, false);
  return lanes;
}
