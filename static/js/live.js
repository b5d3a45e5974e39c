// Keeps the live region of a teacher's page up to date. See liveRegion in web/teach/frame.templ.
import { stream } from "./api.js";
import { roveGrid } from "./grid.js";
import { redraw } from "./redraw.js";
import { refusalAt } from "./refusal.js";
import { find } from "./ui.js";

const lostServer = "This page has lost its connection to the server, and may be out of date. It reconnects by itself.";
const region = document.getElementById("live");
let stop = () => {};
let drawings = 0;

/** @param {string} text empty to take the notice away */
function notify(text) {
  const notice = find("#offline");
  notice.hidden = text === "";
  if (find("span", notice).textContent !== text) find("span", notice).textContent = text;
}

/** Draws the region now, which shows an action's result without the wait for the next event. */
export function refresh() {
  if (!region) return;
  const path = region.dataset.stream ?? "";
  stop();
  /** See pieces in web/teach/live.go. A new connection starts with text alone. @type {string[]} */
  let pieces = [];
  stop = stream(path, (/** @type {(string | number)[]} */ change) => {
    pieces = change.map((piece) => typeof piece === "number" ? pieces[piece] : piece);
    drawings++;
    notify("");
    redraw(region, pieces.join(""));
    roveGrid();
    region.dataset.connected = "true";
  }, async () => {
    const before = drawings;
    const refusal = await refusalAt(path);
    if (drawings !== before) return;
    notify(refusal?.message ?? lostServer);
    // Clear the screen of data that was erased, or that this browser may no longer see.
    if (refusal) region.replaceChildren();
    if (refusal?.status === 404) stop();
  });
}

refresh();
region?.addEventListener("htmx:afterRequest", (event) => {
  if (!/** @type {CustomEvent} */ (event).detail.xhr.getResponseHeader("HX-Redirect")) refresh();
});
