// `run` uses this from the repository's root, so that it covers the debugger's page too.

import js from "@eslint/js";

const MARKUP = [
  "innerHTML",
  "outerHTML",
  "insertAdjacentHTML",
  "setHTMLUnsafe",
  "createContextualFragment",
];

export default [
  js.configs.recommended,
  // `tsc` finds undefined names, and knows the globals of both Node and the browser.
  { rules: { "no-undef": "off", eqeqeq: "error", "prefer-const": "error" } },
  {
    files: ["braingraph/src/devtools/page/*.js"],
    rules: {
      "no-restricted-properties": [
        "error",
        ...MARKUP.map((property) => ({ property, message: "What a game sends must stay text." })),
      ],
    },
  },
];
