/**
 * What only the answer to a create holds, such as an access key's secret. It reaches the connection secret once. If it
 * is lost on the way, the new resource is of no use to anybody, so it is deleted and another is made.
 */
import { hash } from "node:crypto";
import { confine, rereadSecretKey } from "../inputs/secret-access.ts";
import { type Issued, type Observation, Refusal } from "../kind.ts";
import { ANNOTATIONS } from "../object.ts";
import type { ResourceRecord } from "../ownership/record.ts";
import type { Result } from "../reconcile/outcome.ts";
import { emit, type Pass } from "../reconcile/pass.ts";
import type { Task } from "../reconcile/reconcile.ts";
import { publishedValue, writeConnection } from "../status/connection.ts";

const hasConnectionSecret = ({ draft }: Pass): boolean => draft.object.spec.writeConnectionSecretToRef !== undefined;

/** The values are the service's own and random, so their hash tells nothing. */
const digestOf = (values: (string | undefined)[]): string =>
  hash("sha256", JSON.stringify(values), "base64url").slice(0, 12);

const publishedValues = (pass: Pass, keys: string[]): Promise<(string | undefined)[]> =>
  Promise.all(keys.map((key) => publishedValue(pass, [key])));

/** Whether the recorded resource is one that nobody could ever use. */
export const isReplacedUnused = ({ issued }: ResourceRecord): boolean => issued?.lost === true;

/** Shows that the connection secret can be written, before there is anything to lose. */
export async function prepareDelivery(pass: Pass): Promise<void> {
  if (pass.env.kind.issues) await writeConnection(pass, {});
}

/** For the same write that saves the id. */
export function noteIssued(pass: Pass, issued: Issued | undefined): void {
  if (!issued) return;
  const keys = Object.keys(issued.secrets);
  const isOwed = keys.length > 0 && hasConnectionSecret(pass);
  pass.memory.undelivered = isOwed ? issued.secrets : undefined;
  const digest = isOwed ? digestOf(Object.values(issued.secrets)) : undefined;
  pass.draft.note({ issued: { values: issued.values, keys, digest } });
}

/** Straight after the id is saved, since until then the secrets are in this process alone. */
export async function deliverIssued(pass: Pass, issued: Issued | undefined): Promise<void> {
  const keys = Object.keys(issued?.secrets ?? {});
  if (keys.length > 0 && !hasConnectionSecret(pass)) {
    const message = `AWS gives out ${keys.join(", ")} only once, and there is no writeConnectionSecretToRef to keep it in`;
    await emit(pass, "Warning", "CreatedWithRisk", message);
  }
  await deliver(pass, issued?.connection);
}

async function deliver(pass: Pass, connection: Record<string, string> = {}): Promise<void> {
  const { draft, memory, redactor } = pass;
  const { issued } = draft.record;
  const secrets = memory.undelivered;
  if (!secrets || issued?.digest !== digestOf(Object.values(secrets))) return;
  for (const value of Object.values(secrets)) redactor.hide(value);
  // A replica that has been given up on must not write over the secrets of the next resource.
  await draft.confirm();
  await writeConnection(pass, { ...connection, ...secrets });
  memory.undelivered = undefined;
  draft.note({ issued: { ...issued, digest: undefined } });
}

/** Resolves to a result while the resource's issued values are not where they belong. */
export async function secureIssued(pass: Pass, task: Task, observed: Observation): Promise<Result | undefined> {
  const { draft, env } = pass;
  await deliver(pass, observed.connection);
  const { issued, created = 0, observing } = draft.record;
  if (!issued || observing) return undefined;
  if (issued.digest !== undefined) {
    const ref = draft.object.spec.writeConnectionSecretToRef;
    // A cached Secret is too little to delete on.
    if (ref) await rereadSecretKey(pass, { ...confine(pass, ref), key: "" });
    if (digestOf(await publishedValues(pass, issued.keys ?? [])) === issued.digest) {
      draft.note({ issued: { ...issued, digest: undefined } });
      return undefined;
    }
    // Another replica may have the answer, and be about to write it.
    const until = created + env.options.settleMs;
    const what = "the new secret to reach the connection secret";
    if (env.clock.now() < until)
      return { outcome: { is: "waiting", operation: "create", for: what, since: created, until } };
  } else if (!issued.lost) return undefined;
  return discard(pass, task, observed);
}

async function discard(pass: Pass, { external, policies }: Task, observed: Observation): Promise<Result> {
  const { draft, env } = pass;
  const loss = `what AWS gave out once for ${observed.externalName} was lost on the way`;
  const user = await external.userOf(observed, "twin");
  if (user !== undefined || !policies.create) {
    const why = user === undefined ? "the management policies allow no other" : `${user} uses it`;
    throw new Refusal(
      `${loss}, and it is not replaced because ${why}. To keep it, remove the annotation ${ANNOTATIONS.record}`,
    );
  }
  draft.note({ issued: { lost: true } });
  await draft.confirm();
  await external.delete(observed);
  await emit(pass, "Warning", "DeletedExternalResource", `Requested deletion, to create again: ${loss}`);
  const what = `${observed.externalName} to be deleted, before making another`;
  return { lacking: "absent", outcome: { is: "waiting", for: what, delayMs: env.options.settleMs / 30 } };
}

export function withIssuedValues({ draft }: Pass, observed: Observation): Observation {
  const values = draft.record.issued?.values;
  return values ? { ...observed, atProvider: { ...observed.atProvider, ...values } } : observed;
}

/** Nothing can bring back a secret that has left the connection secret, so the user is told. */
export async function issuedNotices(pass: Pass): Promise<string[]> {
  const keys = hasConnectionSecret(pass) ? (pass.draft.record.issued?.keys ?? []) : [];
  const values = await publishedValues(pass, keys);
  const missing = keys.filter((_key, at) => values[at] === undefined);
  if (missing.length === 0) return [];
  return [
    `the connection secret lacks ${missing.join(", ")}, which AWS gives out only once. For another, make a new object`,
  ];
}
