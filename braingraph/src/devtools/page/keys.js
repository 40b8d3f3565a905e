// The keyboard's shortcuts. One table both runs them and fills the help.

import { moveSelection } from "./agents.js";
import { recentre, zoomBy } from "./camera.js";
import { focusChart } from "./chart.js";
import { byId, element } from "./dom.js";
import { isRecording } from "./session.js";
import { copyMermaid, step, togglePause, toggleTheme } from "./toolbar.js";
import { backToNow, moveInTime } from "./visit.js";

const showHelp = () => byId("help-dialog", HTMLDialogElement).showModal();

function focusField() {
  const fields = [...byId("readings").querySelectorAll("textarea")];
  fields.find((field) => !field.readOnly)?.focus();
}

/** @type {[meaning: string, actions: Record<string, () => void>, only?: "live" | "recording"][]} */
const SHORTCUTS = [
  ["Pause or resume", { Space: togglePause, P: togglePause }],
  ["Step one frame, or ten", { ".": () => step(1), ">": () => step(10) }],
  ["Step back one frame, or ten", { ",": () => step(-1), "<": () => step(-10) }, "recording"],
  ["Search the agents", { "/": () => byId("search").focus() }],
  ["Next or previous agent", { J: () => moveSelection(1), K: () => moveSelection(-1) }],
  ["Earlier or later transition", { "[": () => moveInTime(-1), "]": () => moveInTime(1) }],
  ["Leave a field or a transition", { Escape: backToNow }],
  ["Break on a state: pick with the arrows, then Enter", { B: () => focusChart("breakpoint") }, "live"],
  ["Force a state: pick with the arrows, then Enter", { F: () => focusChart("force") }, "live"],
  ["Send a signal", { S: () => byId("signal").focus() }, "live"],
  ["Edit the variables, the blackboard and the params", { E: focusField }, "live"],
  ["Zoom the scene", { "+": () => zoomBy(1.5), "-": () => zoomBy(1 / 1.5) }],
  ["Undo a drag of the scene", { C: recentre }],
  ["Copy the chart as Mermaid", { M: copyMermaid }],
  ["Switch the theme", { T: toggleTheme }],
  ["Show this list", { "?": showHelp }],
];

/** @param {string} key */
function actionOf(key) {
  const mode = isRecording() ? "recording" : "live";
  return SHORTCUTS.find(([, keys, only = mode]) => only === mode && Object.hasOwn(keys, key))?.[1][key];
}

/** Whether the focus was last moved by the pointer, and not by Tab. */
let clicked = false;

/** @param {KeyboardEvent} event */
function onKey(event) {
  const { key, target } = event;
  if (key === "Tab") clicked = false;
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  if (!(target instanceof HTMLElement) || document.querySelector("dialog[open]")) return;
  if (target.matches("textarea, input:not([type=checkbox], [type=range])")) {
    if (key === "Escape") target.blur();
    return;
  }
  // Enter presses a button, but only Space works these from the keyboard.
  if (key === " " && !clicked && target.matches("[type=checkbox], select")) return;
  const action = actionOf(key === " " ? "Space" : key.length === 1 ? key.toUpperCase() : key);
  if (!action) return;
  event.preventDefault();
  if (!(event.repeat && action === togglePause)) action();
}

export function listenForKeys() {
  document.addEventListener("keydown", onKey);
  document.addEventListener("pointerdown", () => (clicked = true));
  byId("help").addEventListener("click", showHelp);
  for (const [meaning, keys, only] of SHORTCUTS) {
    const caps = Object.keys(keys).map((key) => element("kbd", "", key));
    const className = only && `${only}-only`;
    byId("shortcuts").append(element("dt", className, ...caps), element("dd", className, meaning));
  }
}
