// The rows that fields take. A struct of params has one for each, and other values can be opened.

import { update } from "./session.js";
import { partsOf } from "./value.js";

/** @import { Field, Fields } from "./protocol.js" */

/**
 * @typedef {object} Source
 * @property {"set_param" | "set_blackboard" | "set_variable"} operation
 * @property {{ kind?: string, agent?: string, state?: string }} owner Whose fields they are.
 * @property {number} askedAt When the values were asked for, by `performance.now`.
 *
 * @typedef {object} Place
 * @property {Field} field
 * @property {string[]} path The names of the fields around it, and its own.
 * @property {boolean} editable
 * @property {boolean | null} isOpen Whether its parts are listed, if the user may choose.
 * @property {boolean} [gone] The game no longer lists it, but it has the focus.
 *
 * @typedef {Source & Place} Slot
 */

/** The fields whose parts are listed. They stay so for the next agent. */
const opened = /** @type {Set<string>} */ (new Set());

/** @type {(operation: string, path: string[]) => string} */
const openedKey = (operation, path) => JSON.stringify([operation, path]);

/** @type {(slot: Slot) => string} */
export const slotKey = ({ operation, path, editable, owner }) =>
  JSON.stringify([operation, path, editable, owner]);

/** @param {Slot} slot */
export function toggleParts({ operation, path }) {
  const key = openedKey(operation, path);
  if (!opened.delete(key)) opened.add(key);
  update();
}

/** @type {(record: Fields | null | undefined, source: Source) => Slot[]} */
export function slotsOf(record, source) {
  const { fields = [], editable = false } = record ?? {};
  const takesDots = editable && source.operation !== "set_variable";

  /** @type {(field: Field, around: string[]) => Slot[]} */
  function rows(field, around) {
    const path = [...around, field.name];
    const parts = takesDots && !field.parts?.length ? partsOf(field.value, field.type) : [];
    const isOpen = parts.length > 0 ? opened.has(openedKey(source.operation, path)) : null;
    const inner = isOpen ? parts.map((part) => ({ ...part, type: "", doc: "" })) : (field.parts ?? []);
    return [{ ...source, field, path, editable, isOpen }, ...inner.flatMap((it) => rows(it, path))];
  }
  return fields.flatMap((field) => rows(field, []));
}
