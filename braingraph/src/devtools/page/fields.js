// The panels of the variables, the blackboard and the params.

import { byId, keyedList, setText } from "./dom.js";
import { fieldRow } from "./field.js";
import { seconds } from "./format.js";
import { drawSaving } from "./save.js";
import { isDespawned, isRecording, session, shownKind, shownKindDetail } from "./session.js";
import { slotKey, slotsOf } from "./slots.js";

/** @import { Slot } from "./slots.js" */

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

/** The params in view, whose they are, and where they came from. */
function shownParams() {
  const { watched, forgotten } = session;
  const { agent, params, has_own_params } = watched?.detail ?? {};
  if (params && has_own_params) {
    const record = { ...params, editable: params.editable && !forgotten };
    return { record, owner: { agent: agent?.id }, whose: "of this agent alone", from: watched };
  }
  const kind = shownKind();
  // A kind's params can be tuned before it has an agent, and after the game has forgotten this one.
  const ofKind = !watched || forgotten ? shownKindDetail() : null;
  return { record: ofKind?.params ?? params, owner: { kind }, whose: `of every ${kind}`, from: ofKind ?? watched };
}

export function drawFields() {
  const { moment, watched } = session;
  const { agent, blackboard, variables = [] } = watched?.detail ?? {};
  const askedAt = watched?.askedAt ?? 0;

  const isPast = isRecording() || isDespawned();
  setText(byId("variables-note"), isPast ? "" : "now; a mut one can be edited");
  showVariables(
    variables.flatMap(({ state, id, type, value, mutable }) => {
      const record = { fields: [{ name: id, type, value, doc: `in ${state}` }], editable: mutable && !isPast };
      return slotsOf(record, { operation: "set_variable", owner: { agent: agent?.id, state }, askedAt });
    }),
  );

  const fields = (moment ? moment.blackboard : blackboard?.fields) ?? [];
  const board = { fields, editable: !moment && !isPast && Boolean(blackboard?.editable) };
  showBlackboard(slotsOf(board, { operation: "set_blackboard", owner: { agent: agent?.id }, askedAt }));
  const liveNote = isPast ? "" : blackboard?.editable ? "Enter applies" : READ_ONLY;
  setText(byId("blackboard-note"), moment ? `at ${seconds(moment.time)}` : liveNote);

  const { record, owner, whose, from } = shownParams();
  const params = slotsOf(record, { operation: "set_param", owner, askedAt: from?.askedAt ?? 0 });
  showParams(params);
  drawSaving(params);
  byId("no-params").hidden = session.kind === null || record?.fields.length !== 0;
  setText(byId("params-note"), record?.editable || isPast ? whose : READ_ONLY);
}
