/** A change that AWS tried and undid looks like drift, but sending it again would only fail again. */
import { hash } from "node:crypto";
import type { Comparison, Fields } from "@hawser/runtime";
import type { AnyKind, KindConfig, Sides } from "../config/config.ts";
import { stableJson } from "../table/json-document.ts";

/** The record's entry for what we last rolled out: its digest, and after it `UNDONE` once it has been rolled back. */
const ENTRY = "@";
const UNDONE = "!";

/** Turns the changes that would repeat a rolled-back one into a refusal, and has any others recorded when sent. */
export function holdBackRolledBack(
  { rollback }: KindConfig,
  wanted: Fields,
  sides: Sides<AnyKind>,
  comparison: Required<Comparison>,
): void {
  if (!rollback) return;
  const { applied } = comparison;
  const changes = comparison.changes.filter(({ field }) => rollback.fields.includes(field));
  const last = applied[ENTRY];
  if (changes.length === 0 && !last?.endsWith(UNDONE)) return;
  const rollout = [rollback.fields.map((field) => wanted[field] ?? null), rollback.target?.(sides) ?? null];
  const digest = hash("sha256", stableJson(rollout), "base64url").slice(0, 7);
  if (changes.length === 0) {
    // AWS has what the spec asks for: the spec has gone back, or a stale read showed an earlier rollback.
    if (last === digest + UNDONE) applied[ENTRY] = digest;
    else Reflect.deleteProperty(applied, ENTRY);
    return;
  }

  const reason = last?.startsWith(digest) ? rollback.reason(sides) : undefined;
  if (reason === undefined && last !== digest + UNDONE) {
    for (const change of changes) change.applied = { ...change.applied, [ENTRY]: digest };
    return;
  }

  applied[ENTRY] = digest + UNDONE;
  const fields = changes.map(({ field }) => field);
  comparison.changes = comparison.changes.filter((change) => !changes.includes(change));
  for (const difference of comparison.differences) if (fields.includes(difference.field)) difference.action = "Refuse";
  const failure = `AWS rolled back the change to ${fields.join(", ")}${reason === undefined ? "" : ` (${reason})`}`;
  comparison.failedRollouts.push(failure);
  comparison.refusals.push(`${failure}. It is not sent again until the spec changes`);
}
