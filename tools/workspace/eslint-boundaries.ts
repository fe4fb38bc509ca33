import { relative } from "node:path";
import { projectRoot } from "@hawser/catalog";
import type { Rule } from "eslint";
import { boundaryViolation } from "./boundaries.ts";

const IMPORTS = "ImportDeclaration, ImportExpression, ExportAllDeclaration, ExportNamedDeclaration, TSImportType";

/** Unlike `no-restricted-imports`, it knows where a relative path leads, and it sees `import()`. */
export const boundaries: Rule.RuleModule = {
  meta: { type: "problem", schema: [] },
  create: (context) => ({
    [IMPORTS](node: Rule.Node & { source?: { value?: unknown } | null }) {
      const specifier = node.source?.value;
      if (typeof specifier !== "string") return;
      const message = boundaryViolation(relative(projectRoot(), context.filename), specifier);
      if (message !== undefined) context.report({ node, message });
    },
  }),
};
