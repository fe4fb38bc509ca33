import { AwsError, type AwsSession, isRead } from "@hawser/aws";
import {
  asText,
  type Connection,
  type Fields,
  messageOf,
  type Observation,
  type Place,
  Refusal,
} from "@hawser/runtime";
import type { AnyKind, Context, KindConfig } from "./config.ts";
import type { Call, Table } from "./table.ts";
import type { Tags } from "./tags.ts";
import type { ParentLocks } from "./parent-locks.ts";
import { specOf } from "./values.ts";

export interface BoundKind {
  config: KindConfig;
  table: Table;
}

export interface Found extends Observation {
  /** As the SDK gave it. */
  resource: Fields;
  /** The live values, with pending changes counted as made. */
  have: Fields;
  /** The default tags that the resource lacks. */
  defaultsOwed?: Tags;
}

/** One object's session with AWS: what every operation of the mapper works through. */
export interface ObjectSession extends BoundKind {
  /** Whether a tag belongs to some other tool. */
  ignoresTag(key: string): boolean;
  /** For a resource whose spec does not set the key. */
  defaultTags: Tags;
  contextAt(place: Place): Promise<Context<AnyKind>>;
  sessionIn(region: string): Promise<AwsSession>;
  /** The account, to which every later call is then held: keys can be renewed in the middle of a pass. */
  pinAccount(session: AwsSession): Promise<string>;
  /** Waits for the turn of the next write, which is then sent without waiting. */
  awaitTurn(place: Place, operation: string): Promise<void>;
}

export function openSession(
  bound: Omit<ObjectSession, "contextAt" | "sessionIn" | "pinAccount" | "awaitTurn">,
  connection: Connection,
  sessionIn: (region: string) => Promise<AwsSession>,
  locks: ParentLocks,
): ObjectSession {
  const { object, signal, isUrgent: urgent } = connection;
  const { forProvider, initProvider = {} } = object.spec;
  let hasTurn = false;
  let account: string | undefined;
  return {
    ...bound,
    sessionIn,
    pinAccount: async (session) => (account ??= await session.accountId()),
    async awaitTurn(place, operation) {
      await (await sessionIn(place.region ?? "")).admit(operation, { repeatable: false, signal });
      hasTurn = true;
    },
    async contextAt(place) {
      const session = await sessionIn(place.region ?? "");
      return {
        place,
        partition: session.partition,
        spec: specOf(bound.table.rows, { forProvider, initProvider, secrets: [] }),
        forProvider,
        status: object.status?.atProvider ?? {},
        account: () => session.accountId(),
        peers: (kind, where) => connection.peers(kind, where),
        call: async (operation, input, { region } = {}) => {
          const target = region === undefined ? session : await sessionIn(region);
          // Only a read may be retried by the SDK: a repeated write can make a second resource.
          const repeatable = isRead(operation);
          if (repeatable) return target.call(operation, input, { signal, repeatable, urgent, account });
          // The wait comes first: leadership may be lost during it, and others queue behind a parent's turn.
          if (!hasTurn) await target.admit(operation, { repeatable, signal });
          hasTurn = false;
          const send = async (): Promise<Fields> => {
            try {
              connection.assertLeader();
            } catch (error) {
              throw new Refusal(messageOf(error), { cause: error });
            }
            return target.call(operation, input, { signal, repeatable, admitted: true, account });
          };
          const { oneWritePer } = bound.config;
          const parent = oneWritePer === undefined ? undefined : asText(input[oneWritePer]);
          return parent === undefined ? send() : locks.take(parent, send);
        },
      };
    },
  };
}

export function addressOf({ address }: Call, place: Place, id: unknown): Fields {
  return Object.fromEntries(
    address.map(({ member, from, asList }) => {
      const value = from === "id" ? id : place[from.place];
      return [member, asList && value !== undefined ? [value] : value];
    }),
  );
}

/** The address of a resource that we have read, for an update or a delete. */
export function addressOfFound({ config }: BoundKind, call: Call, { place, resource }: Found): Fields {
  return addressOf(call, place, resource[config.externalName.handle ?? config.externalName.id]);
}

/** Resolves to undefined for the kind's own not-found codes, and for nothing else. */
export async function unlessNotFound<T>({ config }: BoundKind, work: Promise<T>): Promise<T | undefined> {
  try {
    return await work;
  } catch (error) {
    if (error instanceof AwsError && config.notFound?.includes(error.code)) return undefined;
    throw error;
  }
}
