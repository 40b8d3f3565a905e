// Says since when the agent's history is known, and why not before.

import { byId, setText } from "./dom.js";
import { seconds } from "./format.js";
import { isRecording, session } from "./session.js";

const DROPPED =
  "Its earlier history was dropped: in a large game, only the agents looked at lately are recorded.";
const NOT_RECORDED =
  "That is when it spawned, the round began, or, in a large game, it was selected or hit a breakpoint.";

/** For each agent shown in this run, when its history began the first time that it was shown. */
let firstSeen = { run: "", since: /** @type {Map<string, number>} */ (new Map()) };

function describe() {
  if (!session.watched) return "";
  const { run, detail, timeline } = session.watched;
  if (run !== session.status?.run) return "Its history ended with the last run of the game.";
  const since = timeline.watched_since;
  if (isRecording()) return `Recorded since ${seconds(since)}.`;
  if (firstSeen.run !== run) firstSeen = { run, since: new Map() };
  const first = firstSeen.since.get(detail.agent.id) ?? since;
  firstSeen.since.set(detail.agent.id, first);
  if (since === 0) return timeline.transitions.length === 0 ? "None yet." : "";
  return `Known since ${seconds(since)}. ${since > first ? DROPPED : NOT_RECORDED}`;
}

export function drawKnownSince() {
  setText(byId("known-since"), describe());
}
