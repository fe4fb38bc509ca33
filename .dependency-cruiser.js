// Import cycles between files. The boundaries between projects are an ESLint rule.
export default {
  forbidden: [
    {
      name: "no-cycles",
      severity: "error",
      from: {},
      // An import of types alone is gone at run time.
      to: { circular: true, viaOnly: { dependencyTypesNot: ["type-only", "type-import"] } },
    },
  ],
  options: {
    exclude: "(^|/)(dist|generated|node_modules)/",
    tsPreCompilationDeps: true,
    skipAnalysisNotInRules: true,
    enhancedResolveOptions: { exportsFields: ["exports"], conditionNames: ["import", "node", "default"] },
  },
};
