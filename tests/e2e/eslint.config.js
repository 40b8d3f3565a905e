import js from "@eslint/js";

export default [
  js.configs.recommended,
  // `tsc` finds undefined names, and knows the globals of both Node and the browser.
  { rules: { "no-undef": "off", eqeqeq: "error", "prefer-const": "error" } },
];
