import type { UpdateContext } from "@hawser/binding";
import type { EventSubscriptionTypes as Types } from "../../generated/event-subscription.types.ts";

function without(ids: string[] = [], others: string[] = []): string[] {
  const known = new Set(others.map((id) => id.toLowerCase()));
  return [...new Set(ids.map((id) => id.toLowerCase()))].filter((id) => !known.has(id));
}

/**
 * A subscription with no sources reports on all of them, so the new ones go in before the old come out. Sources of a
 * new type are refused until AWS has that type, and are left for the next pass.
 */
export async function changeSources({ call, want, have, changed, resource }: UpdateContext<Types>): Promise<void> {
  const SubscriptionName = resource.CustSubscriptionId;
  const added = changed.has("sourceType") ? [] : without(want.sourceIds, have.sourceIds);
  for (const SourceIdentifier of added) {
    await call("AddSourceIdentifierToSubscription", { SubscriptionName, SourceIdentifier });
  }
  for (const SourceIdentifier of without(have.sourceIds, want.sourceIds)) {
    await call("RemoveSourceIdentifierFromSubscription", { SubscriptionName, SourceIdentifier });
  }
}
