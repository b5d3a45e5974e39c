// The node panel's preview. It follows the cluster while it is open, and only what it shows can be applied.
import { refusedWith, request } from "./api.js";
import { markEvicted } from "./mapboard.js";
import { find, toast } from "./ui.js";

/**
 * @typedef {{html: string, resourceVersion: string, digest: string, evicted?: string[]}} Preview
 * @typedef {object} Proposal
 * @property {string} node
 * @property {object} edit
 * @property {Preview} [shown]
 * @property {boolean} following is false until the edit has proved valid, and while it is being applied
 * @property {number} changedAt when its effects last changed without the learner asking
 */

const outcome = find("#node-outcome");
const problem = find("#node-problem");
const body = find("#node-preview");
const decision = find("#node-decision");

const pause = 400;
/** The map's stream does not report workloads, claims and volumes. */
const recheckEvery = 3000;
/** A press this soon after the effects changed was meant for the earlier ones. */
const readingTime = 1000;

/** @type {Proposal | undefined} */
let proposal;
let stale = false;
let fetching = false;

export function withdraw() {
  proposal = undefined;
  problem.textContent = "";
  show(undefined);
}

/** @param {Preview | undefined} preview */
function show(preview) {
  if (preview?.html !== proposal?.shown?.html || !preview) body.innerHTML = preview?.html ?? "";
  if (proposal) proposal.shown = preview;
  decision.hidden = !preview;
  markEvicted(preview?.evicted ?? []);
}

/** @param {Proposal} about @param {string} action @param {object} [more] */
const send = ({ node, edit }, action, more) => request("POST", `/lab/nodes/${encodeURIComponent(node)}/${action}`, { ...edit, ...more });

/** @param {string} node @param {object} edit @param {string} [note] says why it is being previewed again */
export async function propose(node, edit, note = "") {
  withdraw();
  /** @type {Proposal} */
  const mine = proposal = { node, edit, following: false, changedAt: -Infinity };
  try {
    const preview = await send(mine, "preview");
    if (proposal !== mine) return;
    show(preview);
    problem.textContent = note;
    mine.following = true;
    // A slow answer must not take the keys of somebody who has gone on to the terminal.
    if (document.activeElement?.matches("body, #map *")) outcome.focus({ preventScroll: true });
  } catch (error) {
    if (proposal !== mine) return;
    problem.textContent = /** @type {Error} */ (error).message;
  }
  outcome.scrollIntoView({ block: "nearest" });
}

/** Asks again, with one request under way at a time. */
export async function refreshPreview() {
  stale = true;
  markEvicted(proposal?.shown?.evicted ?? []);
  if (fetching) return;
  fetching = true;
  while (stale && proposal?.following && !document.hidden && outcome.checkVisibility()) {
    stale = false;
    await update(proposal);
    await new Promise((resolve) => setTimeout(resolve, pause));
  }
  fetching = false;
}

/** @param {Proposal} mine */
async function update(mine) {
  try {
    const preview = await send(mine, "preview");
    if (proposal !== mine || !mine.following) return;
    const differs = preview.digest !== mine.shown?.digest;
    show(preview);
    if (!differs) return;
    mine.changedAt = performance.now();
    // Apply stays in view while the list of effects may not, so the alert repeats their summary.
    problem.textContent = `The cluster has changed. ${body.querySelector(".summary")?.textContent ?? ""}`;
    outcome.scrollIntoView({ block: "nearest" });
  } catch (error) {
    if (proposal !== mine || !mine.following) return;
    show(undefined);
    problem.textContent = /** @type {Error} */ (error).message;
  }
}

async function apply() {
  const mine = proposal;
  if (!mine?.shown) return;
  outcome.focus({ preventScroll: true });
  if (performance.now() - mine.changedAt < readingTime) {
    problem.textContent = "The cluster has changed since the preview was opened, so nothing was done. Read it again, and then press Apply.";
    return;
  }
  mine.following = false;
  decision.hidden = true;
  try {
    await send(mine, "change", { resourceVersion: mine.shown.resourceVersion, digest: mine.shown.digest });
    toast(`${mine.node} was changed.`, "ok");
    if (proposal === mine) withdraw();
  } catch (error) {
    const { message } = /** @type {Error} */ (error);
    if (proposal !== mine) return toast(message, "bad");
    if (refusedWith(error, 409)) return propose(mine.node, mine.edit, `${message} Here is a new one.`);
    mine.following = true;
    problem.textContent = message;
    decision.hidden = false;
    problem.scrollIntoView({ block: "nearest" });
  }
}

find("#node-apply").addEventListener("click", apply);
setInterval(refreshPreview, recheckEvery);
