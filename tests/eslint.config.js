import js from "@eslint/js";
import globals from "globals";
import typescript from "typescript-eslint";

export default [
  { ignores: ["src/web/vendor"] },
  js.configs.recommended,
  ...typescript.configs.recommended.map((config) => ({ ...config, files: ["tests/clients/*.ts"] })),
  { files: ["src/web/**/*.js"], languageOptions: { globals: globals.browser } },
  {
    files: ["tests/browser/*.js", "tests/clients/*.ts"],
    languageOptions: { globals: globals.node },
  },
];
