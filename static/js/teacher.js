// The teacher's pages: their live regions, downloads and the assignment form.
import { keyHeader, stream, unreachable } from "./api.js";
import { roveGrid } from "./grid.js";
import { redraw } from "./redraw.js";
import { localiseTimes } from "./times.js";
import { attempt, element, find, findAll } from "./ui.js";

localiseTimes(document);
roveGrid();

for (const region of findAll("#live")) {
  stream(region.dataset.stream ?? "", (html) => {
    find("#offline").hidden = true;
    redraw(region, html);
    roveGrid();
    region.dataset.connected = "true";
  }, () => find("#offline").hidden = false);
}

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
