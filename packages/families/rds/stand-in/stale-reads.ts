// Just after a write, a read may describe a database as it was before.
import type { DBInstance } from "@aws-sdk/client-rds";
import type { Scope, Wait } from "@hawser/stand-in";

type Described = Pick<DBInstance, "DBClusterIdentifier" | "DBInstanceIdentifier" | "TagList">;

export interface MayBeStale<View> {
  stale?: { view: View; wait: Wait };
}

/** Call with the description from before the write. Writes in quick succession keep the oldest. */
export function goStale<View>({ account }: Scope, database: MayBeStale<View>, before: View): void {
  const view = database.stale?.wait.isOver() === false ? database.stale.view : before;
  database.stale = { view, wait: account.clock.start("staleReads") };
}

/** Tags have calls of their own, and a renamed database is found only under its new name. */
export function asRead<View extends Described>({ stale }: MayBeStale<View>, now: View): View {
  if (stale === undefined || stale.wait.isOver()) return now;
  const nameOf = (view: Described): string | undefined => view.DBInstanceIdentifier ?? view.DBClusterIdentifier;
  return nameOf(stale.view) === nameOf(now) ? { ...stale.view, TagList: now.TagList } : now;
}
