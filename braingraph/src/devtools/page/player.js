// Moves the cursor of a recording: to a time, by frames, or at the game's own pace.

import { clampTime, frameAt, timeOf } from "./frames.js";
import { refresh } from "./poll.js";
import { session, update } from "./session.js";

/** A hidden tab draws nothing, and must not find the recording over when it is shown again. */
const LONGEST_TICK = 0.25;

let animation = 0;

/**
 * @param {number} time
 * @param {number | null} [transition] The number of one that the selected agent made then.
 */
export function seek(time, transition = null) {
  const recording = session.status?.recording;
  if (!recording) return;
  update({ cursor: { time: clampTime(recording, time), transition }, playing: false, hovered: null });
  refresh();
}

/** @param {number} time Goes to the frame that is nearest. */
export function seekNear(time) {
  const recording = session.status?.recording;
  if (recording) seek(timeOf(recording, frameAt(recording, time)));
}

/** @param {number} frames Negative for back. */
export function stepCursor(frames) {
  const { status, cursor } = session;
  if (!status?.recording || !cursor) return;
  seek(timeOf(status.recording, frameAt(status.recording, cursor.time) + frames));
}

export function togglePlaying() {
  const { status, cursor, playing } = session;
  const recording = status?.recording;
  if (!recording || !cursor) return;
  cancelAnimationFrame(animation);
  update({ playing: !playing });

  let time = frameAt(recording, cursor.time) < recording.frames ? cursor.time : recording.start;
  let before = performance.now();
  const tick = () => {
    if (!session.playing) return;
    const now = performance.now();
    time += Math.min((now - before) / 1000, LONGEST_TICK);
    before = now;
    seekNear(time);
    update({ playing: time < recording.end });
    animation = requestAnimationFrame(tick);
  };
  tick();
}
