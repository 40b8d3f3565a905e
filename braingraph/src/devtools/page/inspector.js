// The agent in words: who it is, and what it is doing.

import { stopText } from "./branches.js";
import { byId, element, keyedList, setAttributes, setText } from "./dom.js";
import { fileName, seconds, stateName } from "./format.js";
import { isAfter } from "./frames.js";
import { isDespawned, isRecording, session, shownChart } from "./session.js";

/** @import { Detail } from "./protocol.js" */
/** @typedef {[name: string, value: string]} Pair */

/** @type {(pair: Pair, index: number) => number} */
const byPlace = (_, index) => index;

const showFlags = keyedList(byId("flags"), byPlace, () => {
  const node = element("span");
  return {
    node,
    show([tone, text]) {
      setAttributes(node, { class: `badge ${tone}`, title: text });
      setText(node, text);
    },
  };
});

const showFacts = keyedList(byId("facts"), byPlace, () => {
  const [term, description] = [element("dt"), element("dd")];
  return {
    node: element("div", "", term, description),
    show([name, value]) {
      setText(term, name);
      setText(description, value || "–");
      setAttributes(description, { title: value });
    },
  };
});

export function drawInspector() {
  const { watched, moment, forgotten, replayed, selected, kind } = session;
  const [detail, chart] = [watched?.detail, shownChart()];
  const file = chart && fileName(chart.file);
  const name = detail?.agent.name ?? replayed?.awaited?.name ?? selected ?? kind;
  setText(byId("name"), name ?? "No agent selected");
  setText(byId("origin"), chart ? `${detail?.agent.id ?? "the kind"} · ${file}` : "");
  setAttributes(byId("origin"), { title: chart?.file ?? null });
  showFlags(detail ? flags(detail) : []);
  byId("live").hidden = !moment;
  setText(byId("live"), isRecording() ? "Leave this transition" : "Back to now");
  document.body.classList.toggle("past", moment !== null);
  document.body.classList.toggle("despawned", isDespawned());
  document.body.classList.toggle("forgotten", forgotten);

  const isOld = detail?.details.length && isAfter(detail.time, detail.details_time);
  setText(byId("facts-note"), isOld ? `the game's details as of ${seconds(detail.details_time)}` : "");
  showFacts(detail ? facts(detail) : []);
}

/** @type {(detail: Detail) => Pair[]} */
function flags({ agent, suspended_by, flip_flop }) {
  const past = session.moment?.transition;
  if (past)
    return [["past", `${stateName(past.from)} → ${stateName(past.to)}, at ${seconds(past.time)}`]];
  if (agent.despawned !== null) {
    return [["bad", `Despawned at ${seconds(agent.despawned)}: this is its last moment`]];
  }
  if (session.forgotten) return [["bad", "Despawned: this is the last that was seen of it"]];
  if (agent.finished) return [["plain", "Finished"]];
  if (agent.leaves.length === 0 && suspended_by.length === 0) return [["plain", "Not started"]];

  /** @type {Pair[]} */
  const found = suspended_by.map(({ gate }) => ["warning", `Suspended by ${gate.label}`]);
  if (flip_flop) {
    const { states, transitions, within } = flip_flop;
    found.push([
      "bad",
      `Flip-flopping: ${states.join(" ⇄ ")}, ${transitions} times in ${seconds(within)}`,
    ]);
  }
  return found;
}

/** The names of the details that the game has given so far for the selected agent. */
let known = { agent: "", names: /** @type {Set<string>} */ (new Set()) };

/**
 * A fact with no value keeps its row, so that the fields below do not jump.
 * @type {(detail: Detail) => Pair[]}
 */
function facts({ agent, running, cooling, unhandled, details }) {
  const ignored = unhandled.toReversed().map(({ time, signal }) => `${signal} at ${seconds(time)}`);
  if (known.agent !== agent.id) known = { agent: agent.id, names: new Set() };
  for (const { name } of details) known.names.add(name);
  /** @type {(name: string) => Pair} */
  const detail = (name) => [
    name,
    details
      .filter((given) => given.name === name)
      .map(({ value }) => value)
      .join("; "),
  ];
  const left = cooling.map(({ state, time_left }) => `${state} ${seconds(time_left ?? 0)}`);
  return [
    ["cooling", left.join(", ")],
    ["step", running.map(stopText).join("; ")],
    ["command", running.flatMap(({ command }) => command ?? []).join("; ")],
    ["unhandled", ignored.join("\n")],
    ["tier", String(agent.tier ?? "")],
    ...[...known.names].map(detail),
  ];
}
