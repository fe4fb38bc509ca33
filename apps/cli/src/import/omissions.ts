/** Telling the user what a manifest lacks. */
import type { Discovered } from "@hawser/binding";
import { toYaml } from "../output/yaml.ts";

/** A line for each setting that someone may have chosen, and that the resource's manifest does not have. */
export function omissionsOf({ completion }: Discovered): string[] {
  return (completion?.omissions ?? []).map(
    ({ what, value, why }) => `left out: ${what}${value === undefined ? "" : ` ${JSON.stringify(value)}`}: ${why}`,
  );
}

/** Each object under its own omissions, as comments. */
export function annotatedYaml(objects: readonly unknown[], omissions: readonly string[][]): string {
  return objects.map((object, at) => toYaml(object, omissions[at])).join("---\n");
}
