// The table of learners by exercises is one stop for Tab, and the arrow keys move within it.
import { findAll } from "./ui.js";

/** @type {HTMLElement | undefined} */
let current;

/** Makes the link that was last used the table's stop. */
export function roveGrid() {
  const links = findAll("#grid a");
  if (!current?.isConnected) current = links[0];
  for (const link of links) link.tabIndex = link === current ? 0 : -1;
}

/** @param {HTMLElement} link */
const columnOf = (link) => /** @type {HTMLTableCellElement} */ (link.parentElement).cellIndex;

/** @param {Element | null} row @param {number} column */
function nearest(row, column) {
  const distance = (/** @type {HTMLElement} */ link) => Math.abs(columnOf(link) - column);
  return row ? findAll("a", row).sort((a, b) => distance(a) - distance(b))[0] : undefined;
}

/** @param {HTMLElement} link @param {HTMLElement} row @param {string} key */
function neighbour(link, row, key) {
  const links = findAll("a", row);
  return {
    ArrowLeft: links[links.indexOf(link) - 1] ?? link,
    ArrowRight: links[links.indexOf(link) + 1] ?? link,
    ArrowUp: nearest(row.previousElementSibling, columnOf(link)),
    ArrowDown: nearest(row.nextElementSibling, columnOf(link)),
    Home: links[0],
    End: links.at(-1),
  }[key];
}

document.addEventListener("focusin", ({ target }) => {
  if (!(target instanceof HTMLElement) || !target.matches("#grid a")) return;
  current = target;
  roveGrid();
});

document.addEventListener("keydown", (event) => {
  const row = current?.closest("tr");
  if (!current || !row || event.target !== current || event.altKey || event.ctrlKey || event.metaKey) return;
  const next = neighbour(current, row, event.key);
  if (next) event.preventDefault();
  next?.focus();
});
