// The debugger's page. Polls fill the session, and each panel draws its part of it.

import { drawAddress, listenForLinks } from "./address.js";
import { drawAgents } from "./agents.js";
import { drawBranches } from "./branches.js";
import { drawBreakpoints } from "./breakpoints.js";
import { drawChart } from "./chart.js";
import { drawCounts } from "./counts.js";
import { drawEvents } from "./events.js";
import { drawFields } from "./fields.js";
import { drawHistory } from "./history.js";
import { drawInspector } from "./inspector.js";
import { listenForKeys } from "./keys.js";
import { drawKinds } from "./kinds.js";
import { drawKnownSince } from "./known.js";
import { drawMissing } from "./missing.js";
import { drawTrouble } from "./notices.js";
import { startPolling } from "./poll.js";
import { listenForResizing } from "./resize.js";
import { drawScene } from "./scene.js";
import { onChange, update } from "./session.js";
import { drawSignal } from "./signal.js";
import { drawSlider } from "./slider.js";
import { drawTimeline } from "./timeline.js";
import { drawToken } from "./token.js";
import { drawToolbar } from "./toolbar.js";
import { drawWhy } from "./why.js";

[
  drawAddress,
  drawTrouble,
  drawToken,
  drawToolbar,
  drawKinds,
  drawSlider,
  drawAgents,
  drawCounts,
  drawInspector,
  drawMissing,
  drawWhy,
  drawBranches,
  drawFields,
  drawSignal,
  drawBreakpoints,
  drawChart,
  drawScene,
  drawTimeline,
  drawEvents,
  drawHistory,
  drawKnownSince,
].forEach(onChange);

listenForLinks();
listenForKeys();
listenForResizing();
startPolling();
update();
