// The traffic view's form, which picks a Pod and a destination.
import { refill } from "./mapparts.js";
import { openWhy } from "./mapwhy.js";
import { element, find } from "./ui.js";

/** @import { View } from "./map.js" */

const form = /** @type {HTMLFormElement} */ (find("#map-trace"));
const from = /** @type {HTMLSelectElement} */ (find("select", form));
const to = /** @type {HTMLInputElement} */ (find("input", form));

/** @param {View} view @param {boolean} withSystem */
export function drawTrace(view, withSystem) {
  form.hidden = view.diagram?.view !== "traffic";
  if (form.hidden) return;
  const pods = view.pods.filter((pod) => (withSystem || !pod.system) && pod.status === "Running").map((pod) => `${pod.namespace}/${pod.name}`);
  const chosen = from.value;
  refill(from, pods, () => pods.map((name) => element("option", name === chosen ? { selected: "" } : {}, name)));
  const addresses = view.diagram?.rows.filter((row) => withSystem || !row.system).flatMap((row) => row.cells.flat()).flatMap((box) => box.address ?? []) ?? [];
  refill(find("datalist", form), addresses, () => addresses.map((address) => element("option", { value: address })));
}

form.addEventListener("submit", (event) => {
  event.preventDefault();
  const [namespace, name] = from.value.split("/");
  openWhy({ kind: "Pod", namespace, name }, find("button", form), to.value);
});
