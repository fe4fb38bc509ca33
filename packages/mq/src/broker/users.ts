/** A broker's users. ActiveMQ manages them by separate calls; RabbitMQ takes them only at creation. */
import type { Context, Sides, UpdateContext } from "@hawser/binding";
import { asText, externalNameOf, type ManagedObject } from "@hawser/runtime";
import type { BrokerObservation } from "../../generated/broker.types.ts";
import { acceptedAccess } from "../pending-users.ts";
import { isRabbit, type Types } from "./hooks.ts";

type User = NonNullable<BrokerObservation["user"]>[number] & { password?: string };
type Broker = Types["resource"];

const passwordId = (username: string | undefined): string => `user.${username ?? ""}.password`;

/** Pending changes count as made, so that they are requested once. */
export async function readWithUsers(
  { call, peers }: Context<Types>,
  id: string,
  standard: () => Promise<Broker | undefined>,
): Promise<Broker | undefined> {
  const broker = await standard();
  if (!broker || isRabbit(broker.EngineType) || /^(CREATION|DELETION)_/.test(broker.BrokerState ?? "")) return broker;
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
export function hasWantedUsers(want: unknown, have: unknown, { resource, strict }: Sides<Types>): boolean {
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

export const rabbitUsersAreFixed = ({ resource }: Sides<Types>): string | undefined =>
  isRabbit(resource.EngineType) ? "AWS cannot change RabbitMQ users after creation; use RabbitMQ's own API" : undefined;

export async function updateUsers({ call, resource, want, have, owed, applied }: UpdateContext<Types>): Promise<void> {
  const { BrokerId } = resource;
  const wanted = leftToBroker(want.user, resource);
  for (const user of wanted) {
    const live = have.user?.find(({ username }) => username === user.username);
    const settings = {
      BrokerId,
      Username: user.username,
      ConsoleAccess: user.consoleAccess ?? false,
      Groups: user.groups ?? [],
      ReplicationUser: user.replicationUser ?? false,
    };
    const passwordOwed = owed.has(passwordId(user.username));
    if (!live) await call("CreateUser", { ...settings, Password: user.password });
    else if (passwordOwed || !matches(user, live, true)) {
      await call("UpdateUser", { ...settings, Password: passwordOwed ? user.password : undefined });
    }
  }
  for (const { username } of leftToBroker(have.user, resource)) {
    const wasOurs = passwordId(username) in applied;
    if (wasOurs && !wanted.some((user) => user.username === username))
      await call("DeleteUser", { BrokerId, Username: username });
  }
}
