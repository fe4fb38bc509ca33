// API Gateway's kinds share five calls, and differ only in their rules and in what moto can do for them.
import { randomBytes } from "node:crypto";
import { AwsError, type Mend, Replay, type Tags, withTags } from "@hawser/stand-in";
import {
  type Duration,
  type Entry,
  find,
  type GatewayState,
  list,
  type Listing,
  patched,
  type Purpose,
} from "./state.ts";

/** The labels that name a parent. A request has those of its own kind. */
export type Path = Record<"ApiId" | "IntegrationId" | "RouteId" | "DomainName", string>;

/** `Members` is the create request with the resource's own members. The encoder drops what a response lacks. */
export interface Kind<Members> {
  /** As in the names of its operations. */
  name: string;
  idMember: keyof Members & string;
  /** The resources under the request's parent. Throws if that is missing. */
  siblings(gateway: GatewayState, path: Path, purpose: Purpose): Map<string, Entry<Members>>;
  /** No two siblings share this member. */
  key?: { member: keyof Members & string; errorCode: string };
  /** Checks and completes `merged`, which is `changes` laid over `current`. Changes nothing. */
  plan(gateway: GatewayState, merged: Members, changes: Partial<Members>, current?: Members): Members;
  /** Gives the members that creation adds, the id among them. */
  create(gateway: GatewayState, planned: Members): Promise<Partial<Members>> | Partial<Members>;
  update?(gateway: GatewayState, planned: Members): Promise<unknown>;
  /** Follows a create, and an update, which also passes the earlier members. */
  written?(gateway: GatewayState, entry: Entry<Members>, earlier?: Members): void;
  /** Throws if the resource is in use. */
  remove(gateway: GatewayState, entry: Entry<Members>): unknown;
  /** How long it can still be read after a delete. */
  lingers?: Duration;
  view?(entry: Entry<Members>): Members;
}

export function newId(): string {
  return randomBytes(4).toString("hex");
}

export function mendsOf<Members extends object>(kind: Kind<Members>): Record<string, Mend<GatewayState>> {
  type Request = Members & Path & { Tags?: Tags };
  const { name, idMember, key } = kind;
  const view = (entry: Entry<Members>): Members => kind.view?.(entry) ?? entry.members;
  const entryOf = (gateway: GatewayState, input: Request, purpose: Purpose): Entry<Members> =>
    find(kind.siblings(gateway, input, purpose), name, input[idMember], purpose);

  const plan = (gateway: GatewayState, input: Request, entry?: Entry<Members>): Members => {
    const siblings = [...kind.siblings(gateway, input, "write").values()].filter((each) => each !== entry);
    const planned = kind.plan(gateway, patched<Members>(entry?.members, input), input, entry?.members);
    if (key !== undefined && siblings.some(({ members }) => members[key.member] === planned[key.member])) {
      throw new AwsError(key.errorCode, `${name} with ${key.member} "${String(planned[key.member])}" already exists.`);
    }
    return planned;
  };

  return {
    [`Create${name}`]: async (gateway, input: Request) => {
      const planned = plan(gateway, input);
      const Tags = withTags({}, input.Tags, "BadRequestException");
      const members: Members = { ...planned, Tags, ...(await kind.create(gateway, planned)) };
      const entry = gateway.entry(String(members[idMember]), members);
      kind.siblings(gateway, input, "write").set(entry.id, entry);
      kind.written?.(gateway, entry);
      return view(entry);
    },
    [`Get${name}`]: (gateway, input: Request) => view(entryOf(gateway, input, "read")),
    [`Get${name}s`]: (gateway, input: Path & Listing) => list(kind.siblings(gateway, input, "read"), input, view),
    [`Update${name}`]: async (gateway, input: Request) => {
      const entry = entryOf(gateway, input, "write");
      const earlier = entry.members;
      const planned = plan(gateway, input, entry);
      await kind.update?.(gateway, planned);
      entry.members = planned;
      kind.written?.(gateway, entry, earlier);
      return view(entry);
    },
    [`Delete${name}`]: async (gateway, input: Request) => {
      const entry = entryOf(gateway, input, "write");
      if (entry.leaving !== undefined) return new Replay({});
      await kind.remove(gateway, entry);
      if (kind.lingers === undefined) kind.siblings(gateway, input, "write").delete(entry.id);
      else entry.leaving = gateway.wait(kind.lingers);
      return {};
    },
  };
}
