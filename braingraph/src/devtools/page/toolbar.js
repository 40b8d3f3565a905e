// The game's clock and its controls, the theme, and the chart as Mermaid.

import { ask } from "./api.js";
import { byId, setAttributes, setText } from "./dom.js";
import { count, seconds } from "./format.js";
import { frameAt } from "./frames.js";
import { attempt } from "./notices.js";
import { offerText } from "./offer.js";
import { stepCursor, togglePlaying } from "./player.js";
import { showStatus } from "./poll.js";
import { isRecording, session, showHit, shownChart, shownKind } from "./session.js";
import { notify } from "./toast.js";

const pauseButton = byId("pause", HTMLButtonElement);
const stepButton = byId("step", HTMLButtonElement);
const mermaidButton = byId("mermaid", HTMLButtonElement);
const root = document.documentElement;

export function togglePause() {
  if (isRecording()) return togglePlaying();
  attempt(async () => showStatus(await ask("set_paused", { paused: !session.status?.paused })));
}

/** @param {number} frames Only a recording goes back. */
export function step(frames) {
  if (isRecording()) return stepCursor(frames);
  attempt(async () => showStatus(await ask("step", { frames })));
}

export function copyMermaid() {
  const kind = shownKind();
  if (kind === undefined) return;
  attempt(async () => {
    const { brain, mermaid } = await ask("export_mermaid", { brain: kind });
    try {
      await navigator.clipboard.writeText(mermaid);
      notify(`Copied ${brain} as Mermaid`);
    } catch {
      // Over plain HTTP, only a page from loopback has a clipboard.
      offerText("Mermaid", "The browser keeps this page from the clipboard. Copy the text from here.", mermaid);
    }
  });
}

export function toggleTheme() {
  const system = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
  root.dataset.theme = (root.dataset.theme ?? system) === "dark" ? "light" : "dark";
  localStorage.setItem("theme", root.dataset.theme);
}

setAttributes(root, { "data-theme": localStorage.getItem("theme") });
pauseButton.addEventListener("click", togglePause);
stepButton.addEventListener("click", (event) => step(event.shiftKey ? 10 : 1));
byId("back").addEventListener("click", (event) => step(event.shiftKey ? -10 : -1));
mermaidButton.addEventListener("click", copyMermaid);
byId("show-hit").addEventListener("click", showHit);
byId("theme").addEventListener("click", toggleTheme);

export function drawToolbar() {
  const { status, trouble } = session;
  const [mode, text] = describe();
  setText(byId("status"), text);
  setAttributes(byId("status"), { "data-mode": mode });
  byId("show-hit").hidden = !status?.hit || status.hit.agent === session.selected;
  setText(byId("clock"), clock());
  const [isStill, go] = isRecording() ? [!session.playing, "Play"] : [status?.paused, "Resume"];
  setText(pauseButton, isStill ? go : "Pause");
  setAttributes(pauseButton, { "data-icon": isStill ? "play" : "pause" });
  pauseButton.disabled = stepButton.disabled = !status || trouble !== null;
  mermaidButton.disabled = !shownChart() || trouble !== null;
}

/** The moment that the panels show. */
function clock() {
  const { status, replayed } = session;
  if (!status) return "";
  const { recording, frame, time } = status;
  if (!recording) return `frame ${count(frame)} · ${seconds(time)}`;
  if (!replayed) return "";
  const shown = frame - recording.frames + frameAt(recording, replayed.time);
  return `frame ${count(shown)} · ${seconds(replayed.time)}`;
}

/** @returns {[mode: string, text: string]} */
function describe() {
  const { status, trouble, watched } = session;
  if (trouble) return ["gone", "Disconnected"];
  if (!status) return ["paused", "Connecting"];
  if (status.recording) return ["recording", "A recording"];
  if (!status.paused) return ["running", "Running"];
  if (!status.hit) return ["paused", "Paused"];
  const { agent, state } = status.hit;
  const known = [watched?.detail.agent, ...(session.list?.agents ?? [])];
  const name = known.find((it) => it?.id === agent)?.name ?? agent;
  return ["paused", `Paused: ${name} entered ${state}`];
}
