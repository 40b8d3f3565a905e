// Sending the agent a signal. A menu offers each one with its fields filled in.

import { ask } from "./api.js";
import { byId, element, keyedList, setText } from "./dom.js";
import { attempt } from "./notices.js";
import { isDespawned, session, shownKindDetail, update } from "./session.js";
import { notify } from "./toast.js";
import { typed } from "./value.js";

/** @import { SignalSample } from "./protocol.js" */

const form = byId("signal-form", HTMLFormElement);
const menu = byId("signal-samples", HTMLSelectElement);
const input = byId("signal", HTMLTextAreaElement);
const refusal = byId("signal-error");

form.addEventListener("submit", (event) => {
  event.preventDefault();
  attempt(async () => {
    const agent = session.watched?.detail.agent;
    const text = input.value.trim();
    const { unhandled } = await ask("send_signal", { agent: agent?.id, signal: typed(text) });
    update({ moment: null });
    notify(
      unhandled
        ? `No active rule of ${agent?.name} took ${text}`
        : `Sent ${text} to ${agent?.name}`,
    );
  }, refusal);
});
input.addEventListener("input", () => refusal.replaceChildren());
input.addEventListener("keydown", (event) => {
  if (event.key === "Escape") refusal.replaceChildren();
  if (event.key !== "Enter" || event.isComposing) return;
  event.preventDefault();
  form.requestSubmit();
});
menu.addEventListener("change", () => {
  input.value = menu.value;
  menu.selectedIndex = 0;
  refusal.replaceChildren();
  input.focus();
});

const showSamples = keyedList(
  menu,
  (/** @type {SignalSample} */ sample) => JSON.stringify(sample),
  ({ name, text }) => ({
    node: Object.assign(element("option", "", name ?? text ?? ""), { value: text ?? name, hidden: text === "" }),
  }),
);

export function drawSignal() {
  const { detail, chart } = session.watched ?? {};
  const takes = detail?.takes_signals ?? false;
  const samples = shownKindDetail()?.signals ?? [];
  showSamples([{ name: "Signal", text: "" }, ...samples]);
  menu.disabled = !takes || samples.length === 0;
  byId("send", HTMLButtonElement).disabled = !takes;
  // Disabling it would take its focus, and the keys meant for it would run as shortcuts.
  input.disabled = !takes && document.activeElement !== input;
  const lack = chart?.signals
    ? "Sending needs .signals() on the game's view."
    : "This brain takes no signals.";
  setText(byId("signal-note"), takes || !chart ? "" : isDespawned() ? "It has despawned." : lack);
}
