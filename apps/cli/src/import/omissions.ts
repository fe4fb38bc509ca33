/** Telling the user what a manifest lacks. */
import type { Discovered, Omission } from "@hawser/binding";
import { toYaml } from "../output/yaml.ts";

/** A line for each setting that someone may have chosen, and that the resource's manifest does not have. */
export function omissionsOf({ bound, completion }: Discovered): string[] {
  const issued = (bound.table.issued ?? []).map(({ name }): Omission => ({
    what: name,
    why: "AWS gave it out only at the create, so neither the status nor a connection secret can have it",
  }));
  return [...(completion?.omissions ?? []), ...issued].map(
    ({ what, value, why }) => `left out: ${what}${value === undefined ? "" : ` ${JSON.stringify(value)}`}: ${why}`,
  );
}

/** Each object under its own omissions, as comments. */
export function annotatedYaml(objects: readonly unknown[], omissions: readonly string[][]): string {
  return objects.map((object, at) => toYaml(object, omissions[at])).join("---\n");
}
