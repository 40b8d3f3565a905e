// The variables, the blackboard and the params. A field follows the game until it is focused or
// typed in.

import { ask } from "./api.js";
import { byId, element, keyedList, setAttributes, setText } from "./dom.js";
import { seconds } from "./format.js";
import { attempt, notify } from "./notices.js";
import { session } from "./session.js";
import { draft, typed } from "./value.js";

/** @import { Row } from "./dom.js" */
/** @import { Field, Fields } from "./protocol.js" */

/**
 * @typedef {object} Slot
 * @property {Field} field
 * @property {boolean} editable
 * @property {"set_param" | "set_blackboard" | "set_variable"} operation
 * @property {object} owner The arguments that say whose field it is.
 */

/** @type {(slot: Slot) => Row<Slot>} */
function fieldRow({ field, editable, operation, owner }) {
  const { name } = field;
  const input = element("textarea");
  const refusal = element("p", "refusal");
  const label = element("span", "name", name);
  label.title = [`${name}: ${field.type}`, field.doc].filter(Boolean).join("\n");
  refusal.role = "alert";
  Object.assign(input, { rows: 1, spellcheck: false, readOnly: !editable, ariaLabel: name });
  const node = element("div", "field", label, input, refusal);
  let { value } = field;

  function revert() {
    node.classList.remove("edited");
    refusal.replaceChildren();
    input.value = editable && document.activeElement === input ? draft(value) : value;
  }

  async function apply() {
    const text = input.value;
    const { before, after } = await ask(operation, { ...owner, name, value: typed(text) });
    value = after;
    if (input.value === text) revert();
    notify(`${name}: ${before} → ${after}`);
  }

  const isEdited = () => node.classList.contains("edited");
  input.addEventListener("input", () => node.classList.add("edited"));
  input.addEventListener("focus", () => {
    // Text that was selected before the focus came is about to be typed over.
    const selected = input.selectionEnd > input.selectionStart;
    if (isEdited() || !editable || input.value === draft(value)) return;
    revert();
    if (selected) input.select();
  });
  input.addEventListener("keydown", (event) => {
    if (event.key === "Escape") revert();
    if (event.key !== "Enter" || event.isComposing) return;
    event.preventDefault();
    if (editable) attempt(apply, refusal);
  });

  return {
    node,
    show({ field }) {
      value = field.value;
      setAttributes(input, { title: value });
      if (!isEdited() && document.activeElement !== input && input.value !== value) revert();
    },
  };
}

/** @type {(slot: Slot) => string} */
const keyOf = ({ field, editable, owner }) => JSON.stringify([field.name, editable, owner]);

/** @type {(id: string, operation: Slot["operation"]) => (record: Fields | null, owner: object, note: string) => void} */
function panel(id, operation) {
  const showSlots = keyedList(byId(`${id}-fields`), keyOf, fieldRow);
  return (record, owner, note) => {
    const { fields = [], editable = false } = record ?? {};
    byId(id).hidden = fields.length === 0;
    setText(byId(`${id}-note`), note);
    showSlots(fields.map((field) => ({ field, editable, operation, owner })));
  };
}

const showBlackboard = panel("blackboard", "set_blackboard");
const showParams = panel("params", "set_param");
const READ_ONLY = "editing needs #[brain(serde)]";

const showVariables = keyedList(byId("variables-fields"), keyOf, fieldRow);

function drawVariables() {
  const { agent, variables = [] } = session.watched?.detail ?? {};
  byId("variables").hidden = variables.length === 0;
  showVariables(
    variables.map(({ state, id, type, value, mutable }) => ({
      field: { name: id, type, value, doc: `in ${state}` },
      editable: mutable,
      operation: "set_variable",
      owner: { agent: agent?.id, state },
    })),
  );
}

export function drawFields() {
  drawVariables();
  const { moment, watched } = session;
  const { agent, blackboard = null, params = null } = watched?.detail ?? {};
  if (moment) {
    const past = { editable: false, fields: moment.blackboard ?? [] };
    showBlackboard(past, {}, `at ${seconds(moment.time)}`);
  } else {
    showBlackboard(
      blackboard,
      { agent: agent?.id },
      blackboard?.editable ? "Enter applies" : READ_ONLY,
    );
  }
  const [owner, whose] = watched?.detail?.has_own_params
    ? [{ agent: agent?.id }, "of this agent alone"]
    : [{ kind: agent?.kind }, `of every ${agent?.kind}`];
  showParams(params, owner, params?.editable ? whose : READ_ONLY);
}
