// Tells the learner which of their files a new lab has renamed, until they dismiss it.
import { request } from "./api.js";
import { whileReady } from "./lab.js";
import { button, element, find, icon } from "./ui.js";

const path = "/lab/files/set-aside";
const region = find("#set-aside");

/** @param {{from: string, to: string}[]} moves */
function show(moves) {
  if (moves.length === 0) return region.replaceChildren();
  const list = moves.toReversed().flatMap(({ from, to }) => [" ", element("code", {}, `~/${from}`), " is now ", element("code", {}, `~/${to}`), "."]);
  const dismiss = button("Dismiss", { class: "button small" }, async () => {
    await request("DELETE", path);
    show([]);
  });
  region.replaceChildren(element("p", { class: "notice" }, icon("info"),
    element("span", { tabindex: "0" }, "Your earlier work was renamed, so that the new lab would not overwrite it.", ...list), dismiss));
}

// After a failure the list is still there for the next page.
whileReady(() => void request("GET", path).then(show, () => {}));
