// A short message that floats above the page, and then goes.

import { byId } from "./dom.js";

const toast = byId("toast");
let timer = 0;

/** @type {(text: string, tone?: "done" | "note" | "refused") => void} */
export function notify(text, tone = "done") {
  toast.textContent = text;
  toast.dataset.tone = tone;
  clearTimeout(timer);
  timer = window.setTimeout(() => toast.replaceChildren(), tone === "done" ? 3000 : 8000);
}
