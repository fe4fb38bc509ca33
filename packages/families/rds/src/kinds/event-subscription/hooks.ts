import { sendEach, type UpdateContext } from "@hawser/binding";
import type { EventSubscriptionTypes as Types } from "../../../generated/event-subscription.types.ts";

function without(ids: string[] = [], others: string[] = []): string[] {
  const known = new Set(others.map((id) => id.toLowerCase()));
  return [...new Set(ids.map((id) => id.toLowerCase()))].filter((id) => !known.has(id));
}

/**
 * A subscription with no sources reports on all of them, so the new ones go in before the old come out, and the last
 * stays if they are refused. Sources of a new type are refused until AWS has that type, and are left for the next pass.
 */
export async function changeSources({ call, want, have, changed, resource }: UpdateContext<Types>): Promise<void> {
  const SubscriptionName = resource.CustSubscriptionId;
  const added = changed.has("sourceType") ? [] : without(want.sourceIds, have.sourceIds);
  const remaining = new Set(without(have.sourceIds));
  const change = async (ids: string[]): Promise<void> => {
    for (const SourceIdentifier of ids) {
      if (added.includes(SourceIdentifier)) {
        await call("AddSourceIdentifierToSubscription", { SubscriptionName, SourceIdentifier });
        remaining.add(SourceIdentifier);
      } else if (remaining.size > 1 || added.length === 0) {
        await call("RemoveSourceIdentifierFromSubscription", { SubscriptionName, SourceIdentifier });
        remaining.delete(SourceIdentifier);
      }
    }
  };
  await sendEach([...added, ...without(have.sourceIds, want.sourceIds)], change, (id) => `source ${id}`);
}
