// The word at the end of a line of the chart, with its tone and its meaning.

import { seconds, stateName } from "./format.js";

/** @import { Arm, Cooling, Outcome, Stop } from "./protocol.js" */
/** @typedef {[tone: string, text: string, meaning: string]} Verdict */

/** @type {Record<string, Verdict>} */
const VERDICTS = {
  not_evaluated: ["idle", "not tried", "The last search did not reach this rule"],
  awaiting: ["idle", "waiting", "Its event has not come"],
  false: ["false", "false", "Its condition was false"],
  true: ["true", "true", "Its condition was true"],
  held: ["true", "holding", "It is true, and its target is already active"],
  fired: ["fired", "fired", "It made a transition"],
  reacted: ["fired", "reacted", "It ran its block"],
  holding: ["timing", "held off", "Passed over, because a rule above it holds"],
  committed: ["timing", "committed", "Passed over, because a committed state is active"],
  ended: ["timing", "beaten", "Passed over, because the sequence had just ended"],
  cooling: ["timing", "cooling", "Passed over, because it or its target was not ready"],
  picked: ["fired", "picked", "The last choice or scoring took it"],
  eligible: ["true", "eligible", "The last choice could have taken this arm"],
  condition_false: ["false", "false", "At the last choice, its condition was false"],
  bad_weight: ["false", "no weight", "At the last choice, its number ruled it out"],
  no_repeat: ["timing", "no repeat", "The last choice skipped it, having picked it before"],
};

/** @type {(name: string) => Verdict} */
const verdictNamed = (name) => VERDICTS[name] ?? ["idle", name.replaceAll("_", " "), ""];

/** @type {(cooling: Cooling) => string} */
export function coolingText({ state, time_left }) {
  const what = state === null ? "It" : stateName(state);
  return time_left === null
    ? `${what} has a cooldown and is still active`
    : `${what} is cooling for ${seconds(time_left)} more`;
}

/** @type {(outcome: Outcome, now: number) => Verdict} */
export function ruleVerdict({ verdict, time, time_left, passed_over_for, cooling }, now) {
  if (verdict === "timing")
    return ["timing", `in ${seconds(time_left ?? 0)}`, "Its time is not up"];
  if (cooling) return ["timing", "cooling", coolingText(cooling)];
  const [tone, words, meaning] = verdictNamed(passed_over_for ?? verdict);
  if (time === null) return [tone, words, meaning];
  // An `on` keeps its verdict until its next signal, which may be long in coming.
  const faded = tone === "fired" && now - time > 1;
  return [faded ? "idle" : tone, words, `${meaning} (at ${seconds(time)})`];
}

/** @type {(isTaken: boolean, time: number | null) => Verdict} */
export function initialVerdict(isTaken, time) {
  const when = `When its state was entered${time === null ? "" : ` at ${seconds(time)}`}`;
  return isTaken
    ? ["true", "taken", `${when}, this line chose where to begin`]
    : ["false", "false", `${when}, its condition was false`];
}

/** @type {(arm: Arm) => Verdict} */
export function armVerdict({ verdict, weight, cooling }) {
  if (cooling) return ["timing", "cooling", coolingText(cooling)];
  const [tone, words, meaning] = verdictNamed(verdict);
  return [tone, words, weight === null ? meaning : `${meaning} (its number was ${weight})`];
}

/** @type {(arm: Arm) => Verdict} An arm of a `best` rule shows its score. */
export function scoreVerdict(arm) {
  const [tone, words, meaning] = armVerdict(arm);
  if (arm.weight === null) return [tone, words, meaning];
  return [tone, `${arm.weight.toFixed(2)}${arm.verdict === "picked" ? " ✓" : ""}`, meaning];
}

/** @type {(stop: Stop, now: number) => Verdict} */
export function stepVerdict({ since, time_left }, now) {
  if (time_left !== null) return ["running", `in ${seconds(time_left)}`, "Its time is not up"];
  return ["running", since === null ? "here" : seconds(now - since), "The sequence is at this step"];
}
