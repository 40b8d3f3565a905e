// Forcing a state. If a state on the way has arguments, a dialog asks for them.

import { ask } from "./api.js";
import { byId, element, setText } from "./dom.js";
import { attempt } from "./notices.js";
import { session, update } from "./session.js";
import { notify } from "./toast.js";
import { typed } from "./value.js";

/** @import { State } from "./protocol.js" */

const dialog = byId("force-dialog", HTMLDialogElement);
const refusal = byId("force-error");

/** @type {(from: State, id: string) => State[]} The states from `from` down to `id`, or none. */
function wayTo(from, id) {
  if (from.id === id) return [from];
  const below = from.children.flatMap((child) => wayTo(child, id));
  return below.length > 0 ? [from, ...below] : [];
}

/** @param {string} state */
export function force(state) {
  if (!session.watched) return;
  const { chart, detail } = session.watched;
  const { agent } = detail;

  /** @param {object} [given] */
  async function send(given) {
    await ask("force_state", { agent: agent.id, state, arguments: given });
    dialog.close();
    update({ moment: null });
    notify(`Forced ${agent.name} into ${state}`);
  }

  const entered = wayTo(chart.root, state).filter(
    ({ id }) => id === state || !detail.states.some((active) => active.id === id),
  );
  const inputs = entered.flatMap((owner) =>
    owner.arguments.map(({ name, type, value }) => {
      const placeholder = value === null ? type : `${type} = ${value}`;
      const ariaLabel = `${owner.name}.${name}`;
      const input = element("input");
      return Object.assign(input, { name: ariaLabel, ariaLabel, placeholder, spellcheck: false });
    }),
  );
  if (inputs.length === 0) return void attempt(() => send());

  setText(byId("force-title"), `Force ${state}`);
  byId("force-fields").replaceChildren(
    ...inputs.map((input) => element("label", "field", element("span", "name", input.name), input)),
  );
  refusal.replaceChildren();
  byId("force-form").onsubmit = (event) => {
    event.preventDefault();
    const filled = inputs.filter(({ value }) => value.trim() !== "");
    const given = Object.fromEntries(filled.map(({ name, value }) => [name, typed(value)]));
    attempt(() => send(given), refusal);
  };
  dialog.showModal();
}

byId("force-cancel").addEventListener("click", () => dialog.close());
