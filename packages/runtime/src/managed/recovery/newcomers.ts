/** Telling our resource from a stranger's when nothing marks it, and all that we know is what was there before. */
import { type External, type Observation, Refusal } from "../kind.ts";
import { ANNOTATIONS } from "../object.ts";
import type { Attempt } from "../ownership/record.ts";
import type { Pass } from "../reconcile/pass.ts";
import { LATEST_LANDING } from "./strategies.ts";

/** How far the service's clock may be ahead of ours. */
const CLOCK_SKEW_MS = 60_000;

/** What was made after our request could have landed, as while the provider was down, is somebody else's. */
export function isNewcomer({ env }: Pass, { id, createdAt = 0 }: Observation, { before, at }: Attempt): boolean {
  if (!before) return true;
  return !before.includes(id) && createdAt <= at + LATEST_LANDING * env.options.settleMs + CLOCK_SKEW_MS;
}

/** Throws if it may be a stranger's, except that a deleted object lets go of what it cannot prove is its own. */
export async function isSoleNewcomer(
  { draft }: Pass,
  external: External,
  found: Observation,
  others: number,
): Promise<boolean> {
  const user = await external.userOf(found, "twin");
  if (others === 0 && user === undefined) return true;
  if (draft.isDeleting) return false;
  throw new Refusal(
    `cannot determine creation result: ${found.externalName} has appeared since we tried to create one, but ` +
      `${user === undefined ? "so has another" : `${user} uses it`}. Delete any that nobody has, then remove the ` +
      `annotation ${ANNOTATIONS.record}`,
  );
}
