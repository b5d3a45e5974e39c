// The map's lanes: one for Pending Pods and one for each node.
import { countDown } from "./mapcountdown.js";
import { arrange, Kept, refill, taintText } from "./mapparts.js";
import { button, element, find, findAll, icon } from "./ui.js";

/**
 * @import { Countdown } from "./mapcountdown.js"
 * @import { MapNode, Pod, View } from "./map.js"
 * @typedef {{openWhy: import("./mapdiagram.js").Ask, openNode: (name: string, from: HTMLElement) => void, toggleSystem: () => void}} Actions
 * @typedef {{root: HTMLElement, states: HTMLElement, marks: HTMLElement, pods: HTMLElement, fold: HTMLElement}} Lane
 */

const board = find("#map-board");
/** These labels come with a node and say little, so they are left to the node panel. */
const routineLabel = /^((beta\.)?kubernetes\.io\/(arch|os|hostname)|node\.kubernetes\.io\/exclude-from-external-load-balancers)$/;
const rolePrefix = "node-role.kubernetes.io/";
/** @type {Record<string, [tone: string, icon: string]>} */
const looks = {
  Running: ["ok", "pod"], Completed: ["quiet", "check"], Terminating: ["quiet", "cross"],
  Pending: ["warn", "clock"], SchedulingGated: ["warn", "clock"], ContainerCreating: ["warn", "clock"], PodInitializing: ["warn", "clock"],
};

/** @type {Kept<Lane>} */
const lanes = new Kept();
/** @type {Kept<HTMLElement>} */
const chips = new Kept();

/**
 * @param {View} view
 * @param {number} received when the view arrived, by this browser's clock
 * @param {boolean} withSystem
 * @param {Actions} actions
 */
export function drawBoard(view, received, withSystem, actions) {
  const focused = document.activeElement;
  lanes.turn();
  chips.turn();
  /** @type {Countdown[]} */
  const countdowns = [];
  /** @type {Map<string, Pod[]>} */
  const podsOn = new Map([["", []]]);
  for (const node of view.nodes) podsOn.set(node.name, []);
  for (const pod of view.pods) (podsOn.get(pod.node) ?? podsOn.get(""))?.push(pod);

  const drawn = [...podsOn].map(([name, pods], index) => {
    const lane = lanes.get(name, () => makeLane(name, actions));
    if (name) drawHead(lane, view.nodes[index - 1]);
    // A system Pod with no node is a problem, so it is always shown.
    const shown = pods.filter((pod) => withSystem || !pod.system || !name);
    arrange(lane.pods, shown.map((pod) => {
      const chip = drawChip(pod, actions);
      if (pod.evictedAt) countdowns.push({ chip, ends: pod.evictedAt + received - view.now, seconds: pod.tolerationSeconds ?? 1 });
      return chip;
    }));
    if (!lane.pods.querySelector('[tabindex="0"]')) lane.pods.firstElementChild?.setAttribute("tabindex", "0");
    const system = name ? pods.filter((pod) => pod.system).length : 0;
    lane.fold.hidden = system === 0;
    lane.fold.ariaExpanded = String(withSystem);
    refill(lane.fold, [system, withSystem], () => [withSystem ? "Hide system" : `+${system} system`]);
    return lane.root;
  });
  arrange(board, view.now ? drawn : []);
  // A Pod that moves to a node keeps the focus.
  if (focused instanceof HTMLElement && focused !== document.activeElement && board.contains(focused)) focused.focus({ preventScroll: true });
  countDown(countdowns);
}

/** @param {string} name empty for the Pending lane @param {Actions} actions @returns {Lane} */
function makeLane(name, actions) {
  /** @type {HTMLElement} */
  const title = name
    ? button(name, { class: "lane-name", title: "Change its taints and labels" }, () => actions.openNode(name, title), "node")
    : element("span", { class: "lane-name" }, icon("clock"), "Pending");
  const states = element("span", { class: "states" });
  const fold = button("", { class: "system-fold" }, actions.toggleSystem);
  const marks = element("div", { class: "marks" });
  const pods = element("div", { class: "pods", role: "toolbar", "aria-label": name ? `Pods on ${name}` : "Pods with no node" });
  const root = element("div", { class: "lane", "data-node": name }, element("div", { class: "lane-head" }, title, states, fold), marks, pods);
  return { root, states, marks, pods, fold };
}

/** @param {Lane} lane @param {MapNode} node */
function drawHead(lane, node) {
  lane.root.dataset.ready = String(node.states[0] === "Ready");
  const labels = Object.entries(node.labels ?? {}).filter(([key]) => !routineLabel.test(key));
  const roles = labels.filter(([key]) => key.startsWith(rolePrefix));
  refill(lane.states, [node.states, roles], () => [
    ...node.states.map((state) =>
      element("span", { class: "state", "data-tone": state === "Ready" ? "ok" : "bad" }, icon(state === "Ready" ? "check" : "alert"), state)),
    ...roles.map(([key, value]) => mark("label", `…/${key.slice(rolePrefix.length)}`, { title: `label ${key}=${value}` })),
  ]);
  refill(lane.marks, [node.taints, labels], () => [
    ...(node.taints ?? []).map((taint) => mark("taint", taintText(taint), { "data-effect": taint.effect })),
    ...labels.filter((label) => !roles.includes(label)).map(([key, value]) => mark("label", `${key}=${value}`)),
  ]);
}

/** @param {"taint" | "label"} kind @param {string} text @param {Record<string, string>} [attributes] */
const mark = (kind, text, attributes) =>
  element("span", { class: `node-mark ${kind}`, title: kind, ...attributes }, icon(kind), element("span", { class: "unseen" }, `${kind} `), text);

/** @param {Pod} pod @param {Actions} actions */
function drawChip(pod, actions) {
  const chip = chips.get(pod.uid, () => {
    const name = `${pod.namespace}/${pod.name}`;
    /** @type {HTMLElement} */
    const made = button("", { class: "pod", tabindex: "-1", title: name, "data-pod": name }, () => actions.openWhy({ kind: "Pod", ...pod }, made));
    return made;
  });
  refill(chip, [pod.status, pod.evictedAt, pod.node], () => {
    const [tone, shape] = looks[pod.status] ?? ["bad", "alert"];
    Object.assign(chip.dataset, { tone, status: pod.status });
    chip.classList.toggle("counting", Boolean(pod.evictedAt));
    const obvious = pod.status === (pod.node ? "Running" : "Pending");
    return [
      icon(shape), element("span", { class: "pod-name" }, pod.name), " ", element("span", { class: obvious ? "unseen" : "pod-status" }, pod.status),
      ...(pod.evictedAt ? [" ", element("span", { class: "unseen" }, "evicted in "), element("span", { class: "countdown" })] : []),
    ];
  });
  return chip;
}

/** Strikes through the Pods that a previewed change would evict. @param {string[]} names */
export function markEvicted(names) {
  const evicted = new Set(names);
  for (const chip of findAll(".pod", board)) chip.classList.toggle("doomed", evicted.has(chip.dataset.pod ?? ""));
}

// A lane is one stop for Tab, however many Pods it has. The arrow keys move within it.
board.addEventListener("focusin", ({ target }) => {
  if (!(target instanceof HTMLElement) || !target.matches(".pod")) return;
  for (const other of findAll('[tabindex="0"]', target.parentElement ?? board)) other.tabIndex = -1;
  target.tabIndex = 0;
});
board.addEventListener("keydown", (event) => {
  const chip = event.target;
  if (!(chip instanceof HTMLElement) || !chip.matches(".pod")) return;
  const filled = findAll(".pods", board).filter((pods) => pods.childElementCount > 0);
  const lane = filled.findIndex((pods) => pods === chip.parentElement);
  const to = {
    ArrowLeft: chip.previousElementSibling, ArrowRight: chip.nextElementSibling,
    Home: filled[lane].firstElementChild, End: filled[lane].lastElementChild,
    ArrowUp: filled[lane - 1]?.firstElementChild, ArrowDown: filled[lane + 1]?.firstElementChild,
  }[event.key];
  if (!(to instanceof HTMLElement)) return;
  event.preventDefault();
  to.focus();
});
