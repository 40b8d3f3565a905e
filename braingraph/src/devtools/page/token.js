// The token, for a game that asks for one. It lasts as long as the tab.

import { ask } from "./api.js";
import { byId } from "./dom.js";
import { attempt } from "./notices.js";
import { refresh } from "./poll.js";
import { session, update } from "./session.js";

const dialog = byId("token-dialog", HTMLDialogElement);
const input = byId("token", HTMLInputElement);

/** Moves the token out of the address, where a screenshot or a bookmark would keep it. */
function takeFromAddress() {
  // In a query a `+` stands for a space, but in a token it is itself.
  const token = new URLSearchParams(location.hash.slice(1).replaceAll("+", "%2B")).get("token");
  if (token === null) return;
  sessionStorage.setItem("token", token);
  history.replaceState(null, "", location.pathname);
  refresh();
}

takeFromAddress();
window.addEventListener("hashchange", takeFromAddress);

byId("token-form").addEventListener("submit", (event) => {
  event.preventDefault();
  sessionStorage.setItem("token", input.value.trim());
  attempt(async () => update({ status: await ask("status"), trouble: null }), byId("token-error"));
});

export function drawToken() {
  const locked = session.trouble?.code === "unauthorized";
  if (locked && !dialog.open) dialog.showModal();
  if (!locked && dialog.open) dialog.close();
}
