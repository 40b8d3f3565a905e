// The game's sentences on why the agent does what it does. A choice's arms are a list of their own.

import { byId, element, keyedList, setAttributes, setText } from "./dom.js";
import { seconds } from "./format.js";
import { session } from "./session.js";
import { armVerdict } from "./verdicts.js";

/** @import { Why } from "./protocol.js" */
/** @typedef {{ text: string, arms: { text: string, tone: string | null }[] }} Sentence */

const ARM = "- ";

/** @type {(why: Why) => Sentence[]} */
function sentences({ summary, choices, transition }) {
  /** @type {Sentence[]} */
  const found = [];
  for (const text of summary) {
    const arms = found.at(-1)?.arms;
    if (arms && text.startsWith(ARM)) {
      // The summary words only the newest choice.
      const arm = choices.at(0)?.arms[arms.length];
      arms.push({ text: text.slice(ARM.length), tone: arm ? armVerdict(arm)[0] : null });
    } else found.push({ text, arms: [] });
  }
  // The choice that a transition led to is what it was clicked for, so it comes before the rules.
  const ledTo = transition && (choices.at(0)?.time ?? -1) >= transition.time;
  const choice = found.findIndex(({ arms }) => arms.length > 0);
  if (ledTo && choice > 0) found.splice(1, 0, ...found.splice(choice, 1));
  return found;
}

/** @param {string} text */
const withCode = (text) =>
  text.split(/`([^`]*)`/).map((part, index) => (index % 2 ? element("code", "", part) : part));

/** @param {Sentence["arms"]} arms */
function armList(arms) {
  const items = arms.map(({ text, tone }) => {
    const item = element("li", "", ...withCode(text));
    setAttributes(item, { "data-tone": tone });
    return item;
  });
  return items.length > 0 ? [element("ul", "arms", ...items)] : [];
}

const showSentences = keyedList(
  byId("why"),
  (/** @type {Sentence} */ _, index) => index,
  () => {
    const node = element("li");
    let drawn = "";
    return {
      node,
      show(sentence) {
        if (drawn === JSON.stringify(sentence)) return;
        drawn = JSON.stringify(sentence);
        node.replaceChildren(...withCode(sentence.text), ...armList(sentence.arms));
      },
    };
  },
);

/** The transition whose sentences were last drawn. */
let subject = "";

export function drawWhy() {
  const { moment, watched } = session;
  const why = moment ?? watched?.why;
  setText(byId("why-time"), moment ? `at ${seconds(moment.time)}` : "");
  showSentences(why ? sentences(why) : []);
  const fresh = JSON.stringify(moment?.transition ?? null);
  if (fresh !== subject) byId("why").scrollTop = 0;
  subject = fresh;
}
