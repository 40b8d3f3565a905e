// The list of agents. Only the rows in view are asked for, and only they have elements.

import { ask } from "./api.js";
import { byId, element, keyedList, setAttributes, setText } from "./dom.js";
import { count, stateName, tint } from "./format.js";
import { attempt } from "./notices.js";
import { refresh } from "./poll.js";
import { select, session, update } from "./session.js";

/** @import { Agent } from "./protocol.js" */
/** @import { Filter } from "./session.js" */

const ROW_HEIGHT = 28;
/** Rows kept beyond each edge, so that a short scroll shows no gap. */
const MARGIN = 20;

const box = byId("agents");
const rows = byId("rows");
const search = byId("search", HTMLInputElement);
const flipFlopping = byId("flip-flopping", HTMLInputElement);
/** The selected agent's place in the list, when it was last seen there. */
let cursor = -1;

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
  const top = index * ROW_HEIGHT;
  cursor = index;
  box.scrollTop = Math.min(top, Math.max(box.scrollTop, top + ROW_HEIGHT - box.clientHeight));
  attempt(async () => {
    const { agents } = await ask("list_agents", { ...filter, offset: index, limit: 1 });
    if (agents.length > 0 && cursor === index) select(agents[0].id);
  });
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
  (/** @type {Agent} */ agent) => agent.id,
  ({ id }) => {
    const name = element("span", "name");
    const flag = element("span", "flag");
    const state = element("span", "pill");
    const node = element("div", "agent", name, flag, state);
    node.style.height = `${ROW_HEIGHT}px`;
    node.addEventListener("click", () => select(id));
    return {
      node,
      show(agent, index) {
        const place = (session.list?.offset ?? 0) + index;
        const suspended = agent.suspended && !agent.finished;
        const warning = agent.flip_flopping ? "flip-flopping" : suspended ? "suspended" : null;
        node.style.top = `${place * ROW_HEIGHT}px`;
        setText(name, agent.name);
        setText(state, agent.leaves.map(stateName).join(" · "));
        if (agent.leaves.length > 0) tint(state, agent.leaves[0]);
        setAttributes(flag, { "data-flag": warning, title: warning });
        setAttributes(node, {
          id: `agent-${place}`,
          role: "option",
          title: `${agent.name} (${agent.kind}, ${id})`,
          "aria-selected": id === session.selected,
          "aria-posinset": place + 1,
          "aria-setsize": session.list?.matched ?? null,
          "data-finished": agent.finished,
        });
      },
    };
  },
);

let followed = session.selected;

export function drawAgents() {
  const { list, selected } = session;
  if (!list) return;
  const { matched, total, offset, agents } = list;
  rows.style.height = `${matched * ROW_HEIGHT}px`;
  showRows(agents);
  setText(
    byId("matched"),
    matched === total ? count(total) : `${count(matched)} of ${count(total)}`,
  );
  byId("nobody").hidden = matched > 0;

  const index = agents.findIndex((agent) => agent.id === selected);
  setAttributes(box, { "aria-activedescendant": index < 0 ? null : `agent-${offset + index}` });
  // Only a new selection moves the cursor, which runs ahead of it while a key is held.
  if (index >= 0 && (selected !== followed || cursor < 0)) {
    cursor = offset + index;
    followed = selected;
  }
}
