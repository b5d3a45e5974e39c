// The cluster map: it follows the lab while it is in view, and hands each view to its parts.
import { stream } from "./api.js";
import { whileReady } from "./lab.js";
import { drawBoard } from "./mapboard.js";
import { drawDiagram } from "./mapdiagram.js";
import { drawNode, openNode } from "./mapnode.js";
import { closeSide, drawTimeline } from "./mapside.js";
import { drawTrace } from "./maptrace.js";
import { drawWhy, openWhy } from "./mapwhy.js";
import { arrowKeys, find, findAll, selectTab } from "./ui.js";

/**
 * See internal/explain/live.
 * @typedef {{key: string, value?: string, effect: string}} Taint
 * @typedef {{name: string, labels: Record<string, string> | null, taints: Taint[] | null, states: string[]}} MapNode
 * @typedef {{uid: string, namespace: string, name: string, node: string, status: string, system?: boolean, evictedAt?: number, tolerationSeconds?: number}} Pod
 * @typedef {{id: string, at: number, subject: string, reason: string, text: string, warning: boolean, routine: boolean}} Entry
 * @typedef {{now: number, nodes: MapNode[], pods: Pod[], timeline: Entry[], diagram?: import("./mapdiagram.js").Diagram, apiDown?: boolean}} View
 */

const panel = find("#tool-map");
const tabs = findAll('#map-views [role="tab"]');
const system = /** @type {HTMLInputElement} */ (find("#map-system input"));

/** @type {View} */
const nothing = { now: 0, nodes: [], pods: [], timeline: [] };
let view = nothing;
let received = 0;
let frame = 0;

function drawOutage() {
  const shown = view.nodes.length > 0 ? "The map shows what it last said." : "The map fills when it answers.";
  const text = view.apiDown ? `The API server is down. ${shown}` : "";
  const outage = find("#map-outage");
  // A screen reader would say it again at each change.
  if (outage.textContent !== text) outage.textContent = text;
}

function draw() {
  frame = 0;
  drawOutage();
  find("#map-board").hidden = Boolean(view.diagram);
  drawBoard(view.diagram ? nothing : view, received, system.checked, { openWhy, openNode, toggleSystem: () => system.click() });
  drawDiagram(view.diagram, system.checked, openWhy);
  drawTrace(view, system.checked);
  drawTimeline(view.timeline.filter((entry) => system.checked || !entry.routine));
  drawWhy(view);
  drawNode(view);
}

/** @param {View} next */
function show(next) {
  view = next;
  received = Date.now();
  frame ||= requestAnimationFrame(draw);
}

let chosenView = find("#map-views").dataset.first;
let ready = false;
/** @type {(() => void) | undefined} */
let stop;

function follow() {
  if (ready && !panel.hidden) {
    stop ??= stream(`/lab/map?view=${chosenView}`, show);
  } else {
    stop?.();
    stop = undefined;
  }
}

/** @param {HTMLElement} chosen */
function chooseView(chosen) {
  for (const tab of tabs) selectTab(tab, tab === chosen);
  chosenView = chosen.dataset.view;
  stop?.();
  stop = undefined;
  follow();
}

chooseView(find(`#map-view-${chosenView}`));
for (const tab of tabs) tab.addEventListener("click", () => chooseView(tab));
arrowKeys(find("#map-views"));
system.checked = localStorage.getItem("map-system") === "true";
system.addEventListener("change", () => {
  localStorage.setItem("map-system", String(system.checked));
  draw();
});
panel.addEventListener("toolchange", follow);
whileReady(() => {
  ready = true;
  follow();
  return () => {
    ready = false;
    follow();
    closeSide();
    show(nothing);
  };
});
