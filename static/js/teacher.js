// The teacher's pages: their buttons, downloads and the assignment form.
import { keyHeader, unreachable } from "./api.js";
import { roveGrid } from "./grid.js";
import "./live.js";
import { localiseTimes } from "./times.js";
import { attempt, element, find } from "./ui.js";

localiseTimes(document);
roveGrid();

// The second click of a double click would repeat an action, or undo it once its button is redrawn.
document.addEventListener("click", (event) => {
  if (event.detail < 2 || !(event.target instanceof Element && event.target.closest("main button"))) return;
  event.preventDefault();
  event.stopPropagation();
}, true);

// A form that has been accepted stays visible until the next page arrives, and must not be sent again.
let leaving = false;
document.addEventListener("htmx:beforeOnLoad", (event) => {
  const { elt, xhr } = /** @type {CustomEvent} */ (event).detail;
  leaving ||= elt instanceof HTMLFormElement && xhr.getResponseHeader("HX-Redirect") !== null;
});
document.addEventListener("htmx:beforeRequest", (event) => leaving && event.preventDefault());

/** A link cannot carry the key, so the file is fetched first. @param {string} path */
async function download(path) {
  const response = await fetch(path, { headers: keyHeader() }).catch(() => {
    throw new Error(unreachable);
  });
  if (!response.ok) throw new Error(await response.text());
  const name = response.headers.get("Content-Disposition")?.split("filename=")[1] ?? "";
  const href = URL.createObjectURL(await response.blob());
  element("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

document.addEventListener("click", ({ target }) => {
  const path = target instanceof Element && target.closest("[data-download]")?.getAttribute("data-download");
  if (path) attempt(() => download(path));
});

const zone = document.querySelector('#assignment-form [name="zone"]');
if (zone instanceof HTMLInputElement) {
  zone.value ||= Intl.DateTimeFormat().resolvedOptions().timeZone;
  find("#zones").append(...["UTC", ...Intl.supportedValuesOf("timeZone")].map((value) => element("option", { value })));
}
