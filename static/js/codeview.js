// CodeMirror, set up for manifests.
import { defaultKeymap, history, historyKeymap, indentWithTab } from "@codemirror/commands";
import { yaml } from "@codemirror/lang-yaml";
import { bracketMatching, indentOnInput, indentUnit, syntaxHighlighting } from "@codemirror/language";
import { linter, lintGutter, lintKeymap } from "@codemirror/lint";
import { searchKeymap } from "@codemirror/search";
import { EditorState } from "@codemirror/state";
import { EditorView, highlightActiveLine, highlightActiveLineGutter, highlightSpecialChars, keymap, lineNumbers } from "@codemirror/view";
import { classHighlighter } from "@lezer/highlight";
import { request } from "./api.js";

/** @typedef {{line: number, column: number, message: string}} Problem */
/** @typedef {{onEdit: () => void, onProblems: (problems: Problem[]) => void, save: () => void, apply: () => void}} Hooks */

export const isManifest = (/** @type {string} */ path) => /\.(ya?ml|json)$/i.test(path);

/** @param {Hooks["onProblems"]} onProblems */
const yamlProblems = (onProblems) => linter(async (view) => {
  const { doc } = view.state;
  /** @type {Problem[]} */
  const problems = await request("POST", "/lab/yaml", { text: doc.toString() }).catch(() => []);
  if (view.state.doc === doc) onProblems(problems);
  return problems.map(({ line, column, message }) => {
    const { from, to } = doc.line(Math.min(Math.max(line, 1), doc.lines));
    const start = from + column - 1;
    return { from: start >= from && start < to ? start : from, to, message, severity: /** @type {const} */ ("error") };
  });
}, { delay: 400 });

/** @param {string} path @param {string} text @param {Hooks} hooks */
export function stateFor(path, text, hooks) {
  const handled = (/** @type {() => void} */ action) => () => (action(), true);
  return EditorState.create({
    doc: text,
    extensions: [
      lineNumbers(), highlightActiveLine(), highlightActiveLineGutter(), highlightSpecialChars(),
      history(), indentOnInput(), indentUnit.of("  "), bracketMatching(), syntaxHighlighting(classHighlighter),
      isManifest(path) ? [yaml(), yamlProblems(hooks.onProblems), lintGutter()] : [],
      keymap.of([
        { key: "Mod-s", run: handled(hooks.save) },
        { key: "Mod-Enter", run: handled(hooks.apply) },
        indentWithTab, ...defaultKeymap, ...historyKeymap, ...searchKeymap, ...lintKeymap,
      ]),
      EditorView.contentAttributes.of({ "aria-label": `${path}. Press Escape and then Tab, or F6, to leave the editor.`, tabindex: "0" }),
      EditorView.updateListener.of((update) => update.docChanged && hooks.onEdit()),
    ],
  });
}

/** @param {HTMLElement} parent */
export const newView = (parent) => new EditorView({ parent });
