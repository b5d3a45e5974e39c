// The editor of the lab's home directory. It never writes over a version that it has not seen.
import { request } from "./api.js";
import { isManifest, newView, stateFor } from "./codeview.js";
import { adopt, draftOf, dropDraft, keepDraft, latestDraft } from "./drafts.js";
import { quoted, readFile, writeFile } from "./files.js";
import { currentLab, whileReady } from "./lab.js";
import { runInTerminal } from "./terminals.js";
import { ask, attempt, element, find, oneAtATime } from "./ui.js";

/** @typedef {import("./files.js").HomeFile} HomeFile */

const pollInterval = 1500;
const byteOrderMark = "\uFEFF";
const panel = find("#tool-editor");
const picker = /** @type {HTMLSelectElement} */ (find("#editor-files"));
const nameDialog = /** @type {HTMLDialogElement} */ (find("#editor-name"));
const view = newView(find("#editor-view"));

/** The open file as it was last read or saved. @type {HomeFile | undefined} */
let base;
/** Whether the file in the home directory has since become another version. */
let stale = false;
/** Whether the browser had room to keep the unsaved text. */
let kept = true;

/** Reads and writes take turns, so that a poll never takes our own save for another's change. */
let turn = Promise.resolve();
const inTurn = (/** @type {() => unknown} */ action) => turn = turn.then(() => attempt(action));

/** The text as the editor shows it. @param {string} text */
const shown = (text) => text.replace(/^\uFEFF/, "").replace(/\r\n?/g, "\n");
// Each task of an exam has a home directory, and so an open file, of its own.
const openKey = `editor${find("#workspace").dataset.home}`;
const dirty = () => base !== undefined && view.state.doc.toString() !== shown(base.text);

/** The editor's text with the line ends and the byte order mark that the file had. @param {HomeFile} file */
function toSave({ text }) {
  return (text.startsWith(byteOrderMark) ? byteOrderMark : "") + view.state.doc.toJSON().join(text.includes("\r\n") ? "\r\n" : "\n");
}

function update() {
  const state = !base ? "empty" : stale ? "stale" : dirty() || !base.version ? "unsaved" : "saved";
  panel.dataset.state = state;
  find("#editor-state").textContent = { empty: "", stale: "Changed outside the editor", unsaved: "Not saved", saved: "Saved" }[state];
  find("#editor-save").toggleAttribute("disabled", !base);
  find("#editor-apply").toggleAttribute("disabled", !base || !isManifest(base.path));
  if (!base) return;
  const draft = view.state.doc.toString();
  if (!dirty()) dropDraft(base.path);
  kept = !dirty() || keepDraft({ base, draft });
  // Each tab comes back to its own file after a reload, or the move to another lesson.
  sessionStorage.setItem(openKey, JSON.stringify({ base, draft, kept }));
}

/** @param {HomeFile} file @param {string} [draft] */
function load(file, draft = shown(file.text)) {
  base = file;
  stale = false;
  showProblems([]);
  view.setState(stateFor(file.path, draft, { onEdit: update, onProblems: showProblems, save: () => inTurn(save), apply }));
  listFiles([...picker.options].map((option) => option.value).filter(Boolean));
  update();
}

/** @param {import("./drafts.js").Draft} stored */
function loadDraft(stored) {
  adopt(stored);
  load(stored.base, stored.draft);
}

/** A file has one draft, so a tab shows what another has typed into the same file. */
function followOtherTabs() {
  const stored = base && kept && draftOf(base.path);
  if (stored && stored.draft !== view.state.doc.toString()) loadDraft(stored);
}

/** @param {import("./codeview.js").Problem[]} problems */
function showProblems([first]) {
  find("#editor-problem").textContent = first ? `Line ${first.line}: ${first.message}` : "";
}

/** @param {string[]} paths */
function listFiles(paths) {
  const wanted = [...new Set([base?.path ?? "", ...paths])].sort();
  if (wanted.join("\0") !== [...picker.options].map((option) => option.value).join("\0")) {
    picker.replaceChildren(...wanted.map((path) => element("option", { value: path }, path || "Open a file…")));
  }
  picker.value = base?.path ?? "";
}

/** @returns {Promise<boolean>} whether the home directory now has what the editor shows */
async function save() {
  if (!base) return false;
  const file = { ...base, text: toSave(base) };
  for (;;) {
    const version = await writeFile(file);
    if (version) {
      base = { ...file, version };
      stale = false;
      update();
      return true;
    }
    const theirs = await readFile(file.path);
    file.version = theirs.version;
    if (!theirs.version || theirs.text === file.text) continue;
    const choice = await ask(`${file.path} has changed`,
      "It was changed outside the editor since you opened it. One of the two versions will be lost.",
      { theirs: "Load that version", mine: "Save mine over it" });
    if (choice === "theirs") load(theirs);
    if (choice !== "mine") return false;
  }
}

function apply() {
  oneAtATime(find("#editor-apply"), () => inTurn(async () => {
    // Without edits there is nothing to save, and the file may be newer than what is shown.
    if (!base || !isManifest(base.path) || (dirty() || !base.version) && !await save()) return;
    // kubectl splits -f at commas, as CSV.
    const { path } = base;
    const argument = /^[\w./ -]+$/.test(path) ? `~/${quoted(path)}` : `- < ~/${quoted(path)}`;
    attempt(() => runInTerminal(`kubectl apply -f ${argument}`));
  }));
}

/** Has the learner save or discard their edits. @param {string} why @returns {Promise<boolean>} false if they did neither */
async function settle(why) {
  if (!base || !dirty()) return true;
  const choice = await ask(`Save ${base.path}?`, why, { discard: "Discard changes", save: "Save" });
  if (choice === "discard") load(base);
  return choice === "discard" || choice === "save" && await save();
}

/** Asks about each draft of this home directory, other tabs' too. @returns {Promise<boolean>} whether none is left */
export async function settleDrafts() {
  await inTurn(async () => {
    while (await settle("It has changes that you have not saved. Only what is saved is graded.")) {
      const next = latestDraft();
      if (!next) return;
      loadDraft(next);
    }
  });
  return !dirty() && !latestDraft();
}

/** Opens a file, or begins one if there is none of that name. @param {string} path */
export function openFile(path) {
  return inTurn(async () => {
    picker.value = base?.path ?? "";
    if (path !== base?.path) {
      const file = await readFile(path);
      if (!await settle("It has changes that you have not saved.")) return;
      const unsaved = draftOf(path);
      if (unsaved) loadDraft(unsaved);
      else load(file);
    }
    view.focus();
  });
}

/** Follows what the terminal does to the directory. A failure waits for the next poll. */
async function refresh() {
  if (panel.hidden || document.hidden || currentLab().phase !== "ready") return;
  const [paths, latest] = await Promise.all([request("GET", "/lab/files"), base && readFile(base.path)].map((reply) => reply?.catch(() => undefined)));
  if (paths) listFiles(paths);
  if (!base || !latest) return;
  // Another tab may have saved this same draft.
  if (latest.version && shown(latest.text) === view.state.doc.toString()) base = /** @type {HomeFile} */ (latest);
  if (latest.version !== base.version && !dirty()) {
    // A deleted file stays in the editor, marked as not saved.
    if (latest.version) return load(latest);
    base = { ...base, version: "" };
  }
  stale = latest.version !== base.version;
  update();
}

picker.addEventListener("change", () => picker.value && openFile(picker.value));
find("#editor-save").addEventListener("click", () => inTurn(save));
find("#editor-apply").addEventListener("click", apply);
find("#editor-new").addEventListener("click", () => nameDialog.showModal());
find("#editor-name-cancel").addEventListener("click", () => nameDialog.close());
find("form", nameDialog).addEventListener("submit", () => {
  const input = /** @type {HTMLInputElement} */ (find("input", nameDialog));
  openFile(input.value.trim().replace(/^[~.]\//, ""));
  input.value = "";
});

/** @type {import("./drafts.js").Draft & {kept: boolean} | null} */
const last = JSON.parse(sessionStorage.getItem(openKey) ?? "null");
// Another tab may have gone on with this tab's draft meanwhile.
const newest = last && last.draft !== shown(last.base.text) ? last.kept && draftOf(last.base.path) : latestDraft();
if (newest) loadDraft(newest);
else if (last) load(last.base, last.draft);
else update();
addEventListener("storage", () => inTurn(followOtherTabs));
addEventListener("pageshow", () => inTurn(followOtherTabs));

// The draft is only in this browser, so leaving for another site still asks.
let staying = false;
document.addEventListener("click", (event) => staying = event.target instanceof Element && event.target.closest('a[href^="/"]') !== null);
addEventListener("beforeunload", (event) => dirty() && !(staying && kept) && !find("#workspace").dataset.leaving && event.preventDefault());

panel.addEventListener("toolchange", () => inTurn(refresh));
whileReady(() => void inTurn(refresh));
(async function poll() {
  await inTurn(refresh);
  setTimeout(poll, pollInterval);
})();
panel.dataset.loaded = "true";
