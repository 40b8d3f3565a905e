// The lines inside a state's box: its variables, its `initial` lines, its gate, its rules and its steps.

import { code } from "./code.js";
import { element, setAttributes, setText } from "./dom.js";
import { seconds, stateName } from "./format.js";
import { update } from "./session.js";
import { armVerdict, coolingText, initialVerdict, ruleVerdict, scoreVerdict, stepVerdict } from "./verdicts.js";

/** @import { ActiveState, Arm, Condition, Outcome, Rule, State } from "./protocol.js" */
/** @import { Declaration, Initial, Step, Stop } from "./protocol.js" */
/** @import { Verdict } from "./verdicts.js" */

/**
 * What a chart shows, at present or at a past moment, by id.
 * @typedef {object} Reading
 * @property {number} time
 * @property {Map<string, ActiveState>} states
 * @property {Map<string, Outcome>} rules
 * @property {Initial[]} initials
 * @property {Map<string, Stop & { condition?: Condition | null }>} running
 * @property {Map<string | null, number | null>} cooling
 * @property {Map<string, Arm[]>} choices
 * @property {Map<string, string>} ages
 *
 * @typedef {{ node: HTMLElement, show: (reading: Reading) => void }} Part
 */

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

/** @type {(declaration: Declaration) => string} */
export const declared = ({ name, type, mutable, value }) =>
  `${mutable ? "mut " : ""}${name}: ${type}${value === null ? "" : ` = ${value}`}`;

/** @type {(state: State) => Part[]} */
export function letLines({ lets }) {
  return lets.map((it) => ({ node: line(`let ${declared(it)}`, null).node, show() {} }));
}

/** @type {(state: State) => Part[]} */
export function cooldownLines({ id, cooldown }) {
  if (cooldown === null) return [];
  const { node, show } = line(`cooldown ${cooldown}`, null);
  return [
    {
      node,
      show({ cooling, states }) {
        const left = cooling.get(id);
        if (left) {
          const meaning = coolingText({ state: id, time_left: left });
          show(null, ["timing", `in ${seconds(left)}`, meaning]);
        } else show(null, states.has(id) ? undefined : ["idle", "ready", "It is not cooling"]);
      },
    },
  ];
}

/**
 * A lone `initial` line is left out, since the tag on its target says as much.
 * @type {(state: State) => Part[]}
 */
export function initialLines({ id, initial }) {
  if (initial.every(({ condition }) => condition === null)) return [];
  /** @type {(reading: Reading, line: State["initial"][0]) => Condition | undefined} */
  const heard = ({ initials }, { target, condition }) =>
    initials.findLast((it) => it.state === id && it.target === target && it.condition.label === condition)
      ?.condition;

  return initial.map((own, index) => {
    const ending = own.condition === null ? "" : ` if ${own.condition}`;
    const { node, show } = line(`initial ${stateName(own.target)}${ending}`, null);
    pointAt(node, id, own.target, null);
    return {
      node,
      show(reading) {
        const above = initial.slice(0, index).map((it) => heard(reading, it));
        const isReached = above.every((it) => it?.value === false);
        const condition = isReached ? heard(reading, own) : undefined;
        const time = (condition ?? above.at(-1))?.time ?? null;
        const isTaken = own.condition === null ? isReached || null : (condition?.value ?? null);
        show(condition, isTaken === null ? undefined : initialVerdict(isTaken, time));
      },
    };
  });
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
  return state.rules.flatMap((rule) => {
    const ending = rule.trigger === "best" ? [] : [" ", result(rule)];
    const { node, text, show } = line(rule.label, rule.line, ...ending);
    node.dataset.rule = rule.id;
    text.title = [rule.doc, rule.effect].filter(Boolean).join("\n");
    pointAt(node, state.id, rule.target, rule.id);
    /** @type {Part} */
    const own = {
      node,
      show({ rules, time }) {
        const outcome = rules.get(rule.id);
        show(outcome?.condition, outcome && ruleVerdict(outcome, time));
      },
    };
    return [own, ...armLines(state, rule)];
  });
}

/** @type {(state: State, rule: Rule) => Part[]} */
function armLines(state, rule) {
  return rule.arms.map((arm, index) => {
    const { node, text, show } = line(arm.label, null, " ", result({ ...rule, ...arm }));
    text.style.setProperty("--depth", "1");
    pointAt(node, state.id, arm.target, rule.id);
    return {
      node,
      show({ rules }) {
        const scored = rules.get(rule.id)?.arms[index];
        show(scored?.condition, scored && scoreVerdict(scored));
      },
    };
  });
}

/** @param {Rule} rule */
function result({ target, target_label, history, effect }) {
  const words = [
    history && (history === "deep" ? "deep history" : "history"),
    target !== null && (target_label ?? stateName(target)),
    effect && "{…}",
  ];
  return element("span", "target", `→ ${words.filter(Boolean).join(" ")}`);
}

/** @type {(state: { id: string, steps: Step[] }) => Part[]} */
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
          show(step?.condition, step && stepVerdict(step, time));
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

/** @type {(node: HTMLElement, from: string, to: string | null, rule: string | null) => void} */
function pointAt(node, from, to, rule) {
  if (to === null) return;
  node.addEventListener("pointerenter", () => update({ hovered: { from, to, rule } }));
  node.addEventListener("pointerleave", () => update({ hovered: null }));
}
