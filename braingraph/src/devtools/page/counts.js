// How many agents of each kind are in each state. A click filters the list.

import { filterBy } from "./agents.js";
import { byId, element, keyedList, setAttributes, setText } from "./dom.js";
import { count, stateName } from "./format.js";
import { isRecording, session } from "./session.js";

/** @typedef {{ kind: string, state?: string, agents: number | null, share: number }} Line */

const box = byId("counts");
const unfilter = byId("unfilter");
const clear = () => filterBy({ kind: undefined, state: undefined });
unfilter.addEventListener("click", clear);

/** @type {(line: Line) => string} */
const keyOf = ({ kind, state }) => JSON.stringify([kind, state]);

const showLines = keyedList(box, keyOf, ({ kind, state }) => {
  const figure = element("span", "figure");
  const name = element(
    "span",
    "name",
    state?.includes("/") ? `↳ ${stateName(state)}` : (state ?? kind),
  );
  name.title = state ?? kind;
  const node = element(
    "button",
    state === undefined ? "count kind" : "count",
    name,
    element("span", "bar"),
    figure,
  );
  const chosen = () => session.filter.kind === kind && session.filter.state === state;
  node.addEventListener("click", () => (chosen() ? clear() : filterBy({ kind, state })));
  return {
    node,
    show({ agents, share }) {
      setText(figure, agents === null ? "–" : count(agents));
      setAttributes(node, { "aria-pressed": chosen() });
      node.style.setProperty("--share", `${share * 100}%`);
    },
  };
});

/** The lines that are drawn, and the search that they are for. */
let shown = { search: "", lines: /** @type {Line[]} */ ([]) };

/**
 * Under the pointer the figures change, but no line comes or goes, except a new kind at the end.
 * @type {(fresh: Line[], onlyKind?: string) => Line[]}
 */
function heldLines(fresh, onlyKind) {
  const byKey = new Map(fresh.map((line) => [keyOf(line), line]));
  const kinds = new Set(shown.lines.map(({ kind }) => kind));
  const kept = shown.lines.map((line) => {
    const isCounted = (onlyKind ?? line.kind) === line.kind;
    return byKey.get(keyOf(line)) ?? { ...line, agents: isCounted ? 0 : null, share: 0 };
  });
  return [...kept, ...fresh.filter(({ kind }) => !kinds.has(kind))];
}

export function drawCounts() {
  const { list, filter } = session;
  const fresh = (list?.counts ?? []).flatMap(({ kind, agents, states }) => [
    { kind, agents, share: 0 },
    ...states.map((line) => ({ kind, ...line, share: line.agents / agents })),
  ]);
  const search = JSON.stringify([list?.filter.search, list?.filter.flip_flopping]);
  const isHeld = box.matches(":hover") && !isRecording() && search === shown.search;
  shown = { search, lines: isHeld ? heldLines(fresh, list?.filter.kind) : fresh };
  showLines(shown.lines);
  byId("counts-held").hidden = shown.lines.map(keyOf).join() === fresh.map(keyOf).join();
  box.style.setProperty("--digits", `${count(list?.total ?? 0).length}ch`);
  unfilter.hidden = filter.kind === undefined;
  setText(unfilter, [filter.kind, filter.state].filter(Boolean).join(" in "));
}
