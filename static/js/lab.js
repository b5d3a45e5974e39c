// The state of the learner's lab, as the server reports it.
import htmx from "htmx.org";
import { refusedWith, request, signed, stream } from "./api.js";
import { ask, attempt, element, find, toast } from "./ui.js";

/**
 * See LabReport in web/ui/workspace.go.
 * @typedef {object} Lab
 * @property {"idle" | "asleep" | "queued" | "starting" | "ready" | "failed" | "offline"} phase
 * @property {string} id new for each cluster
 * @property {boolean} ours it is the lab that this page wants
 * @property {boolean} inProgress it holds work of the learner's
 * @property {string} exercise
 * @property {number} variant
 * @property {string} title what the lab is for
 * @property {number} grades
 * @property {import("./api.js").Refusal} [loss] why it is offline
 */

/** How often a hidden tab tells the server that its learner still waits. See absence in internal/pool/workspace. */
const reportEvery = 20_000;

const workspace = find("#workspace");
const { path = "", exercise = "", lesson = "", variant = "0" } = workspace.dataset;

/** @type {Lab} */
let current = { phase: "idle", id: "", ours: false, inProgress: false, exercise: "", variant: 0, title: "", grades: 0 };
/** @type {Set<(lab: Lab) => void>} */
const listeners = new Set();

export const currentLab = () => current;

/**
 * Calls a listener now and at each change.
 * @param {(lab: Lab) => void} listener
 * @returns {() => void} stops the calls
 */
export function onLab(listener) {
  listeners.add(listener);
  listener(current);
  return () => listeners.delete(listener);
}

/**
 * Calls a listener each time that a cluster becomes ready: at first, after Reset, after a restart.
 * What it returns is called when that cluster stops being ready.
 * @param {(lab: Lab) => void | (() => void)} listener
 */
export function whileReady(listener) {
  let ready = "";
  /** @type {void | (() => void)} */
  let end;
  onLab((lab) => {
    const id = lab.phase === "ready" ? lab.id : "";
    if (id === ready) return;
    ready = id;
    end?.();
    end = id ? listener(lab) : undefined;
  });
}

/**
 * Resolves with the first state, from this one on, that passes a test.
 * @param {(lab: Lab) => boolean} test
 * @returns {Promise<Lab>}
 */
function until(test) {
  return new Promise((resolve) => {
    const listener = (/** @type {Lab} */ lab) => {
      if (!test(lab)) return;
      listeners.delete(listener);
      resolve(lab);
    };
    onLab(listener);
  });
}

/** @param {Record<string, string>} fields */
const open = (fields) => request("POST", `${path}/open`, new URLSearchParams({ variant, ...fields }));

const wake = () => request("POST", "/lab/wake");

/**
 * Makes the lab the one that this page wants, asking first if that discards work.
 * @returns {Promise<boolean>} whether it is now ready
 */
export async function claimLab() {
  const before = await until((lab) => lab.phase !== "idle");
  if (before.phase === "offline") throw before.loss;
  if (before.ours && before.phase === "asleep") await wake();
  if (before.ours) return readyAfter("");
  return await switchLab(variant) && readyAfter(before.id);
}

/**
 * Starts a new lab for this page, asking first if that discards work.
 * @param {string} wanted the variant
 * @returns {Promise<boolean>} whether the learner went ahead
 */
export async function switchLab(wanted) {
  const { id, inProgress, title } = current;
  if (inProgress && !await ask(`Leave ${title}?`,
    "This needs a new cluster. What you did in the current one is discarded; your files and grades stay.",
    { yes: "Discard and continue" })) return false;
  await open({ variant: wanted, discard: inProgress ? id : "" });
  return true;
}

/** Replaces the cluster, for a learner who has agreed. It says whether the new one is ready. */
export async function resetLab() {
  const { id } = current;
  await request("POST", "/lab/reset", new URLSearchParams({ discard: id }));
  return readyAfter(id);
}

/** @param {string} replaced the id of a lab that is on its way out */
async function readyAfter(replaced) {
  const lab = await until(({ id, phase }) => phase === "offline" || id !== replaced && (phase === "ready" || phase === "failed"));
  if (lab.phase !== "ready") toast("The lab is not running.", "bad");
  return lab.phase === "ready" && lab.ours;
}

/** @type {Map<string, string>} */
const rendered = new Map();

/** Fills a region with the server's HTML, unless that would change nothing but the focus. @param {string} id @param {string} html */
function render(id, html) {
  if (rendered.get(id) === html) return;
  rendered.set(id, html);
  const region = find(`#${id}`);
  region.innerHTML = html;
  htmx.process(region);
}

/** @param {Lab} lab */
function publish(lab) {
  current = lab;
  Object.assign(workspace.dataset, { phase: lab.phase, lab: lab.id, ours: lab.ours, inProgress: lab.inProgress });
  find("#lab-panes").inert = find("#lab-gate").childElementCount > 0;
  for (const listener of [...listeners]) listener(lab);
}

/** The learner has just come here, or their lab was running when this page last heard. */
let running = true;
let heard = false;

/**
 * Brings back a lab that has not run since the server started. One that the server put to sleep
 * waits for the learner, so that a forgotten tab wakes nothing.
 * @param {Lab & {slept: boolean}} report
 * @param {boolean} arriving
 */
function wakeIfWanted(report, arriving) {
  if (report.phase === "idle") return; // the server is stopping
  if (report.phase === "asleep" && running && (arriving || !report.slept) && (report.ours || !exercise)) attempt(wake);
  running = report.phase !== "asleep" && report.phase !== "failed";
}

/** @param {Lab & {slept: boolean, regions: Record<string, string>}} report */
function onReport(report) {
  if (exercise && report.exercise === exercise && String(report.variant) !== variant) return location.reload();
  wakeIfWanted(report, !heard);
  heard = true;
  for (const [id, html] of Object.entries(report.regions)) render(id, html);
  publish(report);
}

let leaving = false;
addEventListener("beforeunload", () => {
  // Some browsers end the stream as a page leaves. The flag is cleared in case the learner stays.
  leaving = true;
  setTimeout(() => leaving = false, 1000);
});

const locked = 423;

/** The lab's status and the title of its overlay, by the status of a refusal. @type {Record<number, string[]>} */
const lossWords = {
  0: ["Offline", "Waiting for the server"],
  401: ["Signed out", "You are signed out"],
  [locked]: ["In an exam", "You are in an exam"],
};

async function onLost() {
  // A stream does not say why it failed. A request does: the server may have a new token.
  const loss = await request("GET", "/lab/shells").then(() => undefined, (error) => error);
  const [status, title] = lossWords[loss?.status] ?? [];
  // The exam's own page follows its stream to the next task, or to the report.
  if (!title || leaving || loss.status === locked && path === "/exam") return;
  const way = loss.status === locked ? [element("div", { class: "actions" }, element("a", { class: "button primary", href: "/exam" }, "Go to the exam"))] : [];
  render("lab-status", element("span", { class: "status", "data-phase": "failed" }, status).outerHTML);
  render("lab-gate", element("div", { class: "gate-card" }, element("h2", {}, title), element("p", {}, loss.message), ...way).outerHTML);
  publish({ ...current, phase: "offline", loss });
}

/** Asks for the lab first, so that the first report is already about this page's lab. */
async function arrive() {
  // In an exam the server chooses the lab.
  if (path === "/exam") return void stream("/exam/events", onReport, onLost);
  // A link opened in a background tab must not take the lab from the visible tab.
  while (document.hidden) await new Promise((resolve) => document.addEventListener("visibilitychange", resolve, { once: true }));
  await attempt(() => open({ arriving: "true" }).catch((error) => {
    if (!refusedWith(error, 409)) throw error; // else the report says what is in the way
  }));
  const events = `/lab/events?${new URLSearchParams({ path, lesson, exercise, variant })}`;
  stream(events, onReport, onLost);
  // A hidden tab has no stream, and the server would assume that its learner has left the queue.
  setInterval(() => {
    if (!document.hidden || current.phase !== "queued") return;
    const once = new EventSource(signed(events));
    once.onerror = () => once.close();
    once.onmessage = (event) => {
      once.close();
      if (document.hidden) onReport(JSON.parse(event.data));
    };
  }, reportEvery);
}

arrive();
