// The menu of kinds. It opens one's chart, params and breakpoints, even if none has spawned.

import { byId, element, keyedList } from "./dom.js";
import { refresh } from "./poll.js";
import { selectKind, session } from "./session.js";

const menu = byId("kinds", HTMLSelectElement);

menu.addEventListener("change", () => {
  selectKind(menu.value);
  refresh();
});

const showOptions = keyedList(
  menu,
  (/** @type {string} */ kind) => kind,
  (kind) => ({
    node: Object.assign(element("option", "", kind || "Open a kind"), { value: kind, disabled: !kind }),
  }),
);

export function drawKinds() {
  const kinds = session.status?.kinds.map(({ kind }) => kind) ?? [];
  showOptions(["", ...kinds]);
  const chosen = kinds.find((kind) => kind === session.kind) ?? "";
  // Setting it in every frame would undo a move of the highlight in the open menu.
  if (menu.value !== chosen || menu.selectedIndex < 0) menu.value = chosen;
  document.body.classList.toggle("kind-alone", session.kind !== null);
}
