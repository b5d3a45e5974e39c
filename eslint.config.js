import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["static/lib/", "e2e/testdata/"] },
  js.configs.recommended,
  { rules: { eqeqeq: "error", "no-var": "error", "prefer-const": "error", "no-shadow": "error" } },
  { files: ["static/**"], languageOptions: { globals: globals.browser } },
];
