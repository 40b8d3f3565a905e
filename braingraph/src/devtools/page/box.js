// One state of the chart, with its children inside it.

import { breakpointsOn, toggleBreakpoint } from "./breakpoints.js";
import { element, setAttributes, setText } from "./dom.js";
import { force } from "./force.js";
import { fileName } from "./format.js";
import { cooldownLines, declared, gateLines, initialLines, letLines, ruleLines, stepLines } from "./lines.js";

/** @import { Part } from "./lines.js" */
/** @import { Routine, State } from "./protocol.js" */

/**
 * @param {State} state
 * @param {State["initial"]} initials The `initial` lines of its ancestors.
 * @returns {Part}
 */
export function stateBox(state, initials = []) {
  const { id } = state;
  const isRoot = id === "" || id.endsWith("/");
  const name = element("span", "name", state.name);
  name.title = [state.doc, `${state.file}, line ${state.line}`].filter(Boolean).join("\n");
  const age = element("span", "age figure");
  const header = element("header", "", name, ...signature(state), ...tags(state, initials), age);

  // The page's heading names only the file of the agent's own brain.
  if (isRoot && id !== "") age.before(fileTag(state.file));

  const breakpoint = isRoot ? null : breakpointButton(id);
  if (breakpoint) header.prepend(breakpoint);
  // A host cannot target the states of a brain that it embeds.
  if (!isRoot && !id.includes("/")) header.append(forceButton(id));

  const rules = [...gateLines(state), ...ruleLines(state)];
  const declarations = [...letLines(state), ...cooldownLines(state), ...initialLines(state)];
  const routines = state.routines.map((routine) => routineBox(state, routine));
  const steps = stepLines(state);
  cite([...rules, ...steps], state.file);
  const children = state.children.map((child) => stateBox(child, [...initials, ...state.initial]));
  const node = element("div", `state ${state.kind}${isRoot ? " root" : ""}`, header);
  node.append(...group("declarations", declarations), ...group("steps", steps));
  node.append(...group("rules", rules), ...arrange(state, children), ...group("children", routines));
  setAttributes(node, { role: "group", "aria-label": state.name, "data-state": id });

  const parts = [...declarations, ...rules, ...steps, ...children, ...routines];
  return {
    node,
    show(reading) {
      const active = reading.states.get(id);
      setAttributes(node, {
        "aria-current": active ? true : null,
        "data-suspended": active?.suspended || null,
      });
      setText(age, (active && reading.ages.get(id)) ?? "");
      if (breakpoint) setAttributes(breakpoint, { "aria-pressed": breakpointsOn(id).length > 0 });
      for (const part of parts) part.show(reading);
    },
  };
}

/** @type {(state: State) => HTMLElement[]} */
function signature(state) {
  if (state.arguments.length === 0) return [];
  return [element("span", "arguments", `(${state.arguments.map(declared).join(", ")})`)];
}

/** @type {(root: State, routine: Routine) => Part} */
function routineBox(root, { label, doc, file, steps }) {
  const name = Object.assign(element("span", "name", label), { title: `${doc}\n${file}`.trim() });
  const lines = stepLines({ id: root.id, steps });
  cite(lines, file);
  const header = element("header", "", name, element("span", "tag", "routine"));
  if (file !== root.file) header.append(fileTag(file));
  const node = element("div", "state routine", header, ...group("steps", lines));
  setAttributes(node, { role: "group", "aria-label": label });
  return { node, show: (reading) => lines.forEach((line) => line.show(reading)) };
}

/** @type {(file: string) => HTMLElement} */
const fileTag = (file) => Object.assign(element("span", "file", fileName(file)), { title: file });

/** @type {(lines: Part[], file: string) => void} Has each line's number say which file it is in. */
function cite(lines, file) {
  for (const { node } of lines) {
    const number = node.querySelector(".number");
    if (number?.textContent) setAttributes(number, { title: `${file}, line ${number.textContent}` });
  }
}

/** @type {(className: string, parts: Part[]) => HTMLElement[]} */
function group(className, parts) {
  return parts.length > 0 ? [element("div", className, ...parts.map((part) => part.node))] : [];
}

/** @type {(state: State) => number} A rough height in lines, were its children stacked. */
const height = ({ rules, steps, children }) =>
  children.reduce((sum, child) => sum + height(child), 2 + rules.length + steps.length);

/**
 * Children flow in rows. But a long sequence would stretch a whole row, so it gets a column of
 * its own, and its siblings share another.
 * @type {(state: State, boxes: Part[]) => HTMLElement[]}
 */
function arrange({ kind, children }, boxes) {
  const total = children.reduce((sum, child) => sum + height(child), 0);
  const tall = children.findIndex((child) => child.steps.length > 8 && height(child) > total / 2);
  if (tall < 0 || children.length < 3 || kind === "parallel") return group("children", boxes);
  return [
    element("div", "children", ...group("column", boxes.toSpliced(tall, 1)), boxes[tall].node),
  ];
}

/** @type {(state: State, initials: State["initial"]) => HTMLElement[]} */
function tags(state, initials) {
  /** @type {(className: string, text: string, title?: string | null) => HTMLElement} */
  const tag = (className, text, title) =>
    Object.assign(element("span", className, text), { title: title ?? "" });
  const blocks = /** @type {const} */ (["enter", "tick", "exit"]);
  const conditions = initials
    .filter(({ target }) => target === state.id)
    .map((line) => line.condition);
  const initial = conditions.includes(null) ? "initial" : "initial if…";
  return [
    ...(conditions.length > 0 ? [tag("tag", initial, conditions.join("\n").trim())] : []),
    ...(["parallel", "final", "embed"].includes(state.kind) ? [tag("tag", state.kind)] : []),
    ...(state.committed ? [tag("tag", "committed")] : []),
    ...blocks.filter((name) => state[name]).map((name) => tag("block", name, state[name])),
  ];
}

/** @param {string} state */
function breakpointButton(state) {
  const button = element("button", "breakpoint");
  button.ariaLabel = `Break on entering ${state}`;
  button.title = `${button.ariaLabel}. With Shift, for this agent alone.`;
  button.addEventListener("click", (event) => toggleBreakpoint(state, event.shiftKey));
  return button;
}

/** @param {string} state */
function forceButton(state) {
  const button = element("button", "force", "Force");
  button.ariaLabel = `Force ${state}`;
  button.addEventListener("click", () => force(state));
  return button;
}
