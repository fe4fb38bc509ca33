import type {
  ChangeType,
  CreateUserRequest,
  DescribeUserResponse,
  ListUsersRequest,
  ListUsersResponse,
  UpdateUserRequest,
  User,
  UserSummary,
} from "@aws-sdk/client-mq";
import { AwsError, type Checked, omit, page } from "@hawser/stand-in";
import { checkUser } from "./broker-rules.ts";
import { badRequest, type Broker, type BrokerUser, type MqState, pageSizes, requireRunning } from "./state.ts";

interface ByName {
  BrokerId: string;
  Username: string;
}

function pendingChange({ current, next }: BrokerUser): ChangeType | undefined {
  if (next === undefined) return undefined;
  if (next === "deleted") return "DELETE";
  return current === undefined ? "CREATE" : "UPDATE";
}

/** The user as last accepted, whether or not a reboot has applied that yet. */
function latest({ current, next }: BrokerUser): User | undefined {
  return typeof next === "object" ? next : current;
}

function isLagging({ lag }: BrokerUser): boolean {
  return lag?.isOver() === false;
}

export function userSummaries({ users }: Broker): UserSummary[] {
  return [...users]
    .filter(([, user]) => !isLagging(user))
    .map(([Username, user]) => ({ Username, PendingChange: pendingChange(user) }));
}

function activeMqBroker(mq: MqState, id: string, purpose: "read" | "write"): Broker {
  const broker = mq.broker(id, purpose);
  if (broker.engine === "RabbitMQ") throw badRequest("The users of a RabbitMQ broker are managed in RabbitMQ itself.");
  if (purpose === "write") requireRunning(broker);
  return broker;
}

function findUser({ users }: Broker, name: string, purpose: "read" | "write" = "write"): BrokerUser {
  const user = users.get(name);
  if (user === undefined || (purpose === "read" && isLagging(user)))
    throw new AwsError("NotFoundException", `User ${name} not found.`);
  return user;
}

export function createUser(mq: MqState, input: CreateUserRequest & ByName): object {
  const { users } = activeMqBroker(mq, input.BrokerId, "write");
  checkUser(input);
  if (users.has(input.Username)) throw new AwsError("ConflictException", `User ${input.Username} already exists.`);
  const { clock } = mq.scope.account;
  users.set(input.Username, {
    next: omit(input, ["BrokerId"]),
    lag: clock.start("readLag"),
    arrival: clock.start("newUserPending"),
  });
  return {};
}

export function describeUser(mq: MqState, { BrokerId, Username }: ByName): DescribeUserResponse {
  const user = findUser(activeMqBroker(mq, BrokerId, "read"), Username, "read");
  const { current, next } = user;
  const access = (of: User | undefined): Pick<User, "ConsoleAccess" | "Groups"> | undefined =>
    of && { ConsoleAccess: of.ConsoleAccess ?? false, Groups: of.Groups ?? [] };
  return {
    BrokerId,
    Username,
    ...access(current),
    ReplicationUser: latest(user)?.ReplicationUser ?? false,
    Pending: next && { ...access(next === "deleted" ? undefined : next), PendingChange: pendingChange(user) },
  };
}

export function listUsers(mq: MqState, input: Checked<ListUsersRequest, "BrokerId">): ListUsersResponse {
  const users = userSummaries(activeMqBroker(mq, input.BrokerId, "read"));
  const request = { token: input.NextToken, size: input.MaxResults };
  const { items, next } = page(users, ({ Username = "" }) => Username, pageSizes, request);
  return { BrokerId: input.BrokerId, MaxResults: input.MaxResults ?? pageSizes.usual, Users: items, NextToken: next };
}

export function updateUser(mq: MqState, input: UpdateUserRequest & ByName): object {
  const user = findUser(activeMqBroker(mq, input.BrokerId, "write"), input.Username);
  const next = { Password: undefined, ...latest(user), ...omit(input, ["BrokerId"]) };
  checkUser(next);
  user.next = next;
  return {};
}

export function deleteUser(mq: MqState, { BrokerId, Username }: ByName): object {
  const broker = activeMqBroker(mq, BrokerId, "write");
  const user = findUser(broker, Username);
  if (user.current === undefined || user.skippedReboot) broker.users.delete(Username);
  else user.next = "deleted";
  return {};
}
