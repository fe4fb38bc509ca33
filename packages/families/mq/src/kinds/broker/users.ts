/** A broker's users. ActiveMQ manages them by separate calls; RabbitMQ takes them only at creation. */
import {
  type Comparator,
  type Context,
  type ResourceContext,
  sendEach,
  type Sides,
  type UpdateContext,
} from "@hawser/binding";
import { asText, externalNameOf, type ManagedObject } from "@hawser/runtime";
import type { BrokerObservation } from "../../../generated/broker.types.ts";
import { acceptedAccess } from "../../pending-users.ts";
import { isRabbit, type Types } from "./hooks.ts";

type User = NonNullable<BrokerObservation["user"]>[number] & { password?: string };
type Broker = Types["resource"];

const passwordId = (username: string | undefined): string => `user.${username ?? ""}.password`;

/** Pending changes count as made, so that they are requested once. */
export async function withUsers({ call, peers }: Context<Types>, id: string, broker: Broker): Promise<Broker> {
  if (isRabbit(broker.EngineType)) return broker;
  const users: User[] = [];
  for (const { Username, PendingChange } of broker.Users ?? []) {
    if (PendingChange === "DELETE") continue;
    const user = await call("DescribeUser", { BrokerId: broker.BrokerId, Username });
    users.push({
      username: Username,
      ...acceptedAccess(user),
      replicationUser: user.ReplicationUser ?? false,
    });
  }
  return { ...broker, users, heldByUserObjects: usernamesHeld(await peers("User", { index: brokerOf, key: id })) };
}

const brokerOf = ({ spec }: ManagedObject): string | undefined =>
  asText(spec.forProvider.brokerId ?? spec.initProvider?.brokerId);

/** An object that only observes a user leaves it to the Broker, and one with no external name holds none yet. */
function usernamesHeld(objects: ManagedObject[]): string[] {
  return objects
    .filter(({ spec }) => spec.managementPolicies?.some((policy) => policy !== "Observe") ?? true)
    .flatMap((object) => externalNameOf(object) ?? []);
}

/** A user that a User object holds is that object's to change and to delete, even if the Broker lists it or once did. */
const leftToBroker = (users: User[] | undefined, { heldByUserObjects = [] }: Broker): User[] =>
  (users ?? []).filter(({ username = "" }) => !heldByUserObjects.includes(username));

export const noticesAboutUsers = (sides: Sides<Types>): string[] => [...sharedUsers(sides), ...awaitingReboot(sides)];

/** A deleted user can sign in until the reboot, and no User object is left to say so. */
function awaitingReboot({ spec, resource }: Sides<Types>): string[] {
  const changes = (resource.Users ?? [])
    .filter(({ Username = "" }) => !resource.heldByUserObjects?.includes(Username))
    .filter(({ PendingChange }) => (spec.applyImmediately ? PendingChange === "DELETE" : PendingChange !== undefined))
    .map(({ Username = "", PendingChange = "" }) => `${Username} (${PendingChange})`);
  return changes.length > 0 ? [`changes to users wait for the broker's next reboot: ${changes.sort().join(", ")}`] : [];
}

function sharedUsers({ spec, resource }: Sides<Types>): string[] {
  return (spec.user ?? [])
    .filter(({ username = "" }) => resource.heldByUserObjects?.includes(username))
    .map(({ username = "" }) => `the entry for "${username}" in user has no effect: a User object manages that user`);
}

function matches(wanted: User, live: User | undefined, strict: boolean): boolean {
  const groups = ({ groups: names }: User): string | undefined => names?.toSorted().join("\n");
  const same = <T>(want: T | undefined, have: T | undefined, unset: T): boolean =>
    (want === undefined && !strict) || (want ?? unset) === (have ?? unset);
  return (
    live !== undefined &&
    same(wanted.consoleAccess, live.consoleAccess, false) &&
    same(wanted.replicationUser, live.replicationUser, false) &&
    same(groups(wanted), groups(live), "")
  );
}

/** Other users may belong to User objects, so they are never drift. After an edit, one may be ours to delete. */
function hasWantedUsers(want: unknown, have: unknown, { resource, strict }: Sides<Types>): boolean {
  if (isRabbit(resource.EngineType)) return !strict;
  const [wanted, live] = [leftToBroker(want as User[], resource), leftToBroker(have as User[] | undefined, resource)];
  if (strict && live.length > wanted.length) return false;
  return wanted.every((user) =>
    matches(
      user,
      live.find(({ username }) => username === user.username),
      strict,
    ),
  );
}

/** AWS does not report RabbitMQ's users, so of those nothing is sure. */
export const sameUsers: Comparator<Types> = Object.assign(hasWantedUsers, {
  surely: (want: unknown, have: unknown, sides: Sides<Types>) =>
    !isRabbit(sides.resource.EngineType) && hasWantedUsers(want, have, sides),
});

const passwordsWhile = (change: "CREATE" | "UPDATE", broker: Broker, listed: User[] | undefined): string[] =>
  leftToBroker(listed, broker)
    .filter(({ username }) => broker.Users?.some((user) => user.Username === username && user.PendingChange === change))
    .map(({ username }) => passwordId(username));

export const passwordsOfNewUsers = ({ resource, spec }: ResourceContext<Types>): string[] =>
  passwordsWhile("CREATE", resource, spec.user);

/** AWS does not say whether a pending update has a password in it. */
export const passwordsInPendingUpdates = ({ resource, spec }: ResourceContext<Types>): string[] => [
  ...passwordsWhile("UPDATE", resource, spec.user),
  ...(resource.PendingLdapServerMetadata ? ["ldapServerMetadata.serviceAccountPassword"] : []),
];

export const rabbitUsersAreFixed = ({ resource }: Sides<Types>): string | undefined =>
  isRabbit(resource.EngineType) ? "AWS cannot change RabbitMQ users after creation; use RabbitMQ's own API" : undefined;

/** AWS does not say that an update keeps a password that is still pending, so that is sent again. */
function sendsPassword({ resource, owed, forProvider }: UpdateContext<Types>, { username }: User): boolean {
  const isPending = resource.Users?.some(({ Username, PendingChange }) => Username === username && PendingChange);
  const isManaged = forProvider.user?.some((user) => user.username === username && "passwordSecretRef" in user);
  return owed.has(passwordId(username)) || (isPending === true && isManaged === true);
}

async function putUser(context: UpdateContext<Types>, user: User): Promise<void> {
  const { call, resource, have, owed } = context;
  const live = have.user?.find(({ username }) => username === user.username);
  const settings = {
    BrokerId: resource.BrokerId,
    Username: user.username,
    ConsoleAccess: user.consoleAccess ?? false,
    Groups: user.groups ?? [],
    ReplicationUser: user.replicationUser ?? false,
  };
  if (!live) await call("CreateUser", { ...settings, Password: user.password });
  else if (owed.has(passwordId(user.username)) || !matches(user, live, true)) {
    await call("UpdateUser", { ...settings, Password: sendsPassword(context, user) ? user.password : undefined });
  }
}

export async function updateUsers(context: UpdateContext<Types>): Promise<void> {
  const { call, resource, want, have, applied } = context;
  const wanted = leftToBroker(want.user, resource);
  const dropped = leftToBroker(have.user, resource).filter(
    ({ username }) => passwordId(username) in applied && !wanted.some((user) => user.username === username),
  );
  const send = async (users: User[]): Promise<void> => {
    for (const user of users) {
      if (wanted.includes(user)) await putUser(context, user);
      else await call("DeleteUser", { BrokerId: resource.BrokerId, Username: user.username });
    }
  };
  await sendEach([...wanted, ...dropped], send, ({ username = "" }) => `user ${username}`);
}
