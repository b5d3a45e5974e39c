// Copies the browser libraries out of node_modules, unmodified and with their licences.
// They are committed, so that building and testing ckalab needs Go alone.
import { cpSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";

// Not "vendor": Go leaves folders of that name out of a module.
const served = "static/lib";
const tested = "e2e/testdata/lib";

/**
 * The files to take from packages whose manifest does not name one ES module.
 * @type {Record<string, string[]>}
 */
const chosen = {
  "@fontsource-variable/inter": ["files/inter-latin-wght-normal.woff2", "files/inter-latin-wght-italic.woff2"],
  "@fontsource-variable/jetbrains-mono": ["files/jetbrains-mono-latin-wght-normal.woff2"],
  "@xterm/xterm": ["lib/xterm.mjs", "css/xterm.css"],
  "htmx.org": ["dist/htmx.esm.js"],
};

/** @param {string} path */
const readJSON = (path) => JSON.parse(readFileSync(path, "utf8"));

/**
 * Copies files of a package and its licence, and returns the path of the first copy.
 * @param {string} name
 * @param {string[]} files
 * @param {string} root
 */
function copy(name, files, root) {
  const folder = join(root, name.replace("@", "").replace("/", "-"));
  for (const file of [...files, "LICENSE"]) {
    cpSync(join("node_modules", name, file), join(folder, basename(file)));
  }
  return join(folder, basename(files[0]));
}

for (const root of [served, tested]) rmSync(root, { recursive: true, force: true });

/** @type {Record<string, string>} */
const imports = {};
for (const [path, locked] of Object.entries(readJSON("package-lock.json").packages)) {
  if (path === "" || locked.dev) continue;
  const manifest = readJSON(join(path, "package.json"));
  const first = copy(manifest.name, chosen[manifest.name] ?? [manifest.exports?.import ?? manifest.module], served);
  if (/\.m?js$/.test(first)) imports[manifest.name] = "/" + first;
}
writeFileSync(join(served, "importmap.json"), JSON.stringify({ imports }, null, 2) + "\n");

copy("axe-core", ["axe.min.js"], tested);
