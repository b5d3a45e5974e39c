// One terminal, attached to one of the lab's shells.
import { FitAddon } from "@xterm/addon-fit";
import { Terminal } from "@xterm/xterm";
import { openSocket } from "./api.js";

const frameSize = 16 * 1024;
const retryDelay = 500;
const bracketedPaste = 2004;
/** The operating system command by which internal/lab/agent/bashrc marks the end of each command. */
const commandMark = 133;

const theme = {
  background: "#0c111b", foreground: "#d9e0ee", cursor: "#8fb0ff", cursorAccent: "#0c111b", selectionBackground: "#30467a",
  black: "#232b3b", red: "#ff8585", green: "#6fdc9c", yellow: "#f2cc6b",
  blue: "#8fb0ff", magenta: "#d3a6ff", cyan: "#6cd7e6", white: "#d9e0ee",
  brightBlack: "#8b97ad", brightRed: "#ffa3a3", brightGreen: "#98ecb9", brightYellow: "#f8df9b",
  brightBlue: "#b3c9ff", brightMagenta: "#e3c6ff", brightCyan: "#9ce7f1", brightWhite: "#ffffff",
};

export const appearance = {
  theme, fontFamily: '"JetBrains Mono", ui-monospace, monospace', fontSize: 13, lineHeight: 1.15,
  scrollback: 10000, minimumContrastRatio: 4.5, screenReaderMode: localStorage.getItem("screen-reader") === "true",
};

/** It dispatches "change" when its state may have changed, and "exit" when the shell ends. */
export class Shell extends EventTarget {
  /** @type {WebSocket | undefined} */
  #socket;
  #timer = 0;
  /** False until the scrollback has been replayed: the terminal would answer its old queries again. */
  live = false;
  /** How many prompts bash has shown. It turns bracketed paste on at each, and off to run a command. */
  prompts = 0;
  /** The prompt at which enter was last used. It counts as used even before bash confirms that. */
  #spent = 0;
  #heard = false;
  /** The exit status of the last command. It is unknown in a shell that marks none. @type {number | undefined} */
  status;
  /** Whether the shell was in the home directory when that command ended. */
  atHome = true;
  /** Whether Ctrl+C was pressed since enter was last used. */
  interrupted = false;
  /** Whether no line has been entered since the last command ended. */
  #betweenCommands = false;

  /** @param {string} name @param {HTMLElement} panel */
  constructor(name, panel) {
    super();
    this.name = name;
    this.panel = panel;
    this.terminal = new Terminal(appearance);
    const fit = new FitAddon();
    this.terminal.loadAddon(fit);
    this.terminal.open(panel);
    this.terminal.textarea?.setAttribute("aria-label", `Terminal ${name}. Press Shift+Tab or F6 to leave it.`);
    this.resizer = new ResizeObserver(() => panel.clientHeight > 0 && fit.fit());
    this.resizer.observe(panel);
    if (panel.clientHeight > 0) fit.fit();

    this.terminal.onData((text) => this.send(text));
    this.terminal.onBinary((bytes) => this.#sendBytes(Uint8Array.from(bytes, (byte) => byte.charCodeAt(0))));
    this.terminal.onResize(() => this.#sendSize());
    // Another tab of the browser may have given this shell its own size.
    this.terminal.textarea?.addEventListener("focus", () => this.#sendSize());
    this.terminal.onWriteParsed(() => this.#changed());
    this.terminal.attachCustomKeyEventHandler((event) => this.#isForShell(event));
    this.terminal.parser.registerCsiHandler({ prefix: "?", final: "h" }, (modes) => {
      if (modes.includes(bracketedPaste)) this.prompts++;
      return false;
    });
    this.terminal.parser.registerCsiHandler({ prefix: "?", final: "l" }, (modes) => {
      if (modes.includes(bracketedPaste)) this.#betweenCommands = false;
      return false;
    });
    this.terminal.parser.registerOscHandler(commandMark, (mark) => {
      const [, status, home] = /^D;(\d+);home=([01])$/.exec(mark) ?? [];
      if (status) [this.status, this.atHome, this.#betweenCommands] = [Number(status), home === "1", true];
      return true;
    });
  }

  /** Whether the prompt is for the rest of a command, such as a heredoc, or is another program's. */
  get atInnerPrompt() {
    return this.atPrompt && this.prompts > 0 && this.status !== undefined && !this.#betweenCommands;
  }

  /** Whether a program such as vi has the whole screen. */
  get fullScreen() {
    return this.terminal.buffer.active.type === "alternate";
  }

  /** Whether bash is waiting for a command. A shell that marks no prompts always counts as waiting. */
  get atPrompt() {
    const prompting = this.prompts === 0 || this.prompts > this.#spent && this.terminal.modes.bracketedPasteMode;
    return this.live && this.#heard && !this.fullScreen && prompting;
  }

  connect() {
    this.disconnect();
    const socket = this.#socket = openSocket(`/lab/shells/${encodeURIComponent(this.name)}`);
    socket.onopen = () => {
      // In the stream, and not terminal.reset(), so that it follows what is still to be drawn.
      this.terminal.write("\x1bc", () => {
        this.prompts = this.#spent = 0;
        this.#heard = false;
        [this.status, this.atHome] = [undefined, true];
      });
      this.#sendSize();
    };
    socket.onmessage = ({ data }) => typeof data === "string" ? this.#onControl(socket, JSON.parse(data)) : this.#onOutput(socket, data);
    socket.onclose = () => {
      this.disconnect();
      this.#timer = window.setTimeout(() => this.connect(), retryDelay);
    };
  }

  disconnect() {
    clearTimeout(this.#timer);
    if (this.#socket) {
      this.#socket.onclose = this.#socket.onmessage = null;
      this.#socket.close();
    }
    this.#socket = undefined;
    this.live = false;
    this.#changed();
  }

  dispose() {
    this.disconnect();
    this.resizer.disconnect();
    this.terminal.dispose();
  }

  /** Sends keys as if typed. @param {string} text */
  send(text) {
    this.interrupted ||= text.includes("\x03");
    this.#sendBytes(new TextEncoder().encode(text));
  }

  /** Runs a command at the prompt. Ctrl+Y brings back a half-typed line that was in its way. @param {string} command */
  enter(command) {
    if (this.terminal.modes.bracketedPasteMode) this.send("\x05\x15");
    this.terminal.paste(command.trimEnd());
    this.send("\r");
    this.#spent = this.prompts;
    this.interrupted = false;
    this.terminal.scrollToBottom();
  }

  /**
   * Waits until a test of the shell passes, and says false if the connection is lost first.
   * @param {() => boolean} test
   * @returns {Promise<boolean>}
   */
  until(test) {
    let wasLive = false;
    return new Promise((resolve) => {
      const check = () => {
        const lost = wasLive && !this.live;
        wasLive = this.live;
        if (!lost && !test()) return;
        this.removeEventListener("change", check);
        resolve(!lost);
      };
      this.addEventListener("change", check);
      check();
    });
  }

  #changed() {
    this.panel.dataset.live = String(this.live);
    this.dispatchEvent(new Event("change"));
  }

  /** @param {WebSocket} socket @param {ArrayBuffer} data */
  #onOutput(socket, data) {
    this.terminal.write(new Uint8Array(data), () => {
      // A command's mark comes before the prompt, and draws nothing.
      this.#heard ||= this.prompts > 0 || this.terminal.buffer.active.cursorX > 0;
      if (socket === this.#socket) this.#sendControl({ type: "drawn", bytes: data.byteLength });
    });
  }

  /** @param {WebSocket} socket @param {{type: string}} control */
  #onControl(socket, { type }) {
    if (type === "exit") this.dispatchEvent(new Event("exit"));
    if (type !== "replayed") return;
    this.terminal.write("\0", () => {
      this.live = socket === this.#socket;
      this.#changed();
    });
  }

  /** @param {Uint8Array} bytes */
  #sendBytes(bytes) {
    if (!this.live) return;
    for (let at = 0; at < bytes.length; at += frameSize) this.#socket?.send(bytes.subarray(at, at + frameSize));
  }

  #sendSize() {
    this.#sendControl({ type: "resize", cols: this.terminal.cols, rows: this.terminal.rows });
  }

  /** @param {object} control */
  #sendControl(control) {
    if (this.#socket?.readyState === WebSocket.OPEN) this.#socket.send(JSON.stringify(control));
  }

  /** @param {KeyboardEvent} event */
  #isForShell(event) {
    if (event.key === "F6" || event.key === "Tab" && event.shiftKey) return false;
    if (!event.ctrlKey || !event.shiftKey || event.code !== "KeyC") return true;
    event.preventDefault();
    if (event.type === "keydown") navigator.clipboard.writeText(this.terminal.getSelection());
    return false;
  }
}
