// Says why there is no agent or kind to show: it has yet to appear, or the game knows none such.

import { byId, setText } from "./dom.js";
import { seconds } from "./format.js";
import { seek } from "./player.js";
import { isRecording, session } from "./session.js";

byId("go-to-appearance").addEventListener("click", () => {
  const agent = session.replayed?.awaited;
  if (agent) seek(agent.time);
});

export function drawMissing() {
  const { missing, replayed } = session;
  const agent = replayed?.awaited;
  byId("awaited").hidden = !agent;
  setText(byId("awaited-reason"), agent ? `${agent.name} appears at ${seconds(agent.time)}.` : "");
  byId("missing").hidden = missing === null || Boolean(agent);
  setText(byId("missing-title"), `This ${session.kind === null ? "agent" : "kind"} cannot be shown`);
  setText(byId("missing-reason"), `The ${isRecording() ? "recording" : "game"} says: ${missing}`);
}
