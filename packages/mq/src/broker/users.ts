/** A broker's users. ActiveMQ manages them by separate calls; RabbitMQ takes them only at creation. */
import type { Context, Sides, UpdateContext } from "@hawser/binding";
import type { BrokerObservation } from "../../generated/broker.types.ts";
import { isRabbit, type Types } from "./hooks.ts";

type User = NonNullable<BrokerObservation["user"]>[number] & { password?: string };
type Broker = Types["resource"];

const passwordId = (username: string | undefined): string => `user.${username ?? ""}.password`;

/** Pending changes count as made, so that they are requested once. */
export async function readWithUsers(
  { call }: Context<Types>,
  _id: string,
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
      consoleAccess: user.Pending?.ConsoleAccess ?? user.ConsoleAccess ?? false,
      groups: user.Pending?.Groups ?? user.Groups ?? [],
      replicationUser: user.ReplicationUser ?? false,
    });
  }
  return { ...broker, users };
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
  const [wanted, live] = [want as User[], (have ?? []) as User[]];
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
  const wanted: User[] = want.user ?? [];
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
  for (const { username } of have.user ?? []) {
    const wasOurs = passwordId(username) in applied;
    if (wasOurs && !wanted.some((user) => user.username === username))
      await call("DeleteUser", { BrokerId, Username: username });
  }
}
