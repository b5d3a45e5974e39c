// The map's views of traffic, storage and the control plane: a row for each thing, and a column for each step on its way.
import { arrange, Kept, refill } from "./mapparts.js";
import { button, element, find, icon } from "./ui.js";

/**
 * See internal/explain/live.
 * @typedef {{kind: string, namespace?: string, name: string}} Subject
 * @typedef {Subject & {tone: string, note: string, asks?: boolean, address?: string}} Box
 * @typedef {{view: string, headings: string[], rows: {id: string, system?: boolean, cells: Box[][]}[]}} Diagram
 * @typedef {(subject: Subject, from: HTMLElement) => void} Ask
 */

const table = find("#map-diagram");
const empty = find("#map-empty");
/** @type {Record<string, string>} */
const shapes = { ok: "check", warn: "alert", bad: "cross" };
/** @type {Record<string, string>} */
const shortKinds = { PersistentVolumeClaim: "Claim", PersistentVolume: "Volume", NetworkPolicy: "Policy" };
/** @type {Record<string, string>} */
const whenEmpty = { traffic: "There are no Services or NetworkPolicies yet.", storage: "There are no claims or volumes yet." };

/** @type {Kept<HTMLElement>} */
const kept = new Kept();

/** @param {Diagram | undefined} diagram @param {boolean} withSystem @param {Ask} ask */
export function drawDiagram(diagram, withSystem, ask) {
  const rows = diagram?.rows.filter((row) => withSystem || !row.system) ?? [];
  kept.turn();
  table.hidden = rows.length === 0;
  table.dataset.view = diagram?.view;
  empty.textContent = rows.length === 0 ? whenEmpty[diagram?.view ?? ""] ?? "" : "";
  refill(find("thead tr", table), diagram?.headings, () => (diagram?.headings ?? []).map((text) => element("th", { scope: "col" }, text)));
  arrange(find("tbody", table), rows.map(({ id, cells }) => {
    const row = kept.get(id, () => element("tr", { "data-row": id }, ...cells.map(() => element("td", {}))));
    cells.forEach((boxes, column) => arrange(row.children[column], boxes.map((box) => drawBox(`${id} ${column}`, box, ask))));
    return row;
  }));
}

/** @param {string} cell @param {Box} box @param {Ask} ask */
function drawBox(cell, box, ask) {
  const name = [box.namespace, box.name].filter(Boolean).join("/");
  const drawn = kept.get(`${cell} ${box.kind} ${name} ${box.asks}`, () => {
    const attributes = { class: "box", title: `${box.kind} ${name}`, "data-box": `${box.kind} ${name}` };
    /** @type {HTMLElement} */
    const made = box.asks ? button("", attributes, () => ask(box, made)) : element("span", attributes);
    return made;
  });
  drawn.dataset.tone = box.tone;
  refill(drawn, box, () => [
    ...(shapes[box.tone] ? [icon(shapes[box.tone])] : []),
    ...(box.kind ? [element("span", { class: "box-kind" }, shortKinds[box.kind] ?? box.kind), " ", element("b", {}, box.name), " "] : []),
    element("span", { class: "box-note" }, box.note),
  ]);
  return drawn;
}
