// The tabs beside the transitions: the agent's signals and commands, and the changes of its values.

import { byId, element, keyedList, setAttributes, setText } from "./dom.js";
import { seconds } from "./format.js";
import { isLater, shownPast } from "./past.js";
import { seek } from "./player.js";
import { rowKeeper } from "./row-keeper.js";
import { update } from "./session.js";

/** @import { Activity, ValueChange } from "./protocol.js" */
/** @typedef {{ time: number, what: string, value: string, state: string | null, kind?: string }} Entry */

const TABS = ["transitions", "activity", "changes"];
let chosen = TABS[0];

for (const tab of TABS) {
  byId(`${tab}-tab`).addEventListener("click", () => {
    chosen = tab;
    update();
  });
}

/** @type {(activity: Activity) => Entry} */
const ofActivity = (activity) => ({
  ...activity,
  what: activity.kind === "unhandled_signal" ? "unhandled" : activity.kind,
});

/** @type {(change: ValueChange) => Entry} */
const ofChange = (change) => ({ ...change, what: change.name });

/** @type {(id: string) => (entries: Entry[]) => void} */
function list(id) {
  const showRows = keyedList(
    byId(id),
    (/** @type {Entry} */ _, index) => index,
    (entry) => {
      const [figure, what, value] = ["figure", "what", "value"].map((name) => element("span", name));
      const node = element("button", "event", figure, what, value);
      node.addEventListener("click", () => seek(entry.time));
      return {
        node,
        show(fresh) {
          entry = fresh;
          setText(figure, seconds(entry.time));
          setText(what, entry.what);
          setText(value, entry.value);
          setAttributes(node, {
            title: `${entry.what}${entry.state ? `, in ${entry.state}` : ""}: ${entry.value}`,
            "data-kind": entry.kind ?? null,
            "data-later": isLater(entry.time) || null,
          });
        },
      };
    },
  );
  const keepRows = rowKeeper(byId(id));
  return (entries) => {
    // Nobody sees the rows of another tab, and a value may change in every frame.
    showRows(chosen === id ? entries.toReversed() : []);
    keepRows();
  };
}

const showActivity = list("activity");
const showChanges = list("changes");

export function drawEvents() {
  for (const tab of TABS) {
    setAttributes(byId(`${tab}-tab`), { "aria-pressed": tab === chosen });
    byId(`${tab}-list`).hidden = tab !== chosen;
  }
  const { activity = [], changes = [] } = shownPast().timeline ?? {};
  showActivity(activity.map(ofActivity));
  showChanges(changes.map(ofChange));
}
