// The map's side panel. It shows the timeline, unless a Pod or a node has been chosen.
import { arrange, Kept, refill } from "./mapparts.js";
import { element, find, findAll, icon } from "./ui.js";

/** @import { Entry } from "./map.js" */

const title = find("#map-title");
const close = find("#map-close");
const timeline = find("#map-timeline");
const clock = new Intl.DateTimeFormat("en-GB", { timeStyle: "medium" });

/** @type {Kept<HTMLElement>} */
const rows = new Kept();
/** @type {{from: HTMLElement, onClose: () => void} | undefined} */
let chosen;

/** @param {string} name @param {...(Node | string)} heading */
function showPanel(name, ...heading) {
  for (const panel of findAll("#map-panels > [data-panel]")) panel.hidden = panel.dataset.panel !== name;
  title.replaceChildren(...heading);
  close.hidden = name === "timeline";
  find("#map-system").hidden = name !== "timeline";
  find("#map-panels").scrollTop = 0;
}

/**
 * @param {"why" | "node"} panel
 * @param {string} subject
 * @param {HTMLElement} from what was chosen, which gets the focus back
 * @param {() => void} onClose
 */
export function openSide(panel, subject, from, onClose) {
  closeSide();
  chosen = { from, onClose };
  from.ariaCurrent = "true";
  showPanel(panel, `${panel === "why" ? "Why" : "Node"} `, element("code", {}, subject));
  title.focus();
  from.closest(panel === "node" ? ".lane" : ".pod")?.scrollIntoView({ block: "nearest" });
}

export function closeSide() {
  if (chosen) chosen.from.ariaCurrent = null;
  chosen?.onClose();
  chosen = undefined;
  showPanel("timeline", "Timeline");
}

function goBack() {
  const from = chosen?.from;
  closeSide();
  (from?.isConnected ? from : title).focus();
}

/** @param {Entry[]} entries newest first */
export function drawTimeline(entries) {
  rows.turn();
  arrange(timeline, entries.map((entry) => {
    const row = rows.get(entry.id, () => element("li", { "data-warning": String(entry.warning) }));
    refill(row, entry, () => [
      element("time", {}, clock.format(entry.at)),
      element("span", { class: "what" }, ...(entry.warning ? [icon("alert")] : []), element("b", {}, entry.reason), " ", element("code", {}, entry.subject)),
      element("span", { class: "text" }, entry.text),
    ]);
    return row;
  }));
}

close.addEventListener("click", goBack);
find("#map").addEventListener("keydown", (event) => event.key === "Escape" && chosen && goBack());
