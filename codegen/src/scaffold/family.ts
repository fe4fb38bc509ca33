/** `nx generate @hawser/codegen:family`. It writes only in the family's own folders. */
import { execFileSync } from "node:child_process";
import { resolve } from "node:path";
import { upstreamFacts } from "../extract/upstream.ts";
import { factsJson } from "../facts-json.ts";
import type { UpstreamFacts } from "../facts.ts";
import { loadPlurals, loadUpstream } from "../load/families.ts";
import { type Client, fetchClient } from "./client.ts";
import { addToStandIn } from "./stand-in.ts";
import { addTests } from "./tests.ts";
import { readText, type Tree, writeFormatted } from "./tree.ts";

/** The provider whose few files are copied, so that a new one has whatever they have come to need. */
const MODEL = "mq";

interface Options {
  name: string;
  sdk?: string;
  sdkVersion?: string;
  upstream?: string;
}

export default async function generateFamily(tree: Tree, options: Options): Promise<() => void> {
  const { name, sdk = name, sdkVersion } = options;
  // These would have the same package name, too.
  const folders = [`packages/families/${name}`, `apps/provider-${name}`, `packages/${name}`, `apps/${name}`, name];
  const taken = folders.find((folder) => tree.exists(`${folder}/package.json`));
  if (taken) throw new Error(`${taken} already exists.`);
  const upstream =
    options.upstream === undefined ? loadUpstream(name).upstream : upstreamFacts(resolve(options.upstream), name);
  const warning = await addFamily(tree, name, fetchClient(sdk, sdkVersion), upstream);
  const lacksFacts = !upstream && Object.keys(loadPlurals() ?? {}).some((id) => id.startsWith(`${name}/`));
  return () => {
    execFileSync("npm", ["install", "--include=dev", "--loglevel=error"], { cwd: tree.root, stdio: "inherit" });
    if (warning) console.warn(warning);
    if (lacksFacts) console.log(`Its kinds need upstream's facts: npm run upstream -- <checkout> ${name}`);
    console.log(`Next, add a kind: npx nx generate @hawser/codegen:kind ${name} <Kind>`);
  };
}

/** Resolves to a warning, if there is one. */
export async function addFamily(
  tree: Tree,
  name: string,
  client: Client,
  upstream?: UpstreamFacts,
): Promise<string | undefined> {
  const folder = `packages/families/${name}`;
  const renamed = (text: string): string => text.replace(new RegExp(`\\b${MODEL}\\b`, "g"), name);
  for (const path of filesIn(tree, `apps/provider-${MODEL}`)) {
    await writeFormatted(tree, renamed(path), renamed(readText(tree, path)));
  }
  const model = JSON.parse(renamed(readText(tree, `packages/families/${MODEL}/package.json`))) as {
    dependencies: object;
  };
  const ours = Object.entries(model.dependencies).filter(([dependency]) => dependency.startsWith("@hawser/"));
  const dependencies = { [`@aws-sdk/client-${client.sdkName}`]: client.version, ...Object.fromEntries(ours) };
  await writeFormatted(tree, `${folder}/package.json`, JSON.stringify({ ...model, dependencies }, null, 2));
  await writeFormatted(tree, `${folder}/src/family.ts`, profileOf(name, client, upstream));
  const discovery = `import type { Discovery } from "@hawser/binding";

    export const discovery: Discovery = { kinds: {} };`;
  await writeFormatted(tree, `${folder}/src/tools/discovery.ts`, discovery);
  if (upstream) tree.write(`schemas/${name}/upstream.json`, factsJson(upstream));
  await addTests(tree, name);
  return addToStandIn(tree, name, client);
}

function profileOf(name: string, { sdkName, className, tags, notFound }: Client, upstream?: UpstreamFacts): string {
  const hasRegion = !upstream || Object.values(upstream.kinds).some(({ fields }) => fields.region?.spec);
  const profile = {
    name,
    sdk: { package: `@aws-sdk/client-${sdkName}`, client: className },
    ...(!hasRegion && { regionless: true }),
    tags,
    ...(notFound && { defaults: { notFound: [notFound] } }),
  };
  return `import { defineFamily } from "@hawser/binding";

    export default defineFamily({\n${JSON.stringify(profile).slice(1)});`;
}

function filesIn(tree: Tree, folder: string): string[] {
  return tree
    .children(folder)
    .filter((name) => !["dist", "generated", "node_modules"].includes(name))
    .flatMap((name) => (tree.isFile(`${folder}/${name}`) ? `${folder}/${name}` : filesIn(tree, `${folder}/${name}`)));
}
