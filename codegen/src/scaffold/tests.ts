/** A family's tests: the shared suites, which find its kinds by their examples. */
import { type Tree, writeFormatted } from "./tree.ts";

/** By file: the suite's module in the testkit, and its function. */
export const SUITES = {
  "kinds.test.ts": ["kinds", "testKinds"],
  "requests.test.ts": ["requests", "testRequests"],
  "crashes.slow.ts": ["crashes", "testCrashes"],
  "fields.slow.ts": ["fields", "testFields"],
  "rivals.slow.ts": ["rivals", "testRivals"],
} as const;

export const TEST_PLAN = `# A change to forProvider that AWS can make, of a field that the example sets.
# edit: {description: Another}
# Values for the fields that would not accept those that the field suite makes up.
fields: {}
`;

export async function addTests(tree: Tree, family: string): Promise<void> {
  for (const [file, [module, suite]] of Object.entries(SUITES)) {
    const text = `import { ${suite} } from "@hawser/testkit/${module}";\n\nawait ${suite}("${family}");`;
    await writeFormatted(tree, `packages/families/${family}/test/${file}`, text);
  }
}
