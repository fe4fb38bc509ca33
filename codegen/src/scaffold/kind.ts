/** `nx generate @hawser/codegen:kind` */
import { readFileSync } from "node:fs";
import { join } from "node:path";
import type { FamilyConfig } from "@hawser/binding";
import { sdkFacts } from "../extract/sdk.ts";
import { sdkFolder } from "../load/declarations.ts";
import { loadFamilies } from "../load/families.ts";
import { slugOf } from "../paths.ts";
import { guessKind } from "./guess.ts";
import { type Tree, writeFormatted } from "./tree.ts";

interface Options {
  family: string;
  name: string;
  terraform?: string;
  noun?: string;
}

export default async function generateKind(tree: Tree, options: Options): Promise<() => void> {
  const families = await loadFamilies();
  const family = families.find(({ name }) => name === options.family);
  if (!family) {
    const known = families.map(({ name }) => name).join(", ");
    throw new Error(`There is no family ${options.family}, only ${known}. @hawser/codegen:family adds one.`);
  }
  const slug = slugOf(options.name);
  const folder = `packages/families/${family.name}/src/kinds/${slug}`;
  if (tree.exists(`${folder}/config.ts`)) throw new Error(`${folder} already exists.`);

  await writeFormatted(tree, `${folder}/config.ts`, configOf(family, options));
  tree.write(`${folder}/example.yaml`, exampleOf(family.name, options.name));
  tree.write(`${folder}/test-plan.yaml`, TEST_PLAN);
  return () => console.log("Next, run `npm run schemas`. It lists each field that config.ts must answer for.");
}

function configOf(family: FamilyConfig, { name, terraform, noun = name }: Options): string {
  const { operations, id, named, readLacksId, takesTags } = guessKind(sdkFacts(family), noun);
  const strategy = named ? "nameAsIdentifier" : "identifierFromProvider";
  const settings = {
    ...(!named && takesTags && { token: "tag" }),
    ...operations,
    ...(readLacksId && { item: "." }),
    notFound: notFoundErrorsOf(family, operations.read),
  };
  return `import { ${[strategy, "kind"].sort().join(", ")} } from "@hawser/binding";
    import type { ${name}Types } from "../../../generated/${slugOf(name)}.types.ts";

    export default kind<${name}Types>("${name}", {
      terraform: "${terraform ?? `aws_${family.name}_${slugOf(name).replaceAll("-", "_")}`}",
      externalName: ${strategy}("${id}"),
      ${JSON.stringify(settings).slice(1, -1)}
    });`;
}

/** Of the errors that the SDK says an operation throws, those whose names say that something is absent. */
function notFoundErrorsOf(family: FamilyConfig, operation: string): string[] {
  const file = join(sdkFolder(family), "dist-types", "commands", `${operation}Command.d.ts`);
  const errors = [...readFileSync(file, "utf8").matchAll(/@throws \{@link (\w+)\}/g)].flatMap(([, name]) => name ?? []);
  return errors.filter((name) => /NotFound|DoesNotExist|NoSuch/.test(name));
}

const exampleOf = (family: string, kind: string): string => `apiVersion: ${family}.aws.upbound.io/v1beta1
kind: ${kind}
metadata: {name: example}
spec:
  forProvider:
    region: us-east-1
`;

const TEST_PLAN = `# The AWS stand-in's inventory does not list this kind.
uncounted: true
`;
