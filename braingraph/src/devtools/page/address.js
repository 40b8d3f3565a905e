// The page's address. A link may carry `#token=…&agent=…`, and the address names the selection.

import { refresh } from "./poll.js";
import { select, session } from "./session.js";

/** The fragment that was last seen. Any other is a link that has not been read yet. */
let seen = "";

function readAddress() {
  seen = location.hash;
  const fragment = location.hash.slice(1);
  // In a query a `+` stands for a space, but in a token it is itself.
  const token = new URLSearchParams(fragment.replaceAll("+", "%2B")).get("token");
  if (token !== null) sessionStorage.setItem("token", token);

  const agent = new URLSearchParams(fragment).get("agent");
  if (agent) {
    // A field that kept the focus would stay in view, although it is the last agent's.
    if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
    select(agent);
  }
  // The token leaves the address, where a screenshot or a bookmark would keep it.
  drawAddress();
  refresh();
}

export function drawAddress() {
  const agent = session.selected;
  const fragment = agent === null ? "" : `#${new URLSearchParams({ agent })}`;
  if (location.hash !== seen || fragment === seen) return;
  history.replaceState(null, "", location.pathname + fragment);
  seen = location.hash;
}

export function listenForLinks() {
  readAddress();
  window.addEventListener("hashchange", readAddress);
}
