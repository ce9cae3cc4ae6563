import js from "@eslint/js";

export default [
  js.configs.recommended,
  // tsc finds undefined names, and knows which the page and Node provide.
  { rules: { "no-undef": "off", eqeqeq: "error", "prefer-const": "error" } },
];
