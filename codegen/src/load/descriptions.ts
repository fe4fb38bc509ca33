import type { FamilyConfig } from "@hawser/binding";
import { readClient } from "../extract/sdk.ts";
import { sdkFolder } from "./declarations.ts";

/** By `Shape.Member`. AWS's text goes only into build output, never into a committed file. */
export type Descriptions = ReadonlyMap<string, string>;

/** Keeps a CRD with three versions well below the API server's limit on the size of an object. */
const MAX_LENGTH = 400;
const ENTITIES: Record<string, string> = { lt: "<", gt: ">", amp: "&", quot: '"' };

export function loadDescriptions({ name, sdk, second }: FamilyConfig): Descriptions {
  const comments = [second?.sdk ?? [], sdk]
    .flat()
    .flatMap((each) => [...readClient(sdkFolder({ name, sdk: each })).comments]);
  return new Map(comments.map(([source, comment]) => [source, plainText(comment)]));
}

/** The leading sentences of a doc comment, without its markup. */
export function plainText(comment: string): string {
  const text = comment
    .replace(/^\s*\/\*\*|\*\/\s*$|^\s*\*(?!\/)/gm, " ")
    .replace(/@(public|deprecated)\b[^]*$/, "")
    .replace(/<\/(p|li|dt|dd)>/g, " ")
    .replace(/<\/?[a-z][^>]*>/g, "")
    .replace(/&(lt|gt|amp|quot);/g, (_match, name: string) => ENTITIES[name] ?? "")
    .replace(/\\([{}@])/g, "$1")
    .replace(/\s+/g, " ")
    .trim();
  if (text.length <= MAX_LENGTH) return text;
  const end = text.lastIndexOf(". ", MAX_LENGTH);
  return end > 0 ? text.slice(0, end + 1) : `${text.slice(0, MAX_LENGTH)}…`;
}
