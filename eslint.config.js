import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["target/", "out/", "fuzz/target/", "tests/first_release/"] },
  js.configs.recommended,
  { rules: { eqeqeq: "error", "prefer-const": "error", "no-var": "error" } },
  { files: ["web/**", "examples/**", "tests/web/**"], languageOptions: { globals: globals.browser } },
  { files: ["*.js", "tests/**", "benches/**", "tools/**", "examples/**", "editors/**"], languageOptions: { globals: globals.node } },
];
