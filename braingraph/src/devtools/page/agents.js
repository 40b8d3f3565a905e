// The list of agents. Only the rows in view are asked for, and only they have elements.

import { byId, element, keyedList, setAttributes, setText } from "./dom.js";
import { count, seconds, stateName, tint } from "./format.js";
import { attempt } from "./notices.js";
import { refresh } from "./poll.js";
import { listAgents } from "./queries.js";
import { freshRows, heldRows } from "./rows.js";
import { isRecording, select, session, update } from "./session.js";

/** @import { AgentRow } from "./rows.js" */
/** @import { Filter } from "./session.js" */

const ROW_HEIGHT = 28;
/** Rows kept beyond each edge, so that a short scroll shows no gap. */
const MARGIN = 20;
/** The most rows that the game gives at once. */
const LARGEST_PAGE = 500;

const box = byId("agents");
const rows = byId("rows");
const search = byId("search", HTMLInputElement);
const flipFlopping = byId("flip-flopping", HTMLInputElement);
/** The rows that are drawn, and the filter that they match. */
let shown = { filter: session.filter, rows: /** @type {AgentRow[]} */ ([]) };
/** The selected agent's place in the list, when it was last seen there. */
let cursor = -1;
/** How many rows the keys have asked for that have not come yet. */
let pending = 0;
/** The selection that the list last scrolled to. */
let followed = session.selected;

/** @param {Filter} change */
export function filterBy(change) {
  cursor = -1;
  box.scrollTop = 0;
  update({ filter: { ...session.filter, ...change }, range: rangeInView() });
  refresh();
}

/** @param {number} rowsDown Negative for up. */
export function moveSelection(rowsDown) {
  const { list, filter } = session;
  if (!list) return;
  const index = Math.max(0, Math.min(cursor + rowsDown, list.matched - 1));
  cursor = index;
  scrollTo(index);
  const row = shown.filter === filter && shown.rows.find(({ place }) => place === index);
  if (row) return selectInView(row.agent.id);
  attempt(async () => {
    pending += 1;
    const asked = listAgents(filter, { offset: index, limit: 1 }, session.replayed?.time);
    const { agents } = await asked.finally(() => (pending -= 1));
    if (agents.length > 0 && cursor === index) selectInView(agents[0].id);
  });
}

/** @param {string} agent */
function selectInView(agent) {
  followed = agent;
  select(agent);
}

/** @param {number} place */
function scrollTo(place) {
  const top = place * ROW_HEIGHT;
  box.scrollTop = Math.min(top, Math.max(box.scrollTop, top + ROW_HEIGHT - box.clientHeight));
}

/**
 * Scrolls to an agent that is not among the rows. The game does not say where in the list an agent
 * is, so this reads the list until it comes.
 * @param {string} agent
 */
async function findAndScrollTo(agent) {
  const { filter } = session;
  for (let offset = 0; ; offset += LARGEST_PAGE) {
    const range = { offset, limit: LARGEST_PAGE };
    const { agents, matched } = await listAgents(filter, range, session.replayed?.time);
    if (agent !== session.selected || filter !== session.filter) return;
    const index = agents.findIndex(({ id }) => id === agent);
    if (index < 0 && offset + LARGEST_PAGE < matched) continue;
    if (index < 0) return;
    // The pointer has come meanwhile. This is tried again when it leaves.
    if (box.matches(":hover")) followed = null;
    else scrollTo(offset + index);
    return;
  }
}

function rangeInView() {
  const first = Math.floor(box.scrollTop / ROW_HEIGHT / MARGIN) * MARGIN;
  const limit = Math.ceil(box.clientHeight / ROW_HEIGHT) + 3 * MARGIN;
  return { offset: Math.max(0, first - MARGIN), limit };
}

function followView() {
  const range = rangeInView();
  if (range.offset === session.range.offset && range.limit <= session.range.limit) return;
  update({ range });
  refresh();
}

box.addEventListener("scroll", followView);
new ResizeObserver(followView).observe(box);
box.addEventListener("keydown", (event) => {
  const page = Math.floor(box.clientHeight / ROW_HEIGHT);
  const rowsDown = {
    ArrowDown: 1,
    ArrowUp: -1,
    PageDown: page,
    PageUp: -page,
    End: Infinity,
    Home: -Infinity,
  }[event.key];
  if (rowsDown === undefined) return;
  event.preventDefault();
  moveSelection(rowsDown);
});
search.addEventListener("input", () => filterBy({ search: search.value.trim() || undefined }));
search.addEventListener("keydown", (event) => {
  if (event.key !== "Enter" && event.key !== "ArrowDown") return;
  event.preventDefault();
  box.focus();
  moveSelection(-Infinity);
});
flipFlopping.addEventListener("change", () => {
  filterBy({ flip_flopping: flipFlopping.checked || undefined });
});

const showRows = keyedList(
  rows,
  (/** @type {AgentRow} */ row) => row.agent.id,
  ({ agent: { id } }) => {
    const name = element("span", "name");
    const flag = element("span", "flag");
    const state = element("span", "pill");
    const node = element("div", "agent", name, flag, state);
    node.style.height = `${ROW_HEIGHT}px`;
    node.addEventListener("click", () => selectInView(id));
    return {
      node,
      show({ agent, place, stale }) {
        const suspended = agent.suspended && !agent.finished;
        const trouble = agent.flip_flopping ? "flip-flopping" : suspended ? "suspended" : null;
        const gone = agent.despawned === null ? null : `despawned at ${seconds(agent.despawned)}`;
        node.style.top = `${place * ROW_HEIGHT}px`;
        setText(name, agent.name);
        setText(state, agent.leaves.map(stateName).join(" · "));
        if (agent.leaves.length > 0) tint(state, agent.leaves[0]);
        setAttributes(flag, { "data-flag": gone ? "despawned" : trouble, title: gone ?? trouble });
        setAttributes(node, {
          id: `agent-${place}`,
          role: "option",
          title: `${agent.name} (${agent.kind}, ${id})${gone ? `, ${gone}` : ""}`,
          "aria-selected": id === session.selected,
          "aria-posinset": place + 1,
          "aria-setsize": session.list?.matched ?? null,
          "data-finished": agent.finished,
          "data-despawned": gone !== null || null,
          "data-stale": stale || null,
        });
      },
    };
  },
);

export function drawAgents() {
  const { list, selected, watched } = session;
  if (!list) return;
  const { matched, total, filter } = list;
  const isAimedAt = box.matches(":hover");
  // Rows that were held in a recording would be of another moment.
  const isHeld = isAimedAt && !isRecording() && filter === shown.filter;
  shown = { filter, rows: isHeld ? heldRows(shown.rows, list) : freshRows(list) };
  const length = Math.max(matched, (shown.rows.at(-1)?.place ?? -1) + 1);
  rows.style.height = `${length * ROW_HEIGHT}px`;
  showRows(shown.rows);
  setText(
    byId("matched"),
    matched === total ? count(total) : `${count(matched)} of ${count(total)}`,
  );
  byId("agents-held").hidden = !shown.rows.some(({ stale }) => stale);
  byId("nobody").hidden = length > 0;

  const row = shown.rows.find(({ agent }) => agent.id === selected);
  setAttributes(box, { "aria-activedescendant": row ? `agent-${row.place}` : null });
  // While a key is held, the cursor runs ahead of the selection.
  if (row && pending === 0 && filter === session.filter) cursor = row.place;

  if (selected === followed || selected !== watched?.detail.agent.id || isAimedAt) return;
  followed = selected;
  if (row) scrollTo(row.place);
  // The polls report a game that does not answer.
  else findAndScrollTo(selected).catch(() => {});
}
