// One editable value. It follows the game, except while the user is working in it.

import { ask } from "./api.js";
import { element, setAttributes, setText } from "./dom.js";
import { paramMarks } from "./marks.js";
import { attempt } from "./notices.js";
import { slotKey, toggleParts } from "./slots.js";
import { notify } from "./toast.js";
import { partAt, typed } from "./value.js";

/** @import { Row } from "./dom.js" */
/** @import { Slot } from "./slots.js" */

/** What was typed and not applied, by key. It outlives a row, for when its agent is shown again. */
const drafts = /** @type {Map<string, string>} */ (new Map());

/** @param {Slot} slot */
function nameLabel({ field, path }) {
  const label = element("span", "name", field.name);
  label.title = [[path.join("."), field.type].filter(Boolean).join(": "), field.doc].join("\n").trim();
  return label;
}

/** @type {(slot: Slot, ...children: Node[]) => HTMLElement} */
function rowElement({ path }, ...children) {
  const node = element("div", "field", ...children);
  node.style.setProperty("--depth", String(path.length - 1));
  return node;
}

/** @param {Slot} slot */
function partsButton(slot) {
  const button = element("button", "parts");
  button.ariaLabel = button.title = `The parts of ${slot.path.join(".")}`;
  button.addEventListener("click", () => toggleParts(slot));
  return button;
}

/** @type {(slot: Slot) => Row<Slot>} */
export function fieldRow(slot) {
  const { field, path, editable, operation, owner } = slot;
  // Its parts follow, each in a row of its own.
  if (field.parts?.length) return { node: rowElement(slot, nameLabel(slot)) };

  const name = path.join(".");
  const key = slotKey(slot);
  const input = element("textarea");
  const [note, refusal] = [element("p", "note"), element("p", "refusal")];
  const [parts, marks] = [partsButton(slot), paramMarks(slot, refusal, dropDraft)];
  refusal.role = "alert";
  Object.assign(input, { rows: 1, spellcheck: false, readOnly: !editable, ariaLabel: name });
  input.dataset.key = key;
  input.value = drafts.get(key) ?? "";
  const node = rowElement(slot, parts, nameLabel(slot), input, marks.node, note, refusal);
  node.classList.toggle("edited", drafts.has(key));

  let { value } = field;
  let appliedAt = -Infinity;
  /** Whether the user has touched it since the last Enter. */
  let touched = false;
  const isFocused = () => document.activeElement === input;
  const hasSelection = () => input.selectionEnd > input.selectionStart;

  function showValue() {
    if (input.value !== value) input.value = value;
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
    // The answer is about the whole of the outermost field.
    const [was = value, now = text] = [before, after].map((whole) => partAt(whole, path.slice(1)));
    value = now;
    appliedAt = performance.now();
    if (input.value === text) dropDraft();
    notify(`${name}: ${was} → ${now}`);
  }

  input.addEventListener("input", () => {
    drafts.set(key, input.value);
    node.classList.add("edited");
  });
  input.addEventListener("pointerdown", () => (touched = true));
  input.addEventListener("focus", () => (touched = true));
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
    show({ field, askedAt, isOpen, gone }) {
      parts.hidden = isOpen === null;
      setAttributes(parts, { "aria-expanded": isOpen });
      setAttributes(node, { "data-changed": field.changed || null, "data-unsaved": field.unsaved || null });
      marks.show(field);
      // An answer from before an edit still has the old value.
      if (askedAt > appliedAt) value = field.value;
      setAttributes(input, { title: value });
      setText(note, gone ? "The game no longer shows this field here." : "");
      const inUse = drafts.has(key) || (isFocused() && (touched || hasSelection()));
      if (!inUse) showValue();
    },
  };
}
