import js from "@eslint/js";
import { defineConfig } from "eslint/config";
import { register } from "tsx/esm/api";
import tseslint from "typescript-eslint";

register();
const { parser } = await import("./tools/workspace/eslint-parser.ts");
const { boundaries } = await import("./tools/workspace/eslint-boundaries.ts");

const tests = ["**/*.{test,slow}.ts", "**/test/**", "packages/testkit/**"];

export default defineConfig(
  { ignores: ["**/dist/", "**/generated/", ".nx/"] },
  js.configs.recommended,
  tseslint.configs.strictTypeChecked,
  {
    languageOptions: { parser },
    plugins: { hawser: { rules: { boundaries } } },
    rules: {
      "hawser/boundaries": "error",
      "@typescript-eslint/explicit-function-return-type": ["error", { allowExpressions: true }],
      "@typescript-eslint/restrict-template-expressions": ["error", { allowNumber: true, allowBoolean: true }],
      "@typescript-eslint/no-confusing-void-expression": ["error", { ignoreArrowShorthand: true }],
      "@typescript-eslint/no-unused-vars": ["error", { ignoreRestSiblings: true, argsIgnorePattern: "^_" }],
    },
  },
  {
    // Tests and plain JavaScript carry no annotations, so their values are often untyped.
    files: [...tests, "**/*.{js,mjs}"],
    rules: {
      "no-undef": "off",
      "@typescript-eslint/explicit-function-return-type": "off",
      "@typescript-eslint/no-explicit-any": "off",
      "@typescript-eslint/no-non-null-assertion": "off",
      "@typescript-eslint/no-unsafe-argument": "off",
      "@typescript-eslint/no-unsafe-assignment": "off",
      "@typescript-eslint/no-unsafe-call": "off",
      "@typescript-eslint/no-unsafe-member-access": "off",
      "@typescript-eslint/no-unsafe-return": "off",
      "@typescript-eslint/restrict-template-expressions": "off",
    },
  },
);
