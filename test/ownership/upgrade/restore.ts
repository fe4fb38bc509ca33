/** Puts a recorded state back, as if it had only just been left. No provider may be running. */
import { createHmac, hash } from "node:crypto";
import { Tenant, type World } from "@hawser/testkit";
import { idsIn, type RecordedState } from "./fixture.ts";

/** How records tie a password to its Secret's UID. A copy, so that a change to the provider's own shows as a fault. */
function fingerprintOf(uid: string, value: string) {
  const digest = createHmac("sha256", uid).update(value).digest("base64url");
  return `${hash("sha256", uid, "base64url").slice(0, 6)}.${digest.slice(0, 12)}`;
}

/** Swaps what cannot be the same twice: ids, UIDs and times. */
class Translation {
  readonly #swaps = new Map<string, string>();
  readonly #shiftMs: number;

  constructor(recordedAt: number) {
    this.#shiftMs = Date.now() - recordedAt;
  }

  learn(recorded: string | undefined, now: string) {
    if (recorded !== undefined) this.#swaps.set(recorded, now);
  }

  of(value): any {
    let text = JSON.stringify(value)
      .replace(/(?<=:)\d{13}\b/g, (ms) => String(Number(ms) + this.#shiftMs))
      .replace(/\d{4}-\d\d-\d\dT[\d:]{8}Z/g, (time) =>
        new Date(Date.parse(time) + this.#shiftMs).toISOString().replace(/\.\d+/, ""),
      );
    for (const [recorded, now] of this.#swaps) text = text.replaceAll(recorded, now);
    return JSON.parse(text);
  }
}

const fresh = ({ metadata: { name, namespace, labels, annotations, finalizers }, status, ...rest }, more = {}) => ({
  ...rest,
  metadata: { name, namespace, labels, annotations, finalizers, ...more },
});

async function restoreAws(tenant: Tenant, state: RecordedState, translation: Translation) {
  tenant.world.aws.setTiming(Object.fromEntries(state.unfinished.map((name) => [name, Infinity])), tenant.account);
  for (const { service, operation, input, region } of state.writes) {
    await tenant.outside(service, operation, translation.of(input), region);
    for (const [key, id] of Object.entries(await idsIn(tenant))) translation.learn(state.ids[key], id);
  }
}

async function restoreObject(tenant: Tenant, recorded) {
  const created = await tenant.create(fresh(recorded));
  if (recorded.status) {
    // Generations start again at 1.
    const isCurrent = recorded.status.observedGeneration === recorded.metadata.generation;
    const status = { ...recorded.status, observedGeneration: isCurrent ? 1 : 0 };
    const resource = await tenant.world.resourceOf(created);
    await tenant.world.client.update(resource, { ...created, status }, { subresource: "status" });
  }
  if (recorded.metadata.deletionTimestamp) await tenant.delete(created);
  return created;
}

export async function restore(world: World, name: string, state: RecordedState) {
  const tenant = await Tenant.open(world, { name, account: state.account, namespaced: true });
  const translation = new Translation(state.at);
  await restoreAws(tenant, state, translation);

  // Records depend on the Secrets' UIDs, and the Secrets' owners on the objects'.
  for (const secret of state.secrets) {
    const { uid } = (await tenant.create(fresh(translation.of(secret)))).metadata;
    for (const value of Object.values<string>(secret.stringData))
      translation.learn(fingerprintOf(secret.metadata.uid, value), fingerprintOf(uid, value));
  }
  const objects: any[] = [];
  for (const recorded of state.objects) {
    objects.push(await restoreObject(tenant, translation.of(recorded)));
    translation.learn(recorded.metadata.uid, objects.at(-1).metadata.uid);
  }
  for (const secret of translation.of(state.secrets))
    await tenant.patch(secret, { metadata: { ownerReferences: secret.metadata.ownerReferences } });
  for (const usage of translation.of(state.usages))
    await tenant.create(fresh(usage, { ownerReferences: usage.metadata.ownerReferences }));

  const finishInAws = () =>
    world.aws.setTiming(Object.fromEntries(state.unfinished.map((each) => [each, 0])), tenant.account);
  return { tenant, objects, finishInAws };
}
