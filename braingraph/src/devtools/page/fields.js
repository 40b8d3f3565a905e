// The panels of the variables, the blackboard and the params.

import { byId, keyedList, setText } from "./dom.js";
import { fieldRow, slotKey } from "./field.js";
import { seconds } from "./format.js";
import { isDespawned, isRecording, session } from "./session.js";

/** @import { Slot } from "./field.js" */
/** @import { Fields } from "./protocol.js" */

const READ_ONLY = "editing needs #[brain(serde)]";

/** @type {(id: string) => (slots: Slot[]) => void} */
function panel(id) {
  const showSlots = keyedList(byId(`${id}-fields`), slotKey, fieldRow);
  /** @type {Slot[]} */
  let shown = [];
  return (slots) => {
    // The focused field stays. If it went, the keys meant for it would run as shortcuts.
    const focused = document.activeElement?.getAttribute("data-key");
    /** @type {(slot: Slot) => boolean} */
    const isFocused = (slot) => slot.editable && slotKey(slot) === focused;
    const lost = slots.some(isFocused) ? -1 : shown.findIndex(isFocused);
    shown = lost < 0 ? slots : slots.toSpliced(lost, 0, { ...shown[lost], gone: true });
    byId(id).hidden = shown.length === 0;
    showSlots(shown);
  };
}

const showVariables = panel("variables");
const showBlackboard = panel("blackboard");
const showParams = panel("params");

/** @type {(record: Fields | null | undefined, operation: Slot["operation"], owner: object) => Slot[]} */
function slotsOf(record, operation, owner) {
  const { fields = [], editable = false } = record ?? {};
  const askedAt = session.watched?.askedAt ?? 0;
  return fields.map((field) => ({ field, editable, operation, owner, askedAt }));
}

export function drawFields() {
  const { moment, watched } = session;
  const { agent, blackboard, params, variables = [], has_own_params } = watched?.detail ?? {};

  const isPast = isRecording() || isDespawned();
  setText(byId("variables-note"), isPast ? "" : "now; a mut one can be edited");
  showVariables(
    variables.flatMap(({ state, id, type, value, mutable }) => {
      const fields = [{ name: id, type, value, doc: `in ${state}` }];
      return slotsOf({ fields, editable: mutable && !isPast }, "set_variable", { agent: agent?.id, state });
    }),
  );

  const board = moment ? { editable: false, fields: moment.blackboard ?? [] } : blackboard;
  showBlackboard(slotsOf(board, "set_blackboard", { agent: agent?.id }));
  const liveNote = isPast ? "" : blackboard?.editable ? "Enter applies" : READ_ONLY;
  setText(byId("blackboard-note"), moment ? `at ${seconds(moment.time)}` : liveNote);

  const [owner, whose] = has_own_params
    ? [{ agent: agent?.id }, "of this agent alone"]
    : [{ kind: agent?.kind }, `of every ${agent?.kind}`];
  showParams(slotsOf(params, "set_param", owner));
  setText(byId("params-note"), params?.editable || isPast ? whose : READ_ONLY);
}
