// The time that Pods on the map have left before their eviction.

/** @typedef {{chip: HTMLElement, ends: number, seconds: number}} Countdown `ends` is by this browser's clock. */

/** @type {Map<Element, Countdown>} */
let countdowns = new Map();
let ticker = 0;

/**
 * Only these are kept up to date: laying out hundreds of changed chips delays the whole map.
 * @type {Set<Element>}
 */
const inView = new Set();
const observer = new IntersectionObserver((changes) => {
  for (const { target, isIntersecting } of changes) {
    if (isIntersecting && countdowns.has(target)) inView.add(target);
    else inView.delete(target);
  }
  tick();
});

/** Runs these countdowns, and no others. @param {Countdown[]} all */
export function countDown(all) {
  const before = countdowns;
  countdowns = new Map(all.map((countdown) => [countdown.chip, countdown]));
  for (const chip of before.keys()) {
    if (countdowns.has(chip)) continue;
    observer.unobserve(chip);
    inView.delete(chip);
  }
  for (const countdown of all) {
    if (!before.has(countdown.chip)) observer.observe(countdown.chip);
    if (!countdown.chip.lastElementChild?.hasChildNodes()) show(countdown);
  }
  tick();
}

function tick() {
  clearTimeout(ticker);
  for (const chip of inView) show(/** @type {Countdown} */ (countdowns.get(chip)));
  if (inView.size > 0) ticker = window.setTimeout(tick, 200);
}

/** @param {Countdown} countdown */
function show({ chip, ends, seconds }) {
  const left = Math.min(seconds, Math.max(0, Math.ceil((ends - Date.now()) / 1000)));
  const text = left < 3600 ? `${Math.floor(left / 60)}:${String(left % 60).padStart(2, "0")}` : `${Math.floor(left / 3600)} h`;
  const label = /** @type {HTMLElement} */ (chip.lastElementChild);
  if (label.textContent === text) return;
  // Adding a node would make the browser try every :has() rule of the page again.
  if (label.firstChild) label.firstChild.nodeValue = text;
  else label.append(text);
  chip.style.setProperty("--left", `${Math.round(100 * left / seconds)}%`);
}
