// A dialog with text for the user to copy.

import { byId, setText } from "./dom.js";

const box = byId("offer-text", HTMLTextAreaElement);

/** @type {(format: string, reason: string, text: string) => void} */
export function offerText(format, reason, text) {
  setText(byId("offer-title"), format);
  setText(byId("offer-reason"), reason);
  Object.assign(box, { ariaLabel: `${format} text`, value: text });
  byId("offer-dialog", HTMLDialogElement).showModal();
  box.select();
}
