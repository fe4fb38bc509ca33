/** A broker's description, with what takes further calls. */
import type { Context, Sides } from "@hawser/binding";
import { unlessBrokerIsGone } from "../../deleted-broker.ts";
import { requiredActions, type Types } from "./hooks.ts";
import { latestIfUnpinned, newerRevision } from "./revisions.ts";
import { failedShares, readShared } from "./shares.ts";
import { noticesAboutUsers, withUsers } from "./users.ts";

type Broker = Types["resource"];

export async function readBroker(
  context: Context<Types>,
  id: string,
  standard: () => Promise<Broker | undefined>,
): Promise<Broker | undefined> {
  const broker = await unlessBrokerIsGone(context.call, id, standard());
  if (!broker || /^(CREATION|DELETION)_/.test(broker.BrokerState ?? "")) return broker;
  return {
    ...(await withUsers(context, id, broker)),
    shared: await readShared(context, broker),
    latestRevision: await latestIfUnpinned(context),
  };
}

export const notices = (sides: Sides<Types>): string[] => [
  ...requiredActions(sides.resource),
  ...noticesAboutUsers(sides),
  ...newerRevision(sides),
  ...failedShares(sides.resource),
];
