/** What the suites must expect of a kind, by its table. */
import { isRead } from "@hawser/aws";
import { type BoundKind, callsOf } from "@hawser/binding";
import type { Example } from "./examples.ts";

export const createCallsOf = ({ table }: BoundKind) => Object.values(table.create).map(({ name }) => name);

/** Its create call also serves as an update, as most `Put` calls do, so a count of them shows no duplicate. */
export function createAlsoUpdates(bound: BoundKind): boolean {
  return callsOf({ ...bound.table, create: {} }).some(({ name }) => createCallsOf(bound).includes(name));
}

/** AWS keeps a deleted resource, or its name, for a while. */
export const nameStaysTaken = ({ bound, plan }: Example) =>
  plan.nameStaysTaken === true || bound.config.hooks?.scheduledForDeletion !== undefined;

/** AWS makes a second resource for a repeated create, and the provider never deletes one that may hold data. */
export const keepsTwins = ({ config, table }: BoundKind) =>
  config.holdsData === true &&
  table.recovery === "token" &&
  (config.externalName.uniqueBy ?? config.idempotencyToken) === undefined;

/** Even its create is a read, as with the wait for a certificate. */
export const onlyWaits = (bound: BoundKind) => createCallsOf(bound).every(isRead);

/** The create only answers, as an encryption does, and leaves nothing in AWS. */
export const leavesNothing = (bound: BoundKind) =>
  (bound.table.issued !== undefined || onlyWaits(bound)) && bound.table.delete === undefined;
