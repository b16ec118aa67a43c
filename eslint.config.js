import js from "@eslint/js";
import globals from "globals";
import typescript from "typescript-eslint";

export default [
  { ignores: ["dist", "target"] },
  js.configs.recommended,
  ...typescript.configs.recommended,
  { languageOptions: { globals: globals.node } },
  // Tests hand functions to the browser.
  { files: ["tests/**"], languageOptions: { globals: globals.browser } },
];
