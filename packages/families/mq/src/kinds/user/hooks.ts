import { isDeepStrictEqual } from "node:util";
import { type Context, exact, type ResourceContext, type UpdateContext } from "@hawser/binding";
import { asFields, asList } from "@hawser/runtime";
import type { UserTypes as Types } from "../../../generated/user.types.ts";
import { unlessBrokerIsGone } from "../../deleted-broker.ts";
import { acceptedAccess } from "../../pending-users.ts";

type User = Types["resource"];

/** A deleted user stays readable until the broker's next reboot, which may be a week away. */
export async function unlessDeleted(
  { call, place }: Context<Types>,
  _username: string,
  standard: () => Promise<User | undefined>,
): Promise<User | undefined> {
  const user = await unlessBrokerIsGone(call, place.brokerId ?? "", standard());
  return user?.Pending?.PendingChange === "DELETE" ? undefined : user;
}

/** Upstream's API has a list where AWS keeps a set. */
export const sameGroups = exact((want: unknown, have: unknown): boolean =>
  isDeepStrictEqual(new Set(asList(want)), new Set(asList(have))),
);

/** AWS does not say that an update keeps a password that is still pending, so that is sent again. */
export function keepPendingPassword({ request, resource, want, forProvider }: UpdateContext<Types>): void {
  if (resource.Pending?.PendingChange && "passwordSecretRef" in forProvider)
    request.Password ??= asFields(want).password;
}

export const cannotSignIn = ({ resource }: ResourceContext<Types>): string | undefined =>
  resource.Pending?.PendingChange === "CREATE"
    ? "The user cannot sign in until its broker reboots: in the maintenance window, or when the Broker's annotation " +
      "hawser.dev/reboot gets a new value"
    : undefined;

export const passwordWhile =
  (change: "CREATE" | "UPDATE") =>
  ({ resource }: ResourceContext<Types>): string[] =>
    resource.Pending?.PendingChange === change ? ["password"] : [];

export function awaitingReboot({ resource }: ResourceContext<Types>): string[] {
  const { Pending, ConsoleAccess = false, Groups } = resource;
  if (Pending?.PendingChange === undefined) return [];
  if (Pending.PendingChange === "CREATE") return ["the new user"];
  const { consoleAccess, groups } = acceptedAccess(resource);
  const changes = [
    ...(consoleAccess === ConsoleAccess ? [] : [`the change of consoleAccess to ${consoleAccess}`]),
    ...(sameGroups(groups, Groups) ? [] : [`the change of groups to ${groups.toSorted().join(", ") || "none"}`]),
  ];
  return changes.length > 0 ? changes : ["a change to the user"];
}
