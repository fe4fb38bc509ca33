import { Linter } from "eslint";
import tseslint from "typescript-eslint";
import { expect, test } from "vitest";
import { boundaryViolation, LAYERS } from "./boundaries.ts";
import { boundaries } from "./eslint-boundaries.ts";
import { dependenciesOf, PROJECTS } from "./projects.ts";

const mq = "packages/families/mq";

test.for([
  [`${mq}/src/family.ts`, "@hawser/binding"],
  [`${mq}/src/family.ts`, "@aws-sdk/client-mq"],
  [`${mq}/src/kinds/user/config.ts`, "../../../generated/user.types.ts"],
  [`${mq}/stand-in/index.ts`, "@aws-sdk/client-mq"],
  [`${mq}/test/kinds.test.ts`, "@hawser/testkit/kinds"],
  ["apps/provider-mq/src/main.ts", "@hawser/mq"],
  ["apps/cli/src/sandbox/run.ts", "@hawser/sandbox"],
  ["apps/cli/build.ts", "../../tools/kubeconfig-alone.ts"],
  ["packages/aws/src/index.ts", "@aws-sdk/client-sts"],
] as const)("%s may import %s", ([file, specifier]) => {
  expect(boundaryViolation(file, specifier)).toBeUndefined();
});

test.for([
  [`${mq}/src/family.ts`, "@hawser/rds", "No family imports another"],
  [`${mq}/src/family.ts`, "../../rds/src/family.ts", "No family imports another"],
  [`${mq}/test/kinds.test.ts`, "../../rds/test/helpers.ts", "No family imports another"],
  ["apps/provider-mq/src/main.ts", "@hawser/rds", "No family imports another"],
  [`${mq}/src/family.ts`, "@aws-sdk/client-rds", "its own package.json"],
  [`${mq}/src/family.ts`, "@hawser/kube", "may import runtime, aws, binding."],
  [`${mq}/src/family.ts`, "../stand-in/index.ts", "share no code"],
  [`${mq}/src/family.ts`, "../test/helpers.ts", "test code"],
  [`${mq}/stand-in/index.ts`, "../generated/index.ts", "share no code"],
  [`${mq}/stand-in/index.ts`, "@hawser/mq", "share no code"],
  [`${mq}/stand-in/index.ts`, "@hawser/binding", "may import stand-in."],
  ["packages/runtime/src/index.ts", "@hawser/binding", "may import kube."],
  ["packages/runtime/src/index.ts", "../../kube/src/index.ts", "by its name"],
  ["packages/binding/src/index.ts", "@aws-sdk/client-sts", "must not know"],
  ["packages/packaging/src/main.ts", "@hawser/sandbox", "may import catalog"],
  ["apps/cli/src/plan/run.ts", "@hawser/sandbox", "may import aws"],
  ["apps/cli/src/plan/run.ts", "@hawser/mq", "may import aws"],
  ["codegen/src/main.ts", "@hawser/testkit/work", "may import aws"],
] as const)("%s may not import %s", ([file, specifier, why]) => {
  expect(boundaryViolation(file, specifier)).toContain(why);
});

test.for([
  'import "@hawser/rds";',
  'import type { A } from "@hawser/rds";',
  'export * from "@hawser/rds";',
  'export { a } from "@hawser/rds";',
  'await import("@hawser/rds");',
  'type A = import("@hawser/rds").A;',
])("the lint rule reports %s", (code) => {
  const config = {
    files: ["**/*.ts"],
    languageOptions: { parser: tseslint.parser },
    plugins: { hawser: { rules: { boundaries } } },
    rules: { "hawser/boundaries": 2 as const },
  };
  const messages = new Linter().verify(code, config, `${mq}/src/family.ts`);
  expect(messages.map(({ ruleId }) => ruleId)).toEqual(["hawser/boundaries"]);
});

test("each layer imports only layers above it", () => {
  const order = Object.keys(LAYERS);
  const upward = order.flatMap((name, index) => LAYERS[name]!.filter((used) => !order.slice(0, index).includes(used)));
  expect(upward).toEqual([]);
});

test("no package depends on itself through others, and none but its provider depends on a family", () => {
  const used = (project) => PROJECTS.filter(({ name }) => dependenciesOf(project).includes(name));
  for (const project of PROJECTS) {
    const reached = new Set(used(project));
    for (const other of reached) for (const next of used(other)) reached.add(next);
    expect([...reached], project.name).not.toContain(project);
    expect(used(project).filter(({ family }) => family !== undefined && family !== project.family)).toEqual([]);
  }
});
