/** `nx generate @hawser/codegen:family` */
import { execFileSync } from "node:child_process";
import { type Client, fetchClient } from "./client.ts";
import { addToStandIn } from "./stand-in.ts";
import { addDependency, readText, type Tree, withLine, writeFormatted } from "./tree.ts";

/** The provider whose few files are copied, so that a new one has whatever they have come to need. */
const MODEL = "mq";

interface Options {
  name: string;
  sdk?: string;
  sdkVersion?: string;
}

export default async function generateFamily(tree: Tree, { name, sdk, sdkVersion }: Options): Promise<() => void> {
  const taken = [`packages/families/${name}`, `apps/provider-${name}`].find((folder) =>
    tree.exists(`${folder}/package.json`),
  );
  if (taken) throw new Error(`${taken} already exists.`);
  const warning = await addFamily(tree, name, fetchClient(sdk ?? name, sdkVersion));
  return () => {
    execFileSync("npm", ["install", "--include=dev", "--loglevel=error"], { cwd: tree.root, stdio: "inherit" });
    if (warning) console.warn(warning);
    console.log(`Next, add a kind: npx nx generate @hawser/codegen:kind ${name} <Kind>`);
  };
}

/** Resolves to a warning, if there is one. */
export async function addFamily(tree: Tree, name: string, client: Client): Promise<string | undefined> {
  const sdk = { package: `@aws-sdk/client-${client.sdkName}`, client: client.className };
  const copies = [`packages/families/${MODEL}/package.json`, ...filesIn(tree, `apps/provider-${MODEL}`)];
  const renamed = (text: string): string => text.replace(new RegExp(`\\b${MODEL}\\b`, "g"), name);
  for (const path of copies) {
    const text = readText(tree, path).replace(/"@aws-sdk\/client-.*"/, '"{sdk}"');
    await writeFormatted(tree, renamed(path), renamed(text).replace("{sdk}", `${sdk.package}": "${client.version}`));
  }
  const settings = `import type { FamilySettings } from "@hawser/binding";

    export default {
      name: "${name}",
      sdk: ${JSON.stringify(sdk)},${client.tags ? `\ntags: ${JSON.stringify(client.tags)},` : ""}
    } satisfies FamilySettings;`;
  await writeFormatted(tree, `packages/families/${name}/src/family.ts`, settings);
  const discovery = `import type { Discovery } from "@hawser/binding";

    export const discovery: Discovery = { page: "${client.page}", kinds: {} };`;
  await writeFormatted(tree, `packages/families/${name}/src/tools/discovery.ts`, discovery);
  await addDependency(tree, `packages/families/${name}`, "@hawser/aws", "*");
  const index = "docs/reference/README.md";
  tree.write(index, withLine(readText(tree, index), /^- \[\w+\]\(\w+\/README/, `- [${name}](${name}/README.md)`));
  return addToStandIn(tree, name, client);
}

function filesIn(tree: Tree, folder: string): string[] {
  return tree
    .children(folder)
    .filter((name) => !["dist", "generated", "node_modules"].includes(name))
    .flatMap((name) => (tree.isFile(`${folder}/${name}`) ? `${folder}/${name}` : filesIn(tree, `${folder}/${name}`)));
}
