// The keyboard's shortcuts. One table both runs them and fills the help.

import { moveSelection } from "./agents.js";
import { recentre, zoomBy } from "./camera.js";
import { focusChart } from "./chart.js";
import { byId, element } from "./dom.js";
import { backToNow, moveInTime } from "./history.js";
import { copyMermaid, step, togglePause, toggleTheme } from "./toolbar.js";

const showHelp = () => byId("help-dialog", HTMLDialogElement).showModal();

function focusField() {
  const fields = [...byId("inspector").querySelectorAll("textarea")];
  fields.find((field) => !field.readOnly)?.focus();
}

/** @type {[meaning: string, actions: Record<string, () => void>][]} */
const SHORTCUTS = [
  ["Pause or resume", { Space: togglePause, P: togglePause }],
  ["Step one frame, or ten", { ".": () => step(1), ">": () => step(10) }],
  ["Search the agents", { "/": () => byId("search").focus() }],
  ["Next or previous agent", { J: () => moveSelection(1), K: () => moveSelection(-1) }],
  ["Earlier or later transition", { "[": () => moveInTime(-1), "]": () => moveInTime(1) }],
  ["Leave a field, or go back to now", { Escape: backToNow }],
  ["Break on a state: pick with the arrows, then Enter", { B: () => focusChart("breakpoint") }],
  ["Force a state: pick with the arrows, then Enter", { F: () => focusChart("force") }],
  ["Send a signal", { S: () => byId("signal").focus() }],
  ["Edit the variables, the blackboard and the params", { E: focusField }],
  ["Zoom the scene", { "+": () => zoomBy(1.5), "-": () => zoomBy(1 / 1.5) }],
  ["Undo a drag of the scene", { C: recentre }],
  ["Copy the chart as Mermaid", { M: copyMermaid }],
  ["Switch the theme", { T: toggleTheme }],
  ["Show this list", { "?": showHelp }],
];

const actions = new Map(SHORTCUTS.flatMap(([, keys]) => Object.entries(keys)));

/** Whether the focus was last moved by the pointer, and not by Tab. */
let clicked = false;

/** @param {KeyboardEvent} event */
function onKey(event) {
  const { key, target } = event;
  if (key === "Tab") clicked = false;
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  if (!(target instanceof HTMLElement) || document.querySelector("dialog[open]")) return;
  if (target.matches("textarea, input:not([type=checkbox])")) {
    if (key === "Escape") target.blur();
    return;
  }
  // Enter presses a button, but only Space works these from the keyboard.
  if (key === " " && !clicked && target.matches("input, select")) return;
  const action = actions.get(key === " " ? "Space" : key.length === 1 ? key.toUpperCase() : key);
  if (!action) return;
  event.preventDefault();
  if (!(event.repeat && action === togglePause)) action();
}

export function listenForKeys() {
  document.addEventListener("keydown", onKey);
  document.addEventListener("pointerdown", () => (clicked = true));
  byId("help").addEventListener("click", showHelp);
  for (const [meaning, keys] of SHORTCUTS) {
    const caps = Object.keys(keys).map((key) => element("kbd", "", key));
    byId("shortcuts").append(element("dt", "", ...caps), element("dd", "", meaning));
  }
}
