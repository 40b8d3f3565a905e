// Going to the moment of a transition, and leaving it.

import { ask } from "./api.js";
import { attempt } from "./notices.js";
import { drawnPast, shownPast } from "./past.js";
import { seek } from "./player.js";
import { unlessMissing } from "./queries.js";
import { isRecording, leaveTransition, session, update } from "./session.js";
import { notify } from "./toast.js";

/** @import { Transition } from "./protocol.js" */

/** The transition last asked for. An answer about any other has been overtaken. */
let wanted = -1;

export function backToNow() {
  wanted = -1;
  leaveTransition();
}

/** @param {Transition} transition */
export function visit({ number, time }) {
  const { key, agent } = drawnPast();
  if (isRecording()) return void (agent === session.selected && seek(time, number));
  wanted = number;
  attempt(async () => {
    const moment = await ask("explain", { agent, transition: number });
    if (wanted !== number || agent !== session.selected) return;
    // The game may have begun again, and given the number to another, before a poll could say so.
    if (key === shownPast().key && moment.transition?.time === time) update({ moment });
    else notify("The game has dropped the history of that moment.", "note");
  });
}

/** @param {1 | -1} direction Goes to the next or the previous transition. */
export function moveInTime(direction) {
  if (isRecording()) return void attempt(() => moveInRecording(direction));
  const transitions = shownPast().timeline?.transitions ?? [];
  const current = transitions.findIndex(
    ({ number }) => number === session.moment?.transition?.number,
  );
  const next = transitions[Math.max(0, (current < 0 ? transitions.length : current) + direction)];
  if (next) visit(next);
  else backToNow();
}

/**
 * A recording has every transition, even those that the timeline does not reach.
 * @param {1 | -1} direction
 */
async function moveInRecording(direction) {
  const { selected: agent, cursor, watched } = session;
  if (agent === null || !cursor) return;
  update({ playing: false });
  const last = watched?.timeline.transitions.at(-1)?.number ?? 0;
  const number = (cursor.transition ?? (direction > 0 ? last : last + 1)) + direction;
  const next =
    shownPast().timeline?.transitions.find((it) => it.number === number) ??
    (number > 0 && (await ask("explain", { agent, transition: number }).catch(unlessMissing))?.transition);
  if (agent !== session.selected || cursor.time !== session.cursor?.time) return;
  if (next) seek(next.time, number);
  else notify(`It has no ${direction > 0 ? "later" : "earlier"} transition.`);
}
