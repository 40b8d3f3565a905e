// Below a param that has been tuned: that it is unsaved, and the values that it can go back to.

import { ask } from "./api.js";
import { element, setAttributes, setText } from "./dom.js";
import { attempt } from "./notices.js";
import { clearSaveResult } from "./save.js";
import { typed } from "./value.js";

/** @import { Field } from "./protocol.js" */
/** @import { Slot } from "./slots.js" */

/**
 * @param {Slot} slot
 * @param {HTMLElement} refusal
 * @param {() => void} onRevert
 */
export function paramMarks({ field, path, owner }, refusal, onRevert) {
  const name = path.join(".");

  /** @type {(goal: string, toDefault: boolean) => HTMLElement} */
  function revertButton(goal, toDefault) {
    const button = element("button", "revert");
    button.ariaLabel = `Revert ${name} to its ${goal}`;
    button.addEventListener("click", () => attempt(() => revert(toDefault), refusal));
    return button;
  }

  /** @param {boolean} toDefault */
  async function revert(toDefault) {
    clearSaveResult();
    // An agent's own params belong to no kind, so the game does not revert them.
    if (owner.kind === undefined) await ask("set_param", { ...owner, name, value: typed(field.default ?? "") });
    else await ask("revert_params", { ...owner, name, to_default: toDefault });
    onRevert();
  }

  const unsaved = element("span", "unsaved", "unsaved");
  const [toSaved, toDefault] = [revertButton("saved value", false), revertButton("default", true)];
  const node = element("div", "marks", unsaved, toSaved, toDefault);
  return {
    node,
    /** @param {Field} fresh */
    show(fresh) {
      field = fresh;
      node.hidden = !field.changed && !field.unsaved;
      unsaved.hidden = !field.unsaved;
      toDefault.hidden = !field.changed;
      toSaved.hidden = !field.unsaved || field.saved === field.default;
      setText(toSaved, `was ${field.saved}`);
      setText(toDefault, `default ${field.default}`);
      setAttributes(toSaved, { title: `Revert to ${field.saved}` });
      setAttributes(toDefault, { title: `Revert to the brain's default, ${field.default}` });
    },
  };
}
