// The explanation of the chosen Pod, kept up to date.
import { refusedWith, request } from "./api.js";
import { openSide } from "./mapside.js";
import { find } from "./ui.js";

/** @import { Pod, View } from "./map.js" */

const body = find("#why");
const notice = find("#why-notice");
const pause = 400;
/** The map's stream does not report claims and volumes, which a Pod that has not started may wait for. */
const recheckEvery = 3000;

/** @type {Pod | undefined} */
let chosen;
let shown = "";
let counting = false;
let waiting = false;
let stale = false;
let fetching = false;

/** @param {Pod} pod @param {HTMLElement} from */
export function openWhy(pod, from) {
  openSide("why", `${pod.namespace}/${pod.name}`, from, () => chosen = undefined);
  chosen = pod;
  counting = from.querySelector(".countdown") !== null;
  waiting = hasNotStarted(pod);
  body.innerHTML = shown = notice.textContent = "";
  refresh();
}

/** @param {View} view */
export function drawWhy(view) {
  counting = view.pods.some((pod) => pod.uid === chosen?.uid && pod.evictedAt);
  waiting = view.pods.some((pod) => pod.uid === chosen?.uid && hasNotStarted(pod));
  refresh();
}

/** @param {Pod} pod */
const hasNotStarted = ({ status }) => status === "Pending" || status === "ContainerCreating";

setInterval(() => waiting && !document.hidden && refresh(), recheckEvery);

/** Asks again, with one request under way at a time. A countdown goes stale by itself. */
async function refresh() {
  stale = true;
  if (fetching) return;
  fetching = true;
  while (chosen && (stale || counting) && body.checkVisibility()) {
    stale = false;
    await fetchWhy(chosen);
    await new Promise((resolve) => setTimeout(resolve, shown || notice.textContent ? pause : 0));
  }
  fetching = false;
}

/** @param {Pod} pod */
async function fetchWhy(pod) {
  try {
    const { html } = await request("GET", `/lab/map/why?${new URLSearchParams({ namespace: pod.namespace, name: pod.name })}`);
    if (pod !== chosen) return;
    notice.textContent = "";
    if (html !== shown) body.innerHTML = shown = html;
  } catch (error) {
    if (pod !== chosen) return;
    counting = false;
    notice.textContent = refusedWith(error, 404) ? `This Pod is gone.${shown && " This is its last known state."}` : /** @type {Error} */ (error).message;
  }
}
