// The explanation of the chosen object or request, kept up to date.
import { refusedWith, request } from "./api.js";
import { openSide } from "./mapside.js";
import { find } from "./ui.js";

/**
 * @import { View } from "./map.js"
 * @import { Subject } from "./mapdiagram.js"
 * @typedef {{kind: string, namespace: string, name: string, to: string}} Question
 */

const body = find("#why");
const notice = find("#why-notice");
const pause = 400;
/** The map's stream does not report all that an answer may depend on, such as a ConfigMap or a log. */
const recheckEvery = 3000;

/** @type {Question | undefined} */
let chosen;
let shown = "";
let counting = false;
let works = true;
let stale = false;
let fetching = false;

/** @param {Subject} subject @param {HTMLElement} from @param {string} [to] where a request from that Pod goes */
export function openWhy({ kind, namespace = "", name }, from, to = "") {
  openSide("why", to ? `${name} → ${to}` : [namespace, name].filter(Boolean).join("/"), from, () => chosen = undefined);
  chosen = { kind, namespace, name, to };
  counting = from.querySelector(".countdown") !== null;
  works = true;
  body.innerHTML = shown = notice.textContent = "";
  refresh();
}

/** @param {View} view */
export function drawWhy(view) {
  counting = chosen?.kind === "Pod" && view.pods.some((pod) => pod.name === chosen?.name && pod.namespace === chosen.namespace && pod.evictedAt);
  refresh();
}

setInterval(() => !works && !document.hidden && refresh(), recheckEvery);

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

/** @param {Question} question */
async function fetchWhy(question) {
  try {
    const { html, broken } = await request("GET", `/lab/map/why?${new URLSearchParams(question)}`);
    if (question !== chosen) return;
    notice.textContent = "";
    works = !broken;
    if (html !== shown) body.innerHTML = shown = html;
  } catch (error) {
    if (question !== chosen) return;
    counting = false;
    works = true;
    notice.textContent = refusedWith(error, 404) ? `This ${question.kind} is gone.${shown && " This is its last known state."}` : /** @type {Error} */ (error).message;
  }
}
