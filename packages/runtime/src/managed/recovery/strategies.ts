/** The ways of finding a resource after a create whose outcome is unknown. Nothing else asks which a kind has. */
import type { ManagedKind, Observation, Recovery } from "../kind.ts";

/** How many settling times we watch for a twin after a repeated create. */
export const TWIN_WINDOW = 2;
/** A request that has not landed after this many settling times is taken to be lost for good. */
export const LATEST_LANDING = 1 + TWIN_WINDOW;

export interface RecoveryStrategy {
  /** The external name is known before the create, and is sent as the resource's name. */
  namedByUser: boolean;
  /** The resource is there whether or not our request has landed, so finding it proves nothing. A delete resets it. */
  isAlwaysThere: boolean;
  /** The only proof is that the key was free just before, and that the resource has the values that we sent. */
  needsFreeKey: boolean;
  /** The only proof is that the parent did not have it just before, and that it was made at the right time. */
  comparesListings: boolean;
  /** There is evidence of who made a resource. Without it, the longer we search the likelier we take a stranger's. */
  showsMaker: boolean;
  /** Whether something that the search found may have come from the create with this token. */
  mayBeMadeBy(found: Observation, token: string): boolean;
}

const NONE = {
  namedByUser: false,
  isAlwaysThere: false,
  needsFreeKey: false,
  comparesListings: false,
  showsMaker: false,
};
const isLive = ({ state }: Observation): boolean => state !== "deleting";

const STRATEGIES: Record<Recovery, RecoveryStrategy> = {
  /** The create carries a token, as a tag or a marker in a description. */
  token: { ...NONE, showsMaker: true, mayBeMadeBy: (found, token) => found.token === token },
  /** AWS allows one resource for each natural key. */
  key: { ...NONE, showsMaker: true, needsFreeKey: true, mayBeMadeBy: () => true },
  /** The resource takes no name, tag or token, as with an access key. */
  newcomer: { ...NONE, showsMaker: true, comparesListings: true, mayBeMadeBy: isLive },
  /** AWS allows one resource for each name, and an object adopts its namesake anyway. */
  name: { ...NONE, namedByUser: true, mayBeMadeBy: isLive },
  /** A setting on a parent, which is safe to send again. */
  setting: { ...NONE, isAlwaysThere: true, mayBeMadeBy: isLive },
};

export const recoveryOf = (kind: ManagedKind): RecoveryStrategy => STRATEGIES[kind.recovery];

/** Whether what a lost create made is known only by its name or key, which no other object may use meanwhile. */
export const reservesKeys = (kind: ManagedKind): boolean =>
  reusesIds(kind) || recoveryOf(kind).needsFreeKey || recoveryOf(kind).comparesListings;

/** Whether a resource's id is known before its create, and can name another resource after its delete. */
export const reusesIds = (kind: ManagedKind): boolean => kind.reusesIds ?? !recoveryOf(kind).showsMaker;
