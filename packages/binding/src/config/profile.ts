/** A family's profile: the conventions of its service. Its `src/family.ts` exports one. */
import type { ProviderConfigSpec, RateLimit } from "@hawser/aws";
import type { KindConfig } from "./config.ts";
import type { KindDefaults } from "./define-kind.ts";
import type { Paging } from "../table/table.ts";

/** How a service tags. The members of each call are found by their names and shapes. */
export interface TagSettings {
  add: string;
  /** It may take keys, tags, or with `replaces` nothing. */
  remove: string;
  /** For a kind whose read leaves out its tags. */
  list?: string;
  /** The status field that names the resource in these calls, or `externalName`; `arn` by default. */
  by?: string;
  /** The dotted path to the tags in `add`, where that is not `Tags` or `TagList`. */
  member?: string;
  /** Fixed input of all three calls, such as the type of the resource. */
  with?: Record<string, string>;
  /** The most tags that one call may add, and the most that it may remove. */
  perCall?: number;
  /** `add` replaces the whole set, and `remove` empties it. */
  replaces?: true;
  /** The error codes with which `list` says that there are none. */
  absent?: string[];
  /** The read's shape has tags, and AWS does not fill them in. */
  alwaysList?: true;
}

/** A regional service with a client of its own, which upstream has put a kind of into this family. */
export interface SecondServiceSettings extends Pick<FamilySettings, "sdk" | "rateLimits"> {
  /** Its name in a ProviderConfig's `endpoint.services`, in IAM actions and in the stand-in. */
  service: string;
  /** All that the family calls of it. A kind whose read is among them has a `region`. */
  operations: string[];
}

export interface FamilySettings {
  /** The first label of the API group. */
  name: string;
  /** The npm package and class of the SDK client. */
  sdk: { package: string; client: string };
  /** Terraform's name for the service, as a ProviderConfig's `endpoint.services` lists it, where that is not `name`. */
  service?: string;
  /** What comes before the colon in its IAM actions, where that is not the name that it signs with. */
  iamPrefix?: string;
  second?: SecondServiceSettings;
  /** Error codes that AWS sends and that the SDK's model lacks. The build refuses any other code that it lacks. */
  unmodelledErrors?: string[];
  /** Its kinds have no `region`, and its calls sign in the partition's home region. */
  regionless?: true;
  /** A kind's `tagCalls` may override any part. */
  tags?: TagSettings;
  /** For listings that the SDK has no paginator for, and whose members do not tell. */
  paging?: Paging;
  /** The service takes a name in any letter case to mean the same resource. */
  namesIgnoreCase?: true;
  /** The struct in which a read shows deferred changes, for fields that say `pending: true`. */
  pendingIn?: string;
  /** AWS's token buckets, to which calls are paced. */
  rateLimits?: RateLimit[];
  /** Options of the SDK's client that follow from the ProviderConfig. */
  clientOptions?: (config: ProviderConfigSpec) => object;
  /** What each kind has unless it says otherwise, if only with `undefined`. */
  defaults?: KindDefaults;
}

export interface FamilyConfig extends FamilySettings {
  kinds: KindConfig[];
}

/** The family's second service, if the operation is one of its. */
export const secondServiceOf = (
  profile: FamilySettings | undefined,
  operation: string,
): SecondServiceSettings | undefined => (profile?.second?.operations.includes(operation) ? profile.second : undefined);

export const defineFamily = (profile: FamilySettings): FamilySettings => profile;
