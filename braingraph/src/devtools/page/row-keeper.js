// The focus and the scroll of a list of past events, whose rows are buttons.

import { setAttributes } from "./dom.js";
import { session } from "./session.js";

/**
 * Returns a function to call after the rows are drawn.
 * @type {(list: HTMLElement) => () => void}
 */
export function rowKeeper(list) {
  list.addEventListener("keydown", ({ key, target }) => {
    if (!(target instanceof Element)) return;
    const next = { ArrowDown: target.nextElementSibling, ArrowUp: target.previousElementSibling }[key];
    if (next instanceof HTMLElement) next.focus();
  });

  let followed = "";
  return () => {
    // One stop for Tab, not hundreds. The arrow keys reach the rest.
    const rows = [...list.children];
    const latest = rows.find((row) => !row.hasAttribute("data-later"));
    const stop = rows.find((row) => row === document.activeElement) ?? latest ?? rows[0];
    for (const row of rows) setAttributes(row, { tabindex: row === stop ? 0 : -1 });

    // In a recording, later rows would push the moment's own out of view.
    const { replayed, moment, watched } = session;
    const subject = JSON.stringify([replayed?.time, watched?.detail.agent.id, list.checkVisibility()]);
    if (replayed && !moment && subject !== followed && !list.matches(":hover")) {
      latest?.scrollIntoView({ block: "nearest" });
    }
    followed = subject;
  };
}
