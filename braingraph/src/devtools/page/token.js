// The token, for a game that asks for one. It lasts as long as the tab.

import { byId, setText } from "./dom.js";
import { refresh } from "./poll.js";
import { session, update } from "./session.js";

const dialog = byId("token-dialog", HTMLDialogElement);
const input = byId("token", HTMLInputElement);

byId("token-form").addEventListener("submit", (event) => {
  event.preventDefault();
  sessionStorage.setItem("token", input.value.trim());
  input.select();
  // The next poll says what the game makes of it.
  update({ trouble: { code: "unauthorized", message: "" } });
  refresh();
});

export function drawToken() {
  const wrong = session.trouble?.code === "wrong_token";
  const locked = wrong || session.trouble?.code === "unauthorized";
  setText(byId("token-error"), wrong ? "That token is wrong. The game refused it." : "");
  if (locked && !dialog.open) dialog.showModal();
  if (!locked && dialog.open) dialog.close();
}
