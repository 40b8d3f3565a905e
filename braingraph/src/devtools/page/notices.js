// Says what came of an action, and what is wrong with the link to the game.

import { messageOf } from "./api.js";
import { byId, setText } from "./dom.js";
import { refresh } from "./poll.js";
import { isRecording, session } from "./session.js";
import { notify } from "./toast.js";

const trouble = byId("trouble");

const GONE =
  "The game is gone. This is the last that it sent; the page reconnects when it is back.";
/** @type {Record<string, string>} */
const TROUBLES = {
  unreachable: GONE,
  closed: GONE,
  timeout: "The game has stopped answering. It may be loading, or held in a native debugger.",
  unauthorized: "The game asks for a token.",
  wrong_token: "The token is wrong.",
};

const VIEWER_GONE = "The recording's server does not answer. The page reconnects when it is back.";
/** @type {Record<string, string>} */
const RECORDING_TROUBLES = { ...TROUBLES, unreachable: VIEWER_GONE, closed: VIEWER_GONE, timeout: VIEWER_GONE };

/**
 * Runs what the user asked for, and shows the refusal if there is one.
 * @param {() => Promise<unknown>} action
 * @param {HTMLElement} [place] Where the refusal stays until the next try. By default, a toast.
 */
export async function attempt(action, place) {
  place?.replaceChildren();
  try {
    await action();
  } catch (error) {
    const text = `Refused: ${messageOf(error)}`;
    if (place) place.textContent = text;
    else notify(text, "refused");
    place?.scrollIntoView({ block: "nearest" });
  }
  refresh();
}

export function drawTrouble() {
  const { code, message } = session.trouble ?? {};
  trouble.hidden = !code;
  const [known, task] = isRecording() ? [RECORDING_TROUBLES, "show this moment"] : [TROUBLES, "follow the game"];
  setText(trouble, code ? (known[code] ?? `The page cannot ${task}: ${message}`) : "");
  document.body.classList.toggle("stale", Boolean(code));
}
