// Saving a kind's params to its file, and reverting all of them.

import { ask, codeOf } from "./api.js";
import { byId, setAttributes, setText } from "./dom.js";
import { attempt } from "./notices.js";
import { offerText } from "./offer.js";
import { session, shownKind, shownKindDetail } from "./session.js";
import { notify } from "./toast.js";

/** @import { Slot } from "./slots.js" */

const result = byId("save-result");
const refusal = byId("save-error");
const overwriteButton = byId("overwrite");
/** The run and the kind that the result and the refusal are about. */
let subject = "";
/** The names of the params that were unsaved when they were last drawn. */
let unsaved = /** @type {string[]} */ ([]);

export function clearSaveResult() {
  result.replaceChildren();
  refusal.replaceChildren();
  overwriteButton.hidden = true;
}

/** @param {boolean} overwrite */
async function save(overwrite) {
  const [kind, about] = [shownKind(), subject];
  clearSaveResult();
  const { file, written, toml } = await ask("save_params", { kind, overwrite }).catch((error) => {
    // Another kind is in view by now, so the refusal must name its own.
    if (about !== subject) return Promise.reject(new Error(`${kind}: ${error.message}`));
    overwriteButton.hidden = codeOf(error) !== "conflict";
    throw error;
  });
  if (file === null) {
    const lack = `The game has named no file for ${kind}, so nothing was saved.`;
    if (toml) offerText("TOML", `${lack} These are the params that differ from their defaults.`, toml);
    else notify(`${lack} All its params have their defaults.`, "note");
    return;
  }
  const done = written.length > 0 ? `Saved ${written.join(", ")} to ${file}.` : `Nothing to write to ${file}.`;
  if (about !== subject) return notify(done);
  const drafts = [...byId("params").querySelectorAll(".edited textarea")].map((it) => it.ariaLabel);
  setText(result, drafts.length > 0 ? `${done} Press Enter in ${drafts.join(", ")} to apply what is typed there.` : done);
}

/** @param {() => Promise<unknown>} action */
async function act(action) {
  await attempt(action, refusal);
  byId("saving").scrollIntoView({ block: "nearest" });
}

/** @param {boolean} toDefault */
async function revertAll(toDefault) {
  const kind = shownKind();
  clearSaveResult();
  await ask("revert_params", { kind, to_default: toDefault });
  notify(`Reverted ${kind} to its ${toDefault ? "defaults" : "saved params"}`);
}

byId("save").addEventListener("click", () => act(() => save(false)));
overwriteButton.addEventListener("click", () => act(() => save(true)));
byId("revert-unsaved").addEventListener("click", () => act(() => revertAll(false)));
byId("revert-changed").addEventListener("click", () => act(() => revertAll(true)));
byId("params-fields").addEventListener("input", clearSaveResult);

/** @param {Slot[]} slots The params in view. */
export function drawSaving(slots) {
  const fresh = JSON.stringify([session.status?.run, shownKind()]);
  if (fresh !== subject) clearSaveResult();
  subject = fresh;

  const params = slots.filter(({ editable, owner, field }) => editable && owner.kind && !field.parts?.length);
  const before = unsaved;
  unsaved = params.filter(({ field }) => field.unsaved).map(({ path }) => path.join("."));
  const dropped = before.filter((name) => !unsaved.includes(name));
  // A game that reloads the file drops the disputed edit, which an overwrite then cannot save.
  if (!overwriteButton.hidden && params.length > 0 && dropped.length > 0) {
    overwriteButton.hidden = true;
    setText(refusal, `Nothing was saved: the file had changed, and the edit of ${dropped.join(", ")} has since been dropped.`);
  }

  byId("save").hidden = byId("saving").hidden = params.length === 0;
  byId("save").classList.toggle("primary", unsaved.length > 0);
  setText(byId("revert-unsaved"), `Revert ${unsaved.length} unsaved`);
  byId("revert-unsaved").hidden = unsaved.length === 0;
  byId("revert-changed").hidden = !params.some(({ field }) => field.changed);

  const file = shownKindDetail()?.file;
  const where = file ? `Save writes to ${file}` : "No file is named, so Save gives TOML to copy";
  setAttributes(byId("save"), { title: file === undefined ? null : where });
  // The result and a refusal name the file themselves.
  const isSaid = result.hasChildNodes() || refusal.hasChildNodes();
  setText(byId("params-file"), file === undefined || isSaid ? "" : `${where}.`);
}
