import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import type { Hooks } from "./hooks.ts";
import type { Service, ServiceEntry, ServiceFacts } from "./service.ts";

async function defaultOf<T>(file: string): Promise<T> {
  return ((await import(pathToFileURL(file).href)) as { default: T }).default;
}

export function factsIn(folder: string): ServiceFacts {
  return JSON.parse(readFileSync(join(folder, "service.json"), "utf8")) as ServiceFacts;
}

/** The service in a folder: its facts are in `service.json`, itself in `index.ts`, and any hooks in `hooks.ts`. */
export function serviceIn(folder: string): ServiceEntry {
  const hooks = join(folder, "hooks.ts");
  return {
    ...factsIn(folder),
    load: () => defaultOf<Service>(join(folder, "index.ts")),
    loadHooks: existsSync(hooks) ? () => defaultOf<Hooks>(hooks) : undefined,
  };
}
