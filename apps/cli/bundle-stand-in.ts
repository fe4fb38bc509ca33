import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { familyFolder, projectRoot, sourceFamilies, standInFolders } from "@hawser/catalog";
import { enumMembersOf, factsIn } from "@hawser/stand-in";
import type { Plugin } from "esbuild";

function entryOf(folder: string): string {
  const loader = (file: string): string =>
    existsSync(join(folder, file))
      ? `async () => (await import(${JSON.stringify(join(folder, file))})).default`
      : "undefined";
  return `{ ...${JSON.stringify(factsIn(folder))}, load: ${loader("index.ts")}, loadHooks: ${loader("hooks.ts")} }`;
}

/** What follows `@aws-sdk/client-` in each of a package's dependencies. */
function clientsOf(folder: string): string[] {
  const { dependencies = {} } = JSON.parse(readFileSync(join(folder, "package.json"), "utf8")) as {
    dependencies?: object;
  };
  return Object.keys(dependencies).flatMap((name) => /^@aws-sdk\/client-(.+)/.exec(name)?.[1] ?? []);
}

/** An installed package has neither the families' folders nor the SDK's type declarations, which the stand-in reads. */
export const bundleStandIn: Plugin = {
  name: "bundle-stand-in",
  setup(bundler) {
    bundler.onLoad({ filter: /sandbox.src.aws.services\.ts$/ }, () => ({
      contents: `export const standInServices = [${standInFolders().map(entryOf).join(", ")}];`,
    }));
    bundler.onLoad({ filter: /stand-in.src.wire.enums\.ts$/ }, () => {
      const packages = ["packages/stand-in", ...sourceFamilies().map(familyFolder)].map((each) =>
        join(projectRoot(), each),
      );
      // As text, so that only those of the services in use are parsed.
      const texts = packages.flatMap(clientsOf).map((name) => [name, JSON.stringify([...enumMembersOf(name)])]);
      return {
        contents: `const texts = ${JSON.stringify(Object.fromEntries(texts))}, known = {};
          export const enumMembersOf = (name) => (known[name] ??= new Map(JSON.parse(texts[name])));`,
      };
    });
  },
};
