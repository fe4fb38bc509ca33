import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import js from "@eslint/js";
import { defineConfig } from "eslint/config";
import { register } from "tsx/esm/api";
import tseslint from "typescript-eslint";

register();
const { parser } = await import("./tools/workspace/eslint-parser.ts");

const packages = join(import.meta.dirname, "packages/families");
const families = readdirSync(packages).filter((name) => existsSync(join(packages, name, "src", "family.ts")));
const tests = ["**/*.{test,slow}.ts", "**/test/**", "packages/testkit/**"];

/** Source under `folder` may import only the listed workspace packages, and only by their names. */
function mayImport(folder, allowed, banned = []) {
  const patterns = [
    { group: ["@hawser/*", ...allowed.map((name) => `!@hawser/${name}`)], message: "Imports point down the layers." },
    { regex: "^(\\.\\./)+(packages|apps|codegen|[a-z0-9]+/src)/", message: "Import another package by its name." },
    ...banned.map((group) => ({ group: [group], message: `${folder} must not know ${group}.` })),
  ];
  return { files: [`${folder}/**/*.ts`], ignores: tests, rules: { "no-restricted-imports": ["error", { patterns }] } };
}

export default defineConfig(
  { ignores: ["**/dist/", "**/generated/", ".nx/"] },
  js.configs.recommended,
  tseslint.configs.strictTypeChecked,
  {
    languageOptions: { parser },
    rules: {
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
  mayImport("packages/network", [], ["@aws-sdk/*"]),
  mayImport("packages/kube", ["network"], ["@aws-sdk/*"]),
  mayImport("packages/runtime", ["kube"], ["@aws-sdk/*"]),
  mayImport("packages/aws", ["network", "runtime"]),
  mayImport("packages/binding", ["runtime", "aws"], ["@aws-sdk/*"]),
  ...families.map((family) => mayImport(`packages/families/${family}`, ["runtime", "aws", "binding"])),
  mayImport("packages/sandbox", ["catalog", "kube", "toolchain"]),
  mayImport("packages/packaging", ["catalog", "runtime", "sandbox", "toolchain"]),
  mayImport("codegen", ["aws", "runtime", "binding", "catalog", "toolchain"]),
  ...families.map((family) => mayImport(`apps/provider-${family}`, ["runtime", "aws", "binding", family])),
  mayImport("apps/provider-config", ["runtime"]),
);
