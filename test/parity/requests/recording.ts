/** Asks Terraform afresh what it sends, and holds the committed record to the answer. */
import { type AwsStandIn } from "@hawser/sandbox";
import { installedProvider } from "../../../codegen/src/extract/terraform.ts";
import { kindOf } from "./life.ts";
import { lives } from "./lives.ts";
import { formatRecord, recordOf, saveRecord } from "./record.ts";
import { witness } from "./witness.ts";

interface Options {
  /** Rewrites a stale record. */
  update: boolean;
  log: (text: string) => void;
  note: (text: string) => void;
}

/** Resolves to each kind's fresh record, and the kinds whose committed one is left stale. */
export async function recordKinds(prefix: string, aws: AwsStandIn, kinds: string[], { update, log, note }: Options) {
  const chosen = lives.filter((life) => kinds.includes(kindOf(life)));
  const witnessed = await witness(prefix, aws, chosen, log, note);
  const { version } = installedProvider(prefix);
  const textOf = (kind: string) =>
    formatRecord(
      version,
      witnessed.filter((life) => kindOf(life) === kind),
    );
  const records = new Map(kinds.map((kind) => [kind, textOf(kind)]));
  const stale = kinds.filter((kind) => recordOf(kind) !== records.get(kind));
  if (update) for (const kind of stale) saveRecord(kind, records.get(kind)!);
  return { records, stale: update ? [] : stale };
}
