/** The files that put a new family and a new kind under the testkit's suites. */

const SUITES = [
  { file: "kinds.test.ts", call: "testKinds", module: "kinds" },
  { file: "requests.test.ts", call: "testRequests", module: "requests" },
  { file: "fields.slow.ts", call: "testFields", module: "fields" },
  { file: "rivals.slow.ts", call: "testRivals", module: "rivals" },
];

/** The text of each file, by its path in the family's folder. */
export function testFilesOf(family: string): Record<string, string> {
  const files = SUITES.map(({ file, call, module }): [string, string] => [
    `test/${file}`,
    `import { ${call} } from "@hawser/testkit/${module}";\n\nawait ${call}(${JSON.stringify(family)});\n`,
  ]);
  return Object.fromEntries(files);
}

/** A new kind's `test-plan.yaml`. */
export const TEST_PLAN = `# packages/testkit/README.md explains the keys. Give an \`edit\` of fields that the example sets.
`;
