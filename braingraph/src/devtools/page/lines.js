// The lines inside a state's box: its gate, its rules and its steps, each with its verdict.

import { code } from "./code.js";
import { element, setAttributes, setText } from "./dom.js";
import { seconds, stateName } from "./format.js";
import { update } from "./session.js";

/** @import { ActiveState, Arm, Condition, Outcome, Rule, Running, State } from "./protocol.js" */

/**
 * What a chart shows, at present or at a past moment, by id.
 * @typedef {object} Reading
 * @property {number} time
 * @property {Map<string, ActiveState>} states
 * @property {Map<string, Outcome>} rules
 * @property {Map<string | null, Running>} running
 * @property {Map<string, Arm[]>} choices
 * @property {Map<string, string>} ages
 *
 * @typedef {{ node: HTMLElement, show: (reading: Reading) => void }} Part
 * @typedef {[tone: string, text: string, meaning: string]} Verdict
 */

/** @type {Record<string, Verdict>} */
const VERDICTS = {
  not_evaluated: ["idle", "not tried", "The last search did not reach this rule"],
  awaiting: ["idle", "waiting", "Its event has not come"],
  false: ["false", "false", "Its condition was false"],
  true: ["true", "true", "Its condition was true"],
  held: ["true", "holding", "It is true, and its target is already active"],
  fired: ["fired", "fired", "It made a transition"],
  reacted: ["fired", "reacted", "It ran its block"],
  holding: ["timing", "held off", "Passed over, because a rule above it holds"],
  committed: ["timing", "committed", "Passed over, because a committed state is active"],
  ended: ["timing", "beaten", "Passed over, because the sequence had just ended"],
  cooling: ["timing", "cooling", "Passed over, because its target is not ready"],
  picked: ["fired", "picked", "The last choice took this arm"],
  eligible: ["true", "eligible", "The last choice could have taken this arm"],
  condition_false: ["false", "false", "At the last choice, its condition was false"],
  bad_weight: ["false", "no weight", "At the last choice, its number ruled it out"],
  no_repeat: ["timing", "no repeat", "The last choice skipped it, having picked it before"],
};

/** @type {(name: string) => Verdict} */
const verdictNamed = (name) => VERDICTS[name] ?? ["idle", name.replaceAll("_", " "), ""];

/**
 * @param {string} label
 * @param {number | null} number
 * @param {...(Node | string)} ending
 */
function line(label, number, ...ending) {
  const source = code(label);
  const verdict = element("span", "verdict");
  const text = element("span", "text", source.node, ...ending);
  const node = element(
    "div",
    "line",
    element("span", "number", String(number ?? "")),
    text,
    verdict,
  );
  return {
    node,
    text,
    /** @type {(condition: Condition | null | undefined, verdict?: Verdict) => void} */
    show(condition, [tone, words, meaning] = ["", "", ""]) {
      source.light(condition);
      setText(verdict, words);
      setAttributes(verdict, { title: meaning || null });
      setAttributes(node, { "data-tone": tone || null });
    },
  };
}

/** @type {(state: State) => Part[]} */
export function gateLines({ id, gate }) {
  if (!gate) return [];
  const { node, show } = line(`gate ${gate.label}`, null);
  /** @type {Verdict} */
  const open = ["true", "open", "The state runs"];
  /** @type {Verdict} */
  const shut = ["false", "shut", "The state and all in it are suspended"];
  return [
    {
      node,
      show({ states }) {
        const gate = states.get(id)?.gate;
        show(gate, typeof gate?.value === "boolean" ? (gate.value ? open : shut) : undefined);
      },
    },
  ];
}

/** @type {(state: State) => Part[]} */
export function ruleLines(state) {
  return state.rules.map((rule) => {
    const { node, text, show } = line(rule.label, rule.line, " ", result(rule));
    node.dataset.rule = rule.id;
    text.title = [rule.doc, rule.effect].filter(Boolean).join("\n");
    pointAt(node, state.id, rule.target, rule.id);
    return {
      node,
      show({ rules, time }) {
        const outcome = rules.get(rule.id);
        show(outcome?.condition, outcome && ruleVerdict(outcome, time));
      },
    };
  });
}

/** @param {Rule} rule */
function result({ target, history, effect }) {
  const words = [
    history && (history === "deep" ? "deep history" : "history"),
    target !== null && stateName(target),
    effect && "{…}",
  ];
  return element("span", "target", `→ ${words.filter(Boolean).join(" ")}`);
}

/** @type {(outcome: Outcome, now: number) => Verdict} */
function ruleVerdict({ verdict, time, time_left, passed_over_for }, now) {
  if (verdict === "timing")
    return ["timing", `in ${seconds(time_left ?? 0)}`, "Its time is not up"];
  const [tone, words, meaning] = verdictNamed(passed_over_for ?? verdict);
  if (time === null) return [tone, words, meaning];
  // An `on` keeps its verdict until its next signal, which may be long in coming.
  const faded = tone === "fired" && now - time > 1;
  return [faded ? "idle" : tone, words, `${meaning} (at ${seconds(time)})`];
}

/** @type {(state: State) => Part[]} */
export function stepLines(state) {
  /** The step last seen at each depth, and how many arms it has had. */
  const open = /** @type {{ id: string, arms: number }[]} */ ([]);
  return state.steps.map(({ id, label, line: number, depth, target }) => {
    const { node, text, show } = line(label, id === null ? null : number);
    node.classList.add("step");
    text.style.setProperty("--depth", String(depth));
    pointAt(node, state.id, target, null);

    if (id !== null) {
      open[depth] = { id, arms: 0 };
      return {
        node,
        show({ running, time }) {
          const step = running.get(id);
          const age = seconds(time - (step?.since ?? time));
          show(step?.condition, step && ["running", age, "The sequence is at this step"]);
        },
      };
    }
    const choice = /^else\b/.test(label) ? undefined : open[depth - 1];
    const index = choice ? choice.arms++ : 0;
    return {
      node,
      show({ choices }) {
        const arm = choice && choices.get(choice.id)?.[index];
        show(arm?.condition, arm && armVerdict(arm));
      },
    };
  });
}

/** @type {(arm: Arm) => Verdict} */
function armVerdict({ verdict, weight }) {
  const [tone, words, meaning] = verdictNamed(verdict);
  return [tone, words, weight === null ? meaning : `${meaning} (its number was ${weight})`];
}

/** @type {(node: HTMLElement, from: string, to: string | null, rule: string | null) => void} */
function pointAt(node, from, to, rule) {
  if (to === null) return;
  node.addEventListener("pointerenter", () => update({ hovered: { from, to, rule } }));
  node.addEventListener("pointerleave", () => update({ hovered: null }));
}
