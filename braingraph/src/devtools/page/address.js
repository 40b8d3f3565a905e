// The page's address. It names what is shown, and a link may carry `#token=…&agent=…&time=…`, or
// `kind` in place of `agent`.

import { refresh } from "./poll.js";
import { select, selectKind, session, update } from "./session.js";

/** The fragment that was last seen. Any other is a link that has not been read yet. */
let seen = "";
/** Browsers refuse a page that rewrites its address in every frame, as a moving slider would. */
const REST_MS = 400;
let isResting = false;

function readAddress() {
  seen = location.hash;
  const fragment = location.hash.slice(1);
  // In a query a `+` stands for a space, but in a token it is itself.
  const token = new URLSearchParams(fragment.replaceAll("+", "%2B")).get("token");
  if (token !== null) sessionStorage.setItem("token", token);

  const agent = new URLSearchParams(fragment).get("agent");
  const kind = new URLSearchParams(fragment).get("kind");
  // A field that kept the focus would stay in view, although it is the last agent's.
  if ((agent || kind) && document.activeElement instanceof HTMLElement) document.activeElement.blur();
  if (agent) select(agent);
  else if (kind) selectKind(kind);
  const time = Number.parseFloat(new URLSearchParams(fragment).get("time") ?? "");
  if (Number.isFinite(time)) update({ cursor: { time, transition: null }, playing: false });
  // The token leaves the address, where a screenshot or a bookmark would keep it.
  isResting = false;
  drawAddress();
  refresh();
}

export function drawAddress() {
  const { selected, kind, cursor } = session;
  const parts = new URLSearchParams();
  if (selected !== null) parts.set("agent", selected);
  if (kind !== null) parts.set("kind", kind);
  if (cursor) parts.set("time", String(Number(cursor.time.toFixed(6))));
  const fragment = parts.size === 0 ? "" : `#${parts}`;
  if (location.hash !== seen || fragment === seen || isResting) return;
  history.replaceState(null, "", location.pathname + fragment);
  seen = location.hash;

  if (!cursor) return;
  isResting = true;
  setTimeout(() => {
    isResting = false;
    drawAddress();
  }, REST_MS);
}

export function listenForLinks() {
  readAddress();
  window.addEventListener("hashchange", readAddress);
}
