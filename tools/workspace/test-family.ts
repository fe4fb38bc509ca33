/** `npm run test:family -- <family> [<Kind>] [Vitest's options]`: rebuilds one provider and runs its quick tests. */
import { spawnSync } from "node:child_process";
import { basename } from "node:path";
import { familyFolder, kindFolder, kindFolders, projectRoot, providerFolder, sourceFamilies } from "@hawser/catalog";
import { projectOf } from "./projects.ts";

function fail(message: string): never {
  console.error(`${message}\nusage: npm run test:family -- <family> [<Kind>] [Vitest's options]`);
  process.exit(2);
}

function run(program: string, args: string[], env: NodeJS.ProcessEnv = {}): void {
  const options = { cwd: projectRoot(), stdio: "inherit", env: { ...process.env, ...env } } as const;
  const { status, error } = spawnSync(program, args, options);
  if (error) throw error;
  if (status !== 0) process.exit(status ?? 1);
}

const [family = "", ...options] = process.argv.slice(2);
if (!sourceFamilies().includes(family)) fail(`Name one of the families: ${sourceFamilies().join(", ")}.`);

const kind = options[0]?.startsWith("-") ? undefined : options.shift();
if (kind !== undefined && !kindFolders(family).includes(kindFolder(family, kind))) {
  const kinds = kindFolders(family).map((folder) => basename(folder));
  fail(`Name one of the kinds of ${family}: ${kinds.join(", ")}.`);
}

const providers = [family, "config"].flatMap((name) => projectOf(providerFolder(name))?.name ?? []);
run("nx", ["run-many", "--targets=build", `--projects=${providers.join(",")}`, "--output-style=static"]);

const folders =
  kind === undefined ? [familyFolder(family)] : [kindFolder(family, kind), `${familyFolder(family)}/test`];
const filters = folders.map((folder) => `${folder}/`);
run("vitest", ["run", ...filters, ...options], kind === undefined ? {} : { HAWSER_KINDS: kind });
