// The buttons of a lesson's demos. A demo plays in the terminal, and Enter there is its next step.
import { quoted } from "./files.js";
import { claimLab, currentLab, resetLab } from "./lab.js";
import { liveShell, runInTerminal, showShell } from "./terminals.js";
import { ask, button, element, find, findAll } from "./ui.js";

/** @typedef {import("./shell.js").Shell} Shell */

const statusWords = {
  new: "",
  playing: "Playing in the terminal",
  ended: "The demo has ended",
  stopped: "You ended the demo early",
  failed: "The demo could not start, or could not finish. The terminal says why.",
  lost: "The demo lost its terminal",
};

/** The teacher's directory, if this lesson has a demo from it. */
const { content } = find("#workspace").dataset;
/** The lab in which the learner has already agreed to demos on this page. */
let agreedLab = "";
/** @type {{shell: Shell, ended: Promise<unknown>} | undefined} */
let playing;

/** A demo taints nodes and evicts Pods, so it asks before it runs on a cluster with the learner's work. */
async function mayPlay() {
  if (!await claimLab()) return false;
  if (currentLab().inProgress && currentLab().id !== agreedLab) {
    const choice = await ask("Play the demo on this cluster?",
      "You have been working in this cluster. The demo changes its nodes for a while, which can evict your Pods. " +
      "A new cluster discards what you did here; your files stay.",
      { here: "Play here", fresh: "Play on a new cluster" });
    if (!choice || choice === "fresh" && !await resetLab()) return false;
  }
  agreedLab = currentLab().id;
  return true;
}

async function stop() {
  playing?.shell.send("\x03");
  await playing?.ended;
}

/** @param {HTMLElement} section */
function enhanceDemo(section) {
  const status = element("span", { class: "demo-status", role: "status" });
  const play = button("Play", { class: "button primary play" }, start, "play");
  const next = button("Next step", { class: "button primary next" }, () => {
    if (!playing) return;
    showShell(playing.shell);
    playing.shell.send("\r");
  }, "next");
  const replay = button("Replay", { class: "button replay" }, start, "reset");
  const halt = button("Stop", { class: "button stop" }, stop, "stop");
  section.append(element("div", { class: "actions" }, play, next, replay, halt, status));
  show("new");
  rejoin();

  /** @param {keyof typeof statusWords} state */
  function show(state) {
    const focused = section.contains(document.activeElement);
    section.dataset.state = state;
    play.hidden = state !== "new";
    replay.hidden = state === "new";
    next.hidden = halt.hidden = state !== "playing";
    status.textContent = statusWords[state];
    if (focused) (state === "playing" ? next : replay).focus({ preventScroll: true });
  }

  /** @param {Shell} shell in which the demo has begun */
  function follow(shell) {
    // Clearing the line draws no new prompt, so the next one is the demo's end.
    const { name, prompts } = shell;
    sessionStorage.setItem("demo", JSON.stringify({ demo: section.dataset.demo, lab: currentLab().id, name, prompts }));
    playing = { shell, ended: shell.until(() => shell.prompts > prompts).then((connected) => {
      playing = undefined;
      show(!connected ? "lost" : !shell.status ? "ended" : shell.interrupted ? "stopped" : "failed");
      if (!connected) rejoin();
    }) };
    show("playing");
  }

  /** After a reload, the demo is still playing if its shell has shown no prompt since. */
  async function rejoin() {
    const { demo, lab, name, prompts } = JSON.parse(sessionStorage.getItem("demo") ?? "{}");
    if (demo !== section.dataset.demo) return;
    const shell = await liveShell(name);
    if (!shell || playing || lab !== currentLab().id || shell.prompts !== prompts || shell.atPrompt) return;
    agreedLab = lab;
    follow(shell);
  }

  let starting = false;
  async function start() {
    if (starting) return;
    starting = true;
    try {
      if (!await mayPlay()) return;
      await stop();
      const shell = await runInTerminal(`ckalab demo ${section.dataset.demo} --step${content ? ` --content ${quoted(content)}` : ""}`);
      if (shell) follow(shell);
    } finally {
      starting = false;
    }
  }
}

for (const section of findAll("section.demo")) enhanceDemo(section);
