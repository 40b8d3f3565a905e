// A line of a brain's source, whose operands take the colour of their last values.

import { element, setAttributes } from "./dom.js";

/** @import { Condition } from "./protocol.js" */

const KEYWORDS =
  /((?:^(?:initial|on|when|after|done|failed|gate|run|wait until|wait on|wait|repeat|loop|while|break|choose no_repeat|choose|best|goto|else|let mut|let|for|race|join|branch|timeout|defer|call|return|fail)|(?<=^| )(?:if|cooldown)|(?<= )(?:for|else|margin))(?= |$))/;

/** @typedef {{ node: HTMLElement, negated: boolean }} Operand */

/** @param {string} label */
export function code(label) {
  const node = element("span", "code", ...withKeywords(label));
  /** @type {Operand[] | undefined} */
  let operands;
  return {
    node,
    /** @param {Condition | null | undefined} condition */
    light(condition) {
      if (condition) operands ??= markOperands(node, label, condition);
      operands?.forEach(({ node, negated }, index) => {
        const value = condition?.operands[index]?.value ?? null;
        const shown = value === null ? null : value !== negated;
        setAttributes(node, {
          "data-value": condition ? String(shown) : null,
          title: condition ? String(shown ?? "not evaluated") : null,
        });
      });
    },
  };
}

/** @param {string} text */
function withKeywords(text) {
  return text.split(KEYWORDS).map((part, index) => (index % 2 ? element("b", "", part) : part));
}

/**
 * Rebuilds the line with an element for each operand. One that follows a `!` takes it in, so that
 * `!c.sees_target()` is green when that whole term is true.
 * @type {(line: HTMLElement, label: string, condition: Condition) => Operand[]}
 */
function markOperands(line, label, condition) {
  const afterIf = label.indexOf(`if ${condition.label}`);
  let from = afterIf >= 0 ? afterIf + 3 : Math.max(0, label.indexOf(` ${condition.label}`));
  let written = 0;
  line.replaceChildren();
  const operands = condition.operands.map(({ text }) => {
    const at = label.indexOf(text, from);
    if (at < 0) return { node: element("span"), negated: false };
    let start = at;
    while (start > written && label[start - 1] === "!") start -= 1;
    const node = element("span", "operand", label.slice(start, at + text.length));
    line.append(...withKeywords(label.slice(written, start)), node);
    from = written = at + text.length;
    return { node, negated: (at - start) % 2 === 1 };
  });
  line.append(...withKeywords(label.slice(written)));
  return operands;
}
