// The part of the agent's history that the timeline and the lists beside it show.

import { byId } from "./dom.js";
import { isAfter } from "./frames.js";
import { historyKey, isRecording, session } from "./session.js";

/** @import { Span, Timeline } from "./protocol.js" */

const panels = [byId("track"), byId("history-lists")];
/** @type {{ key?: string, agent?: string, timeline?: Timeline }} */
let shown = {};

/** Whether the past stands still, so that a transition does not slide from under the pointer. */
export function isHeld() {
  const aiming = !session.status?.paused && panels.some((panel) => panel.matches(":hover"));
  return !isRecording() && (aiming || session.moment !== null);
}

/** The timeline that is drawn, and the history and the agent that it belongs to. */
export function shownPast() {
  const { status, replayed } = session;
  const watched = session.watched?.run === status?.run ? session.watched : null;
  const key = historyKey(watched);
  if (key !== shown.key || !isHeld()) {
    const timeline = watched && replayed?.ahead ? joined(watched.timeline, replayed.ahead) : watched?.timeline;
    shown = { key, agent: watched?.detail.agent.id, timeline };
  }
  return shown;
}

/** The past that was last drawn, which is what the user clicks in. */
export const drawnPast = () => shown;

/** @param {number} time Whether it comes after the moment in view. */
export function isLater(time) {
  return isAfter(time, session.replayed?.time ?? session.moment?.time ?? Infinity);
}

/**
 * Adds what came next in a recording. The later timeline will not do alone: it has only the last
 * so many of each thing.
 * @type {(past: Timeline, ahead: Timeline) => Timeline}
 */
function joined(past, ahead) {
  /** @type {<T extends { time: number }>(before: T[], after: T[]) => T[]} */
  const events = (before, after) => [...before, ...after.filter(({ time }) => isAfter(time, past.time))];
  /** @type {(span: Span) => boolean} */
  const goesOn = ({ to }) => to === null || isAfter(to, past.time);
  /** @type {(before: Span[], after: Span[]) => Span[]} */
  function spans(before, after) {
    const next = after.filter(goesOn);
    /** @type {(span: Span) => boolean} */
    const isInNext = (span) => goesOn(span) && next.some((it) => it.state === span.state && it.from === span.from);
    const kept = before.filter((span) => !isInNext(span));
    return [...kept.map((span) => ({ ...span, to: span.to ?? past.time })), ...next];
  }
  return {
    ...ahead,
    transitions: events(past.transitions, ahead.transitions),
    activity: events(past.activity, ahead.activity),
    changes: events(past.changes, ahead.changes),
    spans: spans(past.spans, ahead.spans),
    suspensions: spans(past.suspensions, ahead.suspensions),
  };
}
