import { anyCase, compareVersions } from "@hawser/binding";
import { asText } from "@hawser/runtime";

export const isAurora = (engine: string | undefined): boolean => /^aurora/i.test(engine ?? "");

export const isSqlServer = (engine: string | undefined): boolean => /sqlserver/i.test(engine ?? "");

/** PostgreSQL has had one-segment major versions since 10, and MySQL's have two. */
export function isMajorUpgrade(engine: string | undefined, from: string, to: string): boolean {
  const segments = /postgres/i.test(engine ?? "") && parseInt(from) >= 10 ? 1 : 2;
  return compareVersions(to.split(".").slice(0, segments).join("."), from) !== 0;
}

/** An engine's default group is named after its major version, so an upgrade moves a database to another. */
export const sameGroup = Object.assign(
  (want: unknown, have: unknown, sides: { strict: boolean }): boolean =>
    anyCase(want, have, sides) || [want, have].every((name) => /^default[.:]/i.test(asText(name) ?? "")),
  { surely: anyCase },
);
