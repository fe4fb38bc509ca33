/** Asks Terraform what it sends, and holds the committed record to the answer. */
import type { AwsStandIn } from "@hawser/sandbox";
import { installedProvider } from "../../../../../codegen/src/extract/terraform.ts";
import { familiesIn, kindOf, type Life } from "./life.ts";
import { livesOf } from "./lives.ts";
import { formatRecord, parseRecord, recordOf, saveRecord, versionOf } from "./record.ts";
import { witness } from "./witness.ts";

export interface RecordOptions {
  /** Rewrites a stale record. */
  update: boolean;
  /** Takes the record's word for each life whose inputs are unchanged. */
  missing: boolean;
  log: (text: string) => void;
  /** Is told why each step that Terraform did not complete ended as it did. */
  note: (text: string) => void;
}

const keyOf = (life: Life) => `${kindOf(life)} ${life.name} ${life.digest}`;

/** Resolves to the kinds whose committed record is left stale. */
export async function recordKinds(prefix: string, aws: AwsStandIn, kinds: string[], options: RecordOptions) {
  const { version } = installedProvider(prefix);
  const lives = (await Promise.all(familiesIn(kinds).map(livesOf))).flat();
  const chosen = lives.filter((life) => kinds.includes(kindOf(life)));
  const covered = [...new Set(chosen.map(kindOf))];
  const trusted = covered.filter((kind) => options.missing && versionOf(recordOf(kind) ?? "") === version);
  const known = new Map(
    trusted.flatMap((kind) => parseRecord(kind, recordOf(kind)!)).map((life) => [keyOf(life), life]),
  );
  const asked = chosen.filter((life) => !known.has(keyOf(life)));
  for (const life of await witness(prefix, aws, asked, options.log, options.note)) known.set(keyOf(life), life);

  const textOf = (kind: string) =>
    formatRecord(
      version,
      chosen.filter((life) => kindOf(life) === kind).map((life) => known.get(keyOf(life))!),
    );
  const stale = covered.filter((kind) => recordOf(kind) !== textOf(kind));
  if (!options.update) return stale;
  for (const kind of stale) saveRecord(kind, textOf(kind));
  return [];
}
