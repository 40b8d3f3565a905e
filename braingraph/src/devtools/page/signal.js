// Sending the agent a signal.

import { ask } from "./api.js";
import { byId, element, keyedList, setText } from "./dom.js";
import { attempt } from "./notices.js";
import { isDespawned, session, update } from "./session.js";
import { notify } from "./toast.js";
import { typed } from "./value.js";

/** @import { State } from "./protocol.js" */

const input = byId("signal", HTMLInputElement);
const refusal = byId("signal-error");

byId("signal-form").addEventListener("submit", (event) => {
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
input.addEventListener("keydown", ({ key }) => key === "Escape" && refusal.replaceChildren());

/**
 * The variants that a state's `on` rules name, each as the start of what would be typed.
 * @type {(state: State) => string[]}
 */
function suggestions({ rules, children }) {
  const patterns = rules.filter((rule) => rule.trigger === "on").map((rule) => rule.label);
  const variants = patterns.flatMap((text) => [
    ...text.matchAll(/(?:^on|\|) (?:\w+::)*([A-Z]\w*) ?([{(])?/g),
  ]);
  return [
    ...variants.map(([, name, opening]) =>
      opening ? `{"${name}": ${opening === "{" ? "{}" : ""}}` : name,
    ),
    ...children.flatMap(suggestions),
  ];
}

const showSuggestions = keyedList(
  byId("signal-names"),
  (/** @type {string} */ text) => text,
  (text) => ({
    node: element("option", "", text),
  }),
);

export function drawSignal() {
  const { detail, chart } = session.watched ?? {};
  const takes = detail?.takes_signals ?? false;
  byId("send", HTMLButtonElement).disabled = !takes;
  // Disabling it would take its focus, and the keys meant for it would run as shortcuts.
  input.disabled = !takes && document.activeElement !== input;
  const lack = chart?.signals
    ? "Sending needs .signals() on the game's view."
    : "This brain takes no signals.";
  setText(byId("signal-note"), takes || !chart ? "" : isDespawned() ? "It has despawned." : lack);
  showSuggestions(chart ? suggestions(chart.root) : []);
}
