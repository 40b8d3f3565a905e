// One editable value. It follows the game, except while the user is working in it.

import { ask } from "./api.js";
import { element, setAttributes, setText } from "./dom.js";
import { attempt } from "./notices.js";
import { notify } from "./toast.js";
import { draft, typed } from "./value.js";

/** @import { Row } from "./dom.js" */
/** @import { Field } from "./protocol.js" */

/**
 * @typedef {object} Slot
 * @property {Field} field
 * @property {boolean} editable
 * @property {"set_param" | "set_blackboard" | "set_variable"} operation
 * @property {object} owner The arguments that say whose field it is.
 * @property {number} askedAt When the value was asked for, by `performance.now`.
 * @property {boolean} [gone] The game no longer lists it, but it has the focus.
 */

/** What was typed and not applied, by key. It outlives a row, for when its agent is shown again. */
const drafts = /** @type {Map<string, string>} */ (new Map());

/** @type {(slot: Slot) => string} */
export const slotKey = ({ operation, field, editable, owner }) =>
  JSON.stringify([operation, field.name, editable, owner]);

/** @type {(slot: Slot) => Row<Slot>} */
export function fieldRow(slot) {
  const { field, editable, operation, owner } = slot;
  const { name } = field;
  const key = slotKey(slot);
  const input = element("textarea");
  const [note, refusal] = [element("p", "note"), element("p", "refusal")];
  const label = element("span", "name", name);
  label.title = [`${name}: ${field.type}`, field.doc].filter(Boolean).join("\n");
  refusal.role = "alert";
  Object.assign(input, { rows: 1, spellcheck: false, readOnly: !editable, ariaLabel: name });
  input.dataset.key = key;
  input.value = drafts.get(key) ?? "";
  const node = element("div", "field", label, input, note, refusal);
  node.classList.toggle("edited", drafts.has(key));

  let { value } = field;
  let appliedAt = -Infinity;
  /** Whether the user has touched it since the last Enter. */
  let touched = false;
  const isFocused = () => document.activeElement === input;
  const hasSelection = () => input.selectionEnd > input.selectionStart;

  function showValue() {
    const text = editable && isFocused() ? draft(value) : value;
    if (input.value !== text) input.value = text;
  }

  function dropDraft() {
    drafts.delete(key);
    touched = false;
    node.classList.remove("edited");
    refusal.replaceChildren();
    showValue();
    input.selectionStart = input.selectionEnd;
  }

  async function apply() {
    const text = input.value;
    const { before, after } = await ask(operation, { ...owner, name, value: typed(text) });
    value = after;
    appliedAt = performance.now();
    if (input.value === text) dropDraft();
    notify(`${name}: ${before} → ${after}`);
  }

  input.addEventListener("input", () => {
    drafts.set(key, input.value);
    node.classList.add("edited");
  });
  input.addEventListener("pointerdown", () => (touched = true));
  input.addEventListener("focus", () => {
    touched = true;
    // Text that was selected before the focus came is about to be typed over.
    const selected = hasSelection();
    if (drafts.has(key) || !editable || input.value === draft(value)) return;
    showValue();
    if (selected) input.select();
  });
  input.addEventListener("keydown", (event) => {
    touched = true;
    if (event.key === "Escape") dropDraft();
    if (event.key !== "Enter" || event.isComposing) return;
    event.preventDefault();
    // With nothing typed, the text is only an old value of the game's, and must not be sent back.
    if (drafts.has(key)) attempt(apply, refusal);
    else dropDraft();
  });

  return {
    node,
    show({ field, askedAt, gone }) {
      // An answer from before an edit still has the old value.
      if (askedAt > appliedAt) value = field.value;
      setAttributes(input, { title: value });
      setText(note, gone ? "The game no longer shows this field here." : "");
      const inUse = drafts.has(key) || (isFocused() && (touched || hasSelection()));
      if (!inUse) showValue();
    },
  };
}
