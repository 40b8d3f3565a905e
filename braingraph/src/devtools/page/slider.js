// The slider that scrubs a recording.

import { byId, setAttributes, setText } from "./dom.js";
import { seconds } from "./format.js";
import { frameAt, timeOf } from "./frames.js";
import { seek } from "./player.js";
import { session } from "./session.js";

const slider = byId("slider", HTMLInputElement);

slider.addEventListener("input", () => {
  const recording = session.status?.recording;
  if (recording) seek(timeOf(recording, slider.valueAsNumber));
});

export function drawSlider() {
  const { status, cursor, replayed } = session;
  const recording = status?.recording;
  document.body.classList.toggle("recording", Boolean(recording));
  if (!recording || !cursor) return;
  setAttributes(slider, { max: recording.frames, "aria-valuetext": seconds(cursor.time) });
  slider.valueAsNumber = frameAt(recording, cursor.time);
  // The panels have yet to reach the slider.
  setAttributes(byId("scrubber"), { "data-behind": replayed?.time !== cursor.time || null });
  setText(byId("recording-start"), seconds(recording.start));
  setText(byId("recording-end"), seconds(recording.end));
  byId("cut-short").hidden = !recording.cut_short;
}
