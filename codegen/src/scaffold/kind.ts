/** `nx generate @hawser/codegen:kind` */
import { isDeepStrictEqual } from "node:util";
import type { FamilySettings } from "@hawser/binding";
import { familyFolder, kindFolder, sourceFamilies } from "@hawser/catalog";
import { sdkFacts } from "../extract/sdk.ts";
import type { UpstreamKind } from "../facts.ts";
import { loadProfile, loadUpstream } from "../load/families.ts";
import { slugOf } from "../paths.ts";
import { exampleOf } from "./example.ts";
import { type Guess, guessKind, subjectOf } from "./guess.ts";
import { TEST_PLAN } from "./tests.ts";
import { type Tree, writeFormatted } from "./tree.ts";

interface Options {
  family: string;
  name: string;
  terraform?: string;
  noun?: string;
}

export default async function generateKind(tree: Tree, options: Options): Promise<() => void> {
  const { name, noun } = options;
  if (!sourceFamilies().includes(options.family)) {
    const known = sourceFamilies().join(", ");
    throw new Error(`There is no family ${options.family}, only ${known}. @hawser/codegen:family adds one.`);
  }
  const family = await loadProfile(options.family);
  const existing = kindFolder(family.name, name);
  if (tree.exists(`${existing}/config.ts`)) throw new Error(`${existing} already exists.`);
  const kinds = loadUpstream(family.name).upstream?.kinds ?? {};
  const spelt = Object.keys(kinds).find((kind) => kind.toLowerCase() === name.toLowerCase()) ?? name;
  if (spelt !== name) throw new Error(`Upstream spells this kind ${spelt}.`);

  const upstream = kinds[name];
  const guess = guessKind(sdkFacts(family), { ...subjectOf(name, upstream), ...(noun && { nouns: [noun] }) });
  const folder = `${familyFolder(family.name)}/src/kinds/${slugOf(name)}`;
  await writeFormatted(tree, `${folder}/config.ts`, configOf(family, options, guess, upstream));
  tree.write(`${folder}/example.yaml`, exampleOf(family, name, upstream));
  tree.write(`${folder}/test-plan.yaml`, TEST_PLAN);
  return () => {
    console.log(
      "The operations in config.ts are guesses. Check them against Terraform's source, the delete above all.",
    );
    console.log(`Then run \`npm run schemas -- ${family.name}\`. It lists each field that config.ts must answer for.`);
  };
}

/** The strategy's function, and its arguments. */
function externalNameOf({ id, named, attached, parents }: Guess): [string, ...unknown[]] {
  if (attached) return ["templatedIdentifier", parents.map((parent) => `{${parent}}`).join("/")];
  const within = parents.length > 0 ? [{ within: parents.length === 1 ? parents[0] : parents }] : [];
  return [named ? "nameAsIdentifier" : "identifierFromProvider", id, ...within];
}

export function configOf(
  family: FamilySettings,
  { name, terraform }: Omit<Options, "family">,
  guess: Guess,
  upstream: UpstreamKind | undefined,
): string {
  const { operations, named, readLacksId, pickFrom, takesTags, idempotencyToken, notFound } = guess;
  const type = terraform ?? upstream?.terraform ?? `aws_${family.name}_${slugOf(name).replaceAll("-", "_")}`;
  const [strategy, ...parameters] = externalNameOf(guess);
  const settings = {
    ...(!named && takesTags && { token: "tag" }),
    idempotencyToken,
    ...operations,
    ...(pickFrom ? { pickFrom } : readLacksId && { item: "." }),
    ...(notFound.length > 0 && !isDeepStrictEqual(notFound, family.defaults?.notFound) && { notFound }),
  };
  return `import { defineKind, ${strategy} } from "@hawser/binding";
    import type { ${name}Types } from "../../../generated/${slugOf(name)}.types.ts";
    import family from "../../family.ts";

    export default defineKind<${name}Types>(family, "${name}", {${type === upstream?.terraform ? "" : `\nterraform: "${type}",`}
      externalName: ${strategy}(${JSON.stringify(parameters).slice(1, -1)}),
      ${JSON.stringify(settings).slice(1, -1)}
    });`;
}
