// A recording's times and frames. Its status gives only their number, so all are taken to be equal.

/** @import { Recording } from "./protocol.js" */

/** Times this near are the same to the game. A link's time is rounded to it. */
const SLACK = 1e-6;

/** @type {(time: number, other: number) => boolean} */
export const isAfter = (time, other) => time > other + SLACK;

/** @type {(recording: Recording, time: number) => number} */
export const clampTime = ({ start, end }, time) => Math.max(start, Math.min(time, end));

/** @type {(recording: Recording, time: number) => number} The nearest, counted from its start. */
export const frameAt = ({ start, end, frames }, time) =>
  end > start ? Math.round(((time - start) / (end - start)) * frames) : 0;

/** @type {(recording: Recording, frame: number) => number} */
export function timeOf(recording, frame) {
  const { start, end, frames } = recording;
  return clampTime(recording, start + ((end - start) * frame) / (frames || 1));
}
