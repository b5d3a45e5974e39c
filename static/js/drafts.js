// The editor's unsaved text, which the browser keeps until it is saved or discarded.
import { draftKeys, draftPrefix } from "./draftkeys.js";
import { find } from "./ui.js";

/** @typedef {{base: import("./files.js").HomeFile, draft: string}} Draft */

const { learner = "", home = "" } = find("#workspace").dataset;
const ours = `${draftPrefix}${learner}/`;
// Each task of an exam has a home directory, and so drafts, of its own.
const here = `${ours}${encodeURIComponent(home)}/`;

/** What this page last stored or loaded for each file. It must not delete another tab's draft. @type {Map<string, string>} */
const known = new Map();

// On a shared computer, the browser may hold the last learner's drafts.
for (const key of draftKeys()) if (!key.startsWith(ours)) localStorage.removeItem(key);

/** @param {string} key @returns {Draft & {at: number} | null} */
const read = (key) => JSON.parse(localStorage.getItem(key) ?? "null");

/** The draft of a file, from any tab. @param {string} path @returns {Draft | undefined} */
export const draftOf = (path) => read(here + path) ?? undefined;

/** Takes a stored draft as this page's own, so that showing it does not write it back over a later one. @param {Draft} stored */
export const adopt = ({ base, draft }) => void known.set(base.path, draft);

/** @returns {Draft | undefined} */
export const latestDraft = () => draftKeys().filter((key) => key.startsWith(here))
  .flatMap((key) => read(key) ?? []).sort((a, b) => b.at - a.at)[0];

/** @param {Draft} kept @returns {boolean} false if the browser has no room for it */
export function keepDraft({ base, draft }) {
  try {
    if (known.get(base.path) !== draft) localStorage.setItem(here + base.path, JSON.stringify({ base, draft, at: Date.now() }));
  } catch {
    return false;
  }
  known.set(base.path, draft);
  return true;
}

/** @param {string} path */
export function dropDraft(path) {
  if (known.has(path) && draftOf(path)?.draft === known.get(path)) localStorage.removeItem(here + path);
  known.delete(path);
}
