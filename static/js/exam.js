// An exam's page: the clock, and moving between tasks.
import { request } from "./api.js";
import { enhance } from "./blocks.js";
import { latestDraft } from "./drafts.js";
import { onLab } from "./lab.js";
import { busyShells } from "./terminals.js";
import { ask, attempt, element, find, findAll, toast } from "./ui.js";

/**
 * See examEvent in web/mockexam/live.go.
 * @typedef {import("./lab.js").Lab & {home?: string, left: number, running: boolean, ended: boolean, flagged: boolean}} Exam
 */

const minute = 60_000;
const warnings = [1, 10];
const workspace = find("#workspace");
const clock = find("#exam-clock");
const flag = find("#exam-flag");

// The server reports every few seconds. In between, the clock follows the time since then, so
// that this machine's own date does not matter.
let reported = { left: NaN, running: false, at: 0 };
let shown = NaN;

function tick() {
  const left = Math.max(0, reported.left - (reported.running ? performance.now() - reported.at : 0));
  if (Number.isNaN(left)) return;
  const seconds = Math.ceil(left / 1000);
  const two = (/** @type {number} */ part) => String(Math.floor(part) % 60).padStart(2, "0");
  clock.textContent = `${Math.floor(seconds / 3600)}:${two(seconds / 60)}:${two(seconds)}`;
  clock.dataset.low = String(left <= 10 * minute);
  const passed = warnings.find((minutes) => left <= minutes * minute && shown > minutes * minute);
  if (passed && left > 0) {
    const unsaved = latestDraft()?.base.path;
    const minutes = Math.ceil(left / minute); // fewer than were passed, if extra time was taken away
    toast((minutes === 1 ? "One minute is left." : `${minutes} minutes are left.`) + (unsaved ? ` Save ${unsaved}: only what is saved is graded.` : ""));
  }
  shown = left;
}
setInterval(tick, 250);

/** @param {string} path */
function goTo(path) {
  workspace.dataset.leaving = "true";
  location.replace(path);
}

onLab((lab) => {
  const exam = /** @type {Exam} */ (lab);
  if (exam.home === undefined || workspace.dataset.leaving) return;
  if (exam.home === "") return goTo(find("#exam-tasks").dataset.report ?? "");
  if (exam.home !== workspace.dataset.home) return goTo("/exam");
  // The clock stops while the server is down, and the next report has the time left.
  const serverDown = exam.loss?.status === 0;
  if (serverDown) reported = { left: shown, running: false, at: 0 };
  else if (!exam.loss) reported = { ...exam, at: performance.now() };
  if (exam.loss && !document.querySelector("#exam-offline")) {
    find("#lab-gate .gate-card").append(element("p", { id: "exam-offline" },
      serverDown ? "The clock stops while the server is down, so you get this time back." : "Being signed out does not stop an exam's clock."));
  }
  tick();
  flag.setAttribute("aria-pressed", String(exam.flagged));
  if (exam.ended) for (const control of findAll("#reading button, .check-bar button")) control.toggleAttribute("disabled", true);
  enhance(find("#task"));
});

flag.addEventListener("click", () => attempt(() => request("POST", `/exam/tasks/${flag.dataset.number}/flag`,
  new URLSearchParams({ flagged: String(flag.getAttribute("aria-pressed") !== "true") }))));

// The page follows when the server reports the other task.
document.addEventListener("click", ({ target }) => attempt(async () => {
  const task = target instanceof Element && target.closest("[data-task]:not([aria-current])")?.getAttribute("data-task");
  if (!task) return;
  if (busyShells().length > 0 && !await ask("Leave this task?",
    "A program is still running in its terminal, and would be ended.", { yes: "End it and leave" })) return;
  await request("POST", `/exam/tasks/${task}/open`);
}));
