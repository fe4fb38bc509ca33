/** Objects that provider-upjet-aws began to create and lost track of. */
import { asText } from "../json.ts";
import { objectTags } from "./default-tags.ts";
import { type External, type Observation, Refusal } from "./kind.ts";
import type { Location } from "./locate.ts";
import { ANNOTATIONS, annotation, externalNameOf } from "./object.ts";
import { describeObject, holdCreated, holderOf } from "./ownership.ts";
import type { Pass } from "./pass.ts";
import { readRecord } from "./record.ts";
import { desiredWithSecrets, plainDesired } from "./secret-inputs.ts";

export const howToImport = ({ externalName }: Observation): string =>
  `To manage it with this object, set the annotation ${ANNOTATIONS.externalName} to ${externalName}`;

function annotatedTime(pass: Pass, name: string): number {
  return Date.parse(annotation(pass.object, name) ?? "") || 0;
}

/** Whether another provider tried to create this object's resource. Annotations copied from ours do not count. */
export function upstreamTriedCreate(pass: Pass): boolean {
  const { own, copied } = readRecord(pass.object);
  return !own && !copied && annotatedTime(pass, ANNOTATIONS.createPending) > 0;
}

export async function findLostByUpstream(pass: Pass, external: External): Promise<Location> {
  if (!upstreamTriedCreate(pass)) return { is: "absent" };
  const { kind } = pass.env;
  const pending = annotatedTime(pass, ANNOTATIONS.createPending);
  const nameless = externalNameOf(pass.object) === undefined;

  if (nameless && kind.uniqueBy !== undefined && kind.taggable) {
    const found = await heal(pass, external, kind.uniqueBy, pending);
    if (found) return found;
  } else if (kind.recovery === "token" && kind.uniqueBy === undefined) {
    const ended = [ANNOTATIONS.createSucceeded, ANNOTATIONS.createFailed].map((name) => annotatedTime(pass, name));
    if (pending > Math.max(...ended)) {
      throw new Refusal(
        "cannot determine creation result: another provider began a create and left no way to recognise it. " +
          `If the resource exists, set ${ANNOTATIONS.externalName} to its id; ` +
          `if not, remove the annotation ${ANNOTATIONS.createPending}`,
      );
    }
  }
  const until = pending + pass.settleMs;
  if (Date.now() >= until) return { is: "absent" };
  return { is: "unknown", why: "the outcome of another provider's create to show", since: pending, until };
}

async function heal(pass: Pass, external: External, keyField: string, since: number): Promise<Location | undefined> {
  const plain = plainDesired(pass);
  const place = pass.env.kind.placeOf(plain);
  const key = asText(plain.forProvider[keyField] ?? plain.initProvider[keyField]);
  const wanted = Object.entries(objectTags(pass));
  const tagged = (await external.search({ place, key })).filter(
    ({ tags, state }) => state !== "deleting" && wanted.every(([name, value]) => tags[name] === value),
  );
  const [observed] = tagged;
  if (!observed) return undefined;
  if (observed.createdAt === undefined && observed.state === "creating") {
    const why = `${observed.externalName} to report its age, which tells whether this object made it`;
    return { is: "unknown", why, since, until: Date.now() + pass.settleMs };
  }
  const doubt = await doubtAbout(pass, observed, tagged);
  // A deleted object lets go of what it cannot prove is its own.
  if (doubt && pass.isDeleting) return undefined;
  if (doubt)
    throw new Refusal(`${observed.externalName} bears this object's tags, but ${doubt}. ${howToImport(observed)}`);

  // What the lost create carried counts as applied; the rest is owed, as after a create of our own.
  const desired = pass.isDeleting ? undefined : (await desiredWithSecrets(pass, { generate: false })).desired;
  const applied = desired ? external.planCreate(desired, "", {}).applied : {};
  pass.note({ account: await external.account() });
  holdCreated(pass, { token: "", since: Date.now(), at: since, place, key, applied }, observed);
  await pass.save();
  await pass.event("Normal", "CreatedExternalResource", `Found ${observed.externalName}, which had been lost`);
  return { is: "found", observed };
}

/** The tags name no namespace or cluster, so they are believed only when nothing speaks against them. */
async function doubtAbout(pass: Pass, observed: Observation, tagged: Observation[]): Promise<string | undefined> {
  const others = tagged.slice(1).map(({ externalName }) => externalName);
  if (others.length > 0) return `so does ${others.join(" and ")}`;
  const born = Date.parse(pass.object.metadata.creationTimestamp ?? "");
  if (observed.createdAt === undefined || observed.createdAt < born) return "it is not younger than the object";
  if (observed.token !== undefined) return "it carries the token of another create";
  const holder = await holderOf(pass, observed);
  return holder && `${describeObject(holder)} holds it`;
}
