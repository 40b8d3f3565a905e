// The selected agent's or kind's chart. It is built once for a brain, and each poll only recolours it.

import { drawArrow } from "./arrow.js";
import { stateBox } from "./box.js";
import { byId } from "./dom.js";
import { seconds } from "./format.js";
import { session, shownChart, update } from "./session.js";

/** @import { Part, Reading } from "./lines.js" */
/** @import { Chart } from "./protocol.js" */
/** @import { Watched } from "./session.js" */

/** The sizes that a chart may shrink through to fit. If it needs less, it scrolls. */
const ZOOMS = [1, 0.95, 0.9, 0.85];

/** @type {Reading} Of a kind, for which nothing is active. */
const BLANK = {
  time: 0,
  states: new Map(),
  rules: new Map(),
  initials: [],
  choices: new Map(),
  running: new Map(),
  cooling: new Map(),
  ages: new Map(),
};

const viewport = byId("viewport");
const container = byId("chart");
/** @type {{ chart: Chart, root: Part } | undefined} */
let built;
/** The agent and its moment, and the breakpoint's hit, that were last scrolled to. */
let revealed = { subject: "", hitKey: /** @type {string | null} */ (null) };

new ResizeObserver(() => {
  fit();
  update();
}).observe(viewport, { box: "border-box" });

function fit() {
  for (const zoom of ZOOMS) {
    container.style.zoom = String(zoom);
    if (viewport.scrollHeight <= viewport.clientHeight) return;
  }
}

/** @param {"breakpoint" | "force"} control Focuses this button of the innermost active state. */
export function focusChart(control) {
  const buttons = [...container.querySelectorAll(`[aria-current] > header > .${control}`)];
  const button = buttons.at(-1) ?? container.querySelector(`.${control}`);
  if (button instanceof HTMLElement) button.focus();
}

container.addEventListener("keydown", (event) => {
  const direction = { ArrowDown: 1, ArrowRight: 1, ArrowUp: -1, ArrowLeft: -1 }[event.key];
  const { target } = event;
  if (!direction || !(target instanceof HTMLButtonElement)) return;
  event.preventDefault();
  const peers = [...container.querySelectorAll("button")].filter(
    (button) => button.className === target.className,
  );
  peers.at((peers.indexOf(target) + direction) % peers.length)?.focus();
});

export function drawChart() {
  const { watched, moment, hovered } = session;
  const chart = shownChart();
  if (!chart) {
    built = undefined;
    container.replaceChildren();
    return drawArrow(null);
  }
  if (built?.chart !== chart) {
    built = { chart, root: stateBox(chart.root) };
    container.replaceChildren(built.root.node);
    fit();
  }
  built.root.show(watched ? read(watched) : BLANK);
  drawArrow(hovered ?? moment?.transition ?? watched?.timeline.transitions.at(-1) ?? null);

  const id = watched?.detail.agent.id;
  const hit = !moment && id && session.status?.hit?.agent === id ? session.status.hit : null;
  const hitBox = hit && container.querySelector(`[data-state="${CSS.escape(hit.state)}"]`);
  for (const old of container.querySelectorAll(".hit")) if (old !== hitBox) old.classList.remove("hit");
  hitBox?.classList.add("hit");

  const subject = JSON.stringify([id, moment?.transition?.number]);
  const hitKey = hit && JSON.stringify(hit);
  // The end of a hit is no reason to scroll.
  if (subject !== revealed.subject || (hitKey && hitKey !== revealed.hitKey)) {
    const leaf = [...container.querySelectorAll("[aria-current]")].at(-1);
    const target = hitBox ?? (moment && container.querySelector(".taken")) ?? leaf;
    target?.scrollIntoView({ block: "nearest" });
    // Of a state that is taller than the panel, the heading matters most.
    target?.querySelector("header")?.scrollIntoView({ block: "nearest" });
  }
  revealed = { subject, hitKey };
}

/** @type {(watched: Watched) => Reading} */
function read({ why, detail }) {
  const { time, states, initials, choices, cooling } = session.moment ?? why;
  // Ages and running steps are known only of the present.
  const present = session.moment ? { states: [], running: [] } : detail;
  return {
    time: session.moment ? time : detail.time,
    states: new Map(states.map((state) => [state.id, state])),
    rules: new Map(states.flatMap((state) => state.rules).map((rule) => [rule.id, rule])),
    initials,
    choices: new Map(choices.map((choice) => [choice.step, choice.arms])),
    running: new Map(
      present.running.flatMap((it) => [...it.within, it]).map((stop) => [stop.step, stop]),
    ),
    cooling: new Map(cooling.map(({ state, time_left }) => [state, time_left])),
    ages: new Map(
      present.states.map(({ id, age, age_is_exact }) => [
        id,
        `${age_is_exact ? "" : "≥ "}${seconds(age)}`,
      ]),
    ),
  };
}
