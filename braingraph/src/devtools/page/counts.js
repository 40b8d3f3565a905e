// How many agents of each kind are in each state. A click filters the list.

import { filterBy } from "./agents.js";
import { byId, element, keyedList, setAttributes, setText } from "./dom.js";
import { count, stateName } from "./format.js";
import { session } from "./session.js";

/** @typedef {{ kind: string, state?: string, agents: number, share: number }} Line */

const unfilter = byId("unfilter");
const clear = () => filterBy({ kind: undefined, state: undefined });
unfilter.addEventListener("click", clear);

/** @type {(line: Line) => string} */
const keyOf = ({ kind, state }) => JSON.stringify([kind, state]);

const showLines = keyedList(byId("counts"), keyOf, ({ kind, state }) => {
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
      setText(figure, count(agents));
      setAttributes(node, { "aria-pressed": chosen() });
      node.style.setProperty("--share", `${share * 100}%`);
    },
  };
});

export function drawCounts() {
  const { list, filter } = session;
  showLines(
    (list?.counts ?? []).flatMap(({ kind, agents, states }) => [
      { kind, agents, share: 0 },
      ...states.map((line) => ({ kind, ...line, share: line.agents / agents })),
    ]),
  );
  byId("counts").style.setProperty("--digits", `${count(list?.total ?? 0).length}ch`);
  unfilter.hidden = filter.kind === undefined;
  setText(unfilter, [filter.kind, filter.state].filter(Boolean).join(" in "));
}
