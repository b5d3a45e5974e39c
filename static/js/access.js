// The teacher's Access page: importing a roster, and each learner's link, name and sign-ins, and merging two learners.
import htmx from "htmx.org";
import { keyHeader, request, unreachable } from "./api.js";
import { ask, attempt, element, find, findAll, toast } from "./ui.js";

const maxRoster = 1 << 20;
const refreshEvery = 3000;

const refresh = () => htmx.trigger("#members", "changed", {});

// An open dialog gives the focus back to its button, which must then still be there.
setInterval(() => document.hidden || document.querySelector("dialog[open]") || refresh(), refreshEvery);
document.addEventListener("htmx:sendError", (event) => event.target === find("#members") && event.stopPropagation(), true);

const pasted = /** @type {HTMLTextAreaElement} */ (find("#roster-text"));
const chooser = /** @type {HTMLInputElement} */ (find("#roster-file"));

/**
 * Shows a sentence, and any others as a list below it.
 * @param {string} selector
 * @param {boolean} ok
 * @param {string[]} lines
 */
function report(selector, ok, [summary = "", ...details]) {
  const list = details.length ? [element("ul", {}, ...details.map((line) => element("li", {}, line)))] : [];
  find(selector).replaceChildren(element("div", { class: "door-note", "data-tone": ok ? "ok" : "bad" }, summary, ...list));
}

/** Imports a roster, and says whether it was taken. @param {Blob} roster */
async function importRoster(roster) {
  find("#roster-result").replaceChildren();
  // One byte past the limit is enough to be refused.
  const response = await fetch("/teacher/access/roster", { method: "POST", headers: keyHeader(), body: roster.slice(0, maxRoster + 1) }).catch(() => {
    throw new Error(unreachable);
  });
  report("#roster-result", response.ok, (await response.text()).trim().split("\n"));
  refresh();
  return response.ok;
}

find("#roster").addEventListener("submit", (event) => {
  event.preventDefault();
  attempt(async () => {
    if (await importRoster(new Blob([pasted.value]))) pasted.value = "";
  });
});
find("#roster-choose").addEventListener("click", () => chooser.click());
chooser.addEventListener("change", async () => {
  const file = chooser.files?.[0];
  if (file) await attempt(() => importRoster(file));
  chooser.value = ""; // so that the same file, corrected, can be chosen again
});

/**
 * Shows one field in a dialog, with its text selected. Enter chooses the main button.
 * @param {string} title
 * @param {string} label
 * @param {HTMLInputElement | HTMLSelectElement} input
 * @param {string} main
 * @param {() => unknown} act
 * @param {string[]} [paragraphs] what to know first
 */
function showLine(title, label, input, main, act, paragraphs = []) {
  const cancel = element("button", { type: "button", class: "button" }, "Cancel");
  const submit = element("button", { class: "button primary" }, main);
  const form = element("form", {}, element("label", {}, label, input), element("div", { class: "actions" }, cancel, submit));
  const dialog = element("dialog", { class: "one-field", "aria-labelledby": "line-title" },
    element("h2", { id: "line-title" }, title), ...paragraphs.map((text) => element("p", {}, text)), form);
  cancel.addEventListener("click", () => dialog.close());
  dialog.addEventListener("close", () => dialog.remove());
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    submit.disabled = true;
    await attempt(act);
    dialog.close();
    refresh();
  });
  document.body.append(dialog);
  dialog.showModal();
  if (input instanceof HTMLInputElement) input.select();
}

/** @type {Record<string, (path: string, name: string, row: HTMLElement) => Promise<void> | void>} */
const actions = {
  async link(path, name) {
    const input = element("input", { type: "text", readonly: "", value: await request("GET", path) });
    showLine(`Personal link of ${name}`, "Whoever opens it is signed in as them. Do not give it to anybody else.", input, "Copy", () => {
      input.select();
      // navigator.clipboard is missing on plain HTTP.
      if (!document.execCommand("copy")) throw new Error("The browser would not copy it. Open the link again, and press Ctrl+C.");
      toast("The link is copied.", "ok");
    });
  },
  name(path, name) {
    const input = element("input", { type: "text", required: "", maxlength: "100", value: name });
    showLine(`Rename ${name}`, "Name", input, "Rename", () => request("POST", path, new URLSearchParams({ name: input.value })));
  },
  merge(path, name, row) {
    const others = findAll("tr", row.parentElement ?? row).filter((other) => other !== row);
    const into = element("select", { required: "" }, element("option", { value: "" }, "Choose a learner"),
      ...others.map(({ dataset }) => element("option", { value: dataset.id ?? "" }, dataset.label ?? "")));
    into.value = row.dataset.like ?? "";
    showLine(`Merge ${name} into another learner`, "The learner to keep, with their name and link", into, "Merge", async () => {
      report("#merge-result", true, await request("POST", path, new URLSearchParams({ into: into.value })));
      find("#merge-result").scrollIntoView({ block: "nearest" });
    }, [
      "Use this when one person is in the list twice. Their attempts, progress, exams, files and signed-in browsers move to the learner that you keep.",
      `The cluster that ${name} has open is ended, so let them press Check first. A merge cannot be undone.`,
    ]);
  },
  async revoke(path, name) {
    const school = document.querySelector("#school-panel");
    const warning = school
      ? "They are signed out of every browser at once. Their work is kept. They can sign in again for as long as your school lets them."
      : "They are signed out of every browser at once, and their personal link is replaced. Their work is kept. " +
        "To keep them from joining under another name, also change or close the class code.";
    if (!await ask(`Revoke the sign-in of ${name}?`, warning, { yes: "Revoke" })) return;
    await request("POST", path);
    toast(school ? `${name} is signed out.` : `${name} is signed out, and has a new link.`, "ok");
    refresh();
  },
  async unlink(path, name) {
    const warning = "This is for somebody whose school account has been replaced. They are signed out, and the next new account " +
      "that signs in with their email gets their work. If that account is already in the list, use Merge instead.";
    if (!await ask(`Unlink the account of ${name}?`, warning, { yes: "Unlink" })) return;
    await request("POST", path);
    toast(`${name} is unlinked.`, "ok");
    refresh();
  },
};

document.addEventListener("click", ({ target }) => {
  const { action, path, name } = target instanceof HTMLElement ? target.dataset : {};
  const row = target instanceof HTMLElement && target.closest("tr");
  if (action && path && name && row) attempt(() => actions[action]?.(path, name, row));
});
