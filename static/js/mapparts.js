// What the parts of the map share.

/** @import { Taint } from "./map.js" */

/** A taint as kubectl writes it. @param {Taint} taint */
export const taintText = ({ key, value, effect }) => `${key}${value ? `=${value}` : ""}:${effect}`;

/** @type {WeakMap<Element, string>} */
const drawn = new WeakMap();

/**
 * Fills an element afresh, but only if what it shows has changed.
 * @param {Element} parent
 * @param {unknown} shown
 * @param {() => (Node | string)[]} make
 */
export function refill(parent, shown, make) {
  const signature = JSON.stringify(shown);
  if (drawn.get(parent) === signature) return;
  drawn.set(parent, signature);
  parent.replaceChildren(...make());
}

/**
 * Makes these the parent's children. Those that stay are not touched, so they keep the focus.
 * @param {Element} parent
 * @param {Element[]} children
 */
export function arrange(parent, children) {
  const wanted = new Set(children);
  for (const child of [...parent.children]) if (!wanted.has(child)) child.remove();
  let next = parent.firstElementChild;
  for (const child of children) {
    if (child === next) next = next.nextElementSibling;
    else parent.insertBefore(child, next);
  }
}

/**
 * Keeps one element for each key, for as long as each drawing asks for it.
 * @template T
 */
export class Kept {
  /** @type {Map<string, T>} */
  #before = new Map();
  /** @type {Map<string, T>} */
  #now = new Map();

  /** Begins a drawing. */
  turn() {
    this.#before = this.#now;
    this.#now = new Map();
  }

  /** @param {string} key @param {() => T} make */
  get(key, make) {
    const kept = this.#now.get(key) ?? this.#before.get(key) ?? make();
    this.#now.set(key, kept);
    return kept;
  }
}
