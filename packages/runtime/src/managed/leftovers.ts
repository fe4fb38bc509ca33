/** Twins from repeated creates, and revisions that a newer one has replaced. */
import type { External } from "./kind.ts";
import { describeObject, holderOf, madeBy, withLeftover } from "./ownership.ts";
import type { Pass } from "./pass.ts";

/** Looks for what an earlier attempt made late, and retires the token when the window has closed. */
export async function searchForTwins(pass: Pass, external: External): Promise<void> {
  const search = pass.record.twinSearch;
  if (!search) return;
  const closed = Date.now() >= search.until;
  for (const { id, place } of await madeBy(pass, external, search)) {
    if (id !== pass.record.id) pass.note({ leftovers: withLeftover(pass.record, { id, place, role: "twin" }) });
  }
  if (closed) pass.note({ twinSearch: undefined });
  else pass.wakeAt(Math.min(search.until, Date.now() + pass.settleMs / 3));
}

/**
 * Deletes the leftovers that are safe to delete, and reports the rest. They stay in the record until a read shows
 * them gone. Resolves to the number that a later pass must look at again.
 */
export async function clearLeftovers(pass: Pass, external: External): Promise<number> {
  const { leftovers, id: held } = pass.record;
  if (!leftovers) return 0;
  const remaining = [];
  let inProgress = 0;
  for (const leftover of leftovers) {
    const observed = await external.read(leftover.place, leftover.id);
    if (observed?.id !== leftover.id || leftover.id === held) continue;
    const holder = await holderOf(pass, observed);
    const user = holder ? describeObject(holder) : await external.userOf(observed, leftover.role);
    const keptFor = pass.env.kind.holdsData ? "it may hold data" : user && `${user} uses it`;
    if (keptFor && (leftover.role === "twin" || pass.env.kind.holdsData || pass.isDeleting)) {
      pass.notices.push(`${leftover.id} was also made for this object, and is kept because ${keptFor}`);
    }
    if (!keptFor) {
      await pass.save();
      if (observed.state !== "deleting" && (await external.delete(observed)) === "kept") continue;
      await pass.event(
        "Normal",
        "DeletedExternalResource",
        `Requested deletion of the ${leftover.role} ${leftover.id}`,
      );
      inProgress++;
    }
    remaining.push(leftover);
  }
  pass.note({ leftovers: remaining.length > 0 ? remaining : undefined });
  if (remaining.length > 0) pass.wakeAt(Date.now() + pass.settleMs * (inProgress > 0 ? 1 / 6 : 2));
  return inProgress;
}
