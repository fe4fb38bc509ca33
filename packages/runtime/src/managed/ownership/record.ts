import type { KubeObject } from "@hawser/kube";
// Not `{ z }`, which would keep all of zod in the bundle.
import * as z from "zod/mini";
import { asFields } from "../../json.ts";
import { Refusal } from "../kind.ts";
import { ANNOTATIONS, annotate, annotation, groupOf } from "../object.ts";

const VERSION = 1;

/** Kubernetes' limit on all of an object's annotations together. */
const MAX_ANNOTATION_BYTES = 256 * 1024;
/** For the id, the external name, and what updates and twins later add to the record. */
const RESERVED_BYTES = 8 * 1024;

const texts = z.record(z.string(), z.string());
const text = z.optional(z.string());
const time = z.number();
const names = z.optional(z.array(z.string()));
const flag = z.optional(z.boolean());
/** Where earlier tries of the same create were sent, when the spec has moved since. */
const elsewhere = z.optional(z.array(z.object({ place: texts, key: text })));

/**
 * Times are milliseconds since the epoch. docs/contributing/architecture.md describes each part. Every part is optional, and the
 * first release passes over those that it does not know, so adding one needs no new version.
 */
const recordSchema = z.looseObject({
  id: text,
  /** The external name that goes with `id`. */
  name: text,
  /** An external name that we replaced. A Composition may put it back, and we then leave it be. */
  alias: text,
  place: z.optional(texts),
  account: text,
  /** Tells the resource from a namesake made before or since. */
  incarnation: text,
  /** The object only watches this resource, and does not hold it. */
  observing: flag,
  /** When the object won hold of a resource that it had not just created. */
  adopted: z.optional(time),
  /** A resource that the object wants to hold. `inherited` says that it was using it before it had this record. */
  claim: z.optional(
    z.object({ id: z.string(), place: texts, account: text, incarnation: text, bidding: flag, inherited: flag }),
  ),
  /** The last resource that vanished, and when we set out to replace it. */
  recreated: z.optional(z.object({ id: z.string(), at: time })),
  /** The name under which a Secret of generated passwords lists this resource as one that takes them. */
  passwordTaker: text,
  /** An update or delete whose outcome never became known, and the entries of `applied` that it would change. */
  inFlight: z.optional(z.object({ at: time, request: z.string(), entries: z.array(z.string()) })),
  applied: z.optional(texts),
  /** When AWS accepted our create. Absent on an adopted resource. */
  created: z.optional(time),
  /** A create whose outcome is not known. `repeat` says that an earlier one may still land. */
  attempt: z.optional(
    z.object({
      token: z.string(),
      since: time,
      at: time,
      place: texts,
      key: text,
      applied: texts,
      repeat: flag,
      /** A resource under its key that was seen to differ from what it sent, or that may be somebody else's. */
      stranger: text,
      /** Where a resource can be known only as a newcomer: the ids that its parent had before. */
      before: names,
      /** Status values that the create overwrites. They go on to `issued`. */
      remembered: z.optional(texts),
      elsewhere,
    }),
  ),
  /**
   * What the create's answer alone held: `values` for the status, and the connection secret's `keys` for the rest.
   * `digest`, of those secrets, stays until they are delivered. `lost` says that the answer never came.
   */
  issued: z.optional(z.object({ values: z.optional(texts), keys: names, digest: text, lost: flag })),
  /** From the accepted create until the resource is first Ready. */
  creating: z.optional(z.object({ token: text, since: time })),
  /** The search for what an earlier attempt may yet make. */
  twinSearch: z.optional(
    z.object({
      token: z.string(),
      since: time,
      until: time,
      place: texts,
      key: text,
      elsewhere,
      /** Where only a natural key leads to a twin: what was sent, and the resources that were seen to differ from it. */
      applied: z.optional(texts),
      strangers: names,
    }),
  ),
  /** Resources of ours that the object does not want. `checked` is when we last made sure that nobody else does. */
  leftovers: z.optional(
    z.array(
      z.object({
        id: z.string(),
        place: texts,
        incarnation: text,
        role: z.enum(["twin", "superseded"]),
        checked: z.optional(time),
      }),
    ),
  ),
  /**
   * `tries` counts the accepted calls for the same `changes`, the last of them `at`. `sent` has the fields that were
   * accepted, and `refused` those that the last call had to leave out.
   */
  updating: z.optional(
    z.object({
      since: time,
      at: time,
      changes: z.string(),
      tries: z.number(),
      finished: flag,
      sent: names,
      refused: names,
    }),
  ),
  /** Secrets that AWS accepted, the last of them `at`, and that are not known to work yet. */
  deferred: z.optional(z.object({ at: time, secrets: z.array(z.string()) })),
  /** A digest of the reboot annotation's last value that was dealt with. */
  reboot: z.optional(z.object({ request: z.string(), unanswered: flag })),
  deleting: z.optional(z.object({ since: time, accepted: flag })),
});

/** All that a restart needs to know of an object's resource. */
export type ResourceRecord = z.infer<typeof recordSchema>;
export type Attempt = NonNullable<ResourceRecord["attempt"]>;
export type Updating = NonNullable<ResourceRecord["updating"]>;
export type Claim = NonNullable<ResourceRecord["claim"]>;

/** No operation is under way, and no twin is being looked for. */
export const isAtRest = ({ attempt, creating, updating, deleting, twinSearch }: ResourceRecord): boolean =>
  !(attempt ?? creating ?? updating ?? deleting ?? twinSearch);

/** Not the UID, so that a record survives a restore from backup. */
export const ownerOf = (object: KubeObject): string =>
  [groupOf(object), object.kind, object.metadata.namespace ?? "", object.metadata.name].join("/");

function parse(stored: string | undefined): { owner: string; record: ResourceRecord } | undefined {
  if (stored === undefined) return undefined;
  const unreadable = (why: string): Refusal =>
    new Refusal(`annotation ${ANNOTATIONS.record} ${why}. Without it we cannot tell which resource is ours`);
  let json: unknown;
  try {
    json = JSON.parse(stored);
  } catch {
    throw unreadable("is not valid JSON: restore it from status.record, or remove it and set the external name");
  }
  const { v, owner, ...rest } = asFields(json);
  if (typeof v === "number" && v > VERSION) throw unreadable(`has format ${v}, from a newer release: upgrade`);
  const parsed = recordSchema.safeParse(rest);
  if (v !== VERSION || typeof owner !== "string" || !parsed.success) {
    throw unreadable("is damaged: restore it from status.record, or remove it and set the external name");
  }
  return { owner, record: parsed.data };
}

/** The object's own record. One that came with a cloned manifest is returned apart, as `copied`. */
export function readRecord(object: KubeObject): {
  own?: ResourceRecord;
  copied?: { owner: string; record: ResourceRecord };
} {
  const parsed = parse(annotation(object, ANNOTATIONS.record));
  if (!parsed) return {};
  return parsed.owner === ownerOf(object) ? { own: parsed.record } : { copied: parsed };
}

/** The record in `text`, if it is whole and this object's. */
export function recordIn(text: string | undefined, object: KubeObject): ResourceRecord | undefined {
  try {
    const parsed = parse(text);
    return parsed?.owner === ownerOf(object) ? parsed.record : undefined;
  } catch {
    return undefined;
  }
}

/** Another object's record. That it is damaged is that object's problem. */
export const peerRecord = (object: KubeObject): ResourceRecord | undefined =>
  recordIn(annotation(object, ANNOTATIONS.record), object);

export function writeRecord(object: KubeObject, record: ResourceRecord): void {
  // Sorted keys, so that the same record is always the same bytes and never causes a write.
  const sorted = (_key: string, value: unknown): unknown =>
    typeof value === "object" && value !== null && !Array.isArray(value)
      ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1)))
      : value;
  annotate(object, ANNOTATIONS.record, JSON.stringify({ v: VERSION, owner: ownerOf(object), ...record }, sorted));
}

/** A resource whose id cannot be saved would be lost from the start. */
export function checkRoomForRecord(object: KubeObject): void {
  const all = Object.entries(object.metadata.annotations ?? {}).flat();
  const excess = Buffer.byteLength(all.join("")) + RESERVED_BYTES - MAX_ANNOTATION_BYTES;
  if (excess <= 0) return;
  throw new Refusal(
    `the object's annotations leave no room for ${ANNOTATIONS.record} within Kubernetes' limit of 256 KiB: ` +
      `shorten them by ${excess} bytes`,
  );
}
