/** Hawser's two parts: creating from the manifests, and taking over what Terraform made. */
import { ANNOTATIONS, conditionOf, messageOf } from "@hawser/runtime";
import { boundKindOf } from "../support/families.ts";
import type { Tenant } from "../support/tenant.ts";
import { type Case, isManaged, TERRAFORM_ACCOUNT, titleOfKind } from "./case.ts";
import { compareStatus, type Comparison } from "./differences.ts";
import { fieldsOf } from "./upstream.ts";

export interface Adoption extends Comparison {
  /** How many became Ready and Synced. */
  objects: number;
  writes: number;
}

/** One at a time, as Terraform is made to. */
export async function create({ creator, manifests }: Case) {
  for (const manifest of manifests) await creator.launch(manifest);
}

/** No provider may be running, so that none sees an object without its status. */
export async function store({ adopter }: Case, objects: any[]) {
  const { client, sandbox } = adopter.world;
  for (const { status, ...object } of objects) {
    const { metadata } = await adopter.create(object);
    if (status)
      await client.mergePatch(await sandbox.resourceOf(object), metadata, { status }, { subresource: "status" });
  }
}

/** `objects` have been stored, and `since` is the length of the call log before any provider saw them. */
export async function adopt(
  { adopter, regions, terraformAccount }: Case,
  objects: any[],
  since: number,
): Promise<Adoption> {
  const result: Adoption = { objects: 0, writes: 0, compared: 0, differences: [] };
  const note = (at: string, hawser: unknown) =>
    result.differences.push({ in: "adoption", at, terraform: undefined, hawser });

  for (const object of objects.filter(isManaged)) {
    const title = titleOfKind(object);
    try {
      const { status } = await settle(adopter, object);
      const { compared, differences } = compareStatus(
        title,
        fieldsOf(object),
        boundKindOf(object)!.config.volatile ?? [],
        object.status.atProvider,
        status.atProvider,
      );
      result.objects++;
      result.compared += compared;
      result.differences.push(...differences);
    } catch (error) {
      note(`${title}.notReady`, messageOf(error));
    }
    for (const { type, message } of await adopter.events(object))
      if (type === "Warning") note(`${title}.warning`, message);
  }
  for (const { account, region, mutating, service, operation, input } of adopter.world.aws.calls.slice(since)) {
    const isShared = terraformAccount === TERRAFORM_ACCOUNT;
    if (!mutating || account !== terraformAccount || (isShared && !regions.includes(region))) continue;
    result.writes++;
    note(`${service}/${operation}`, input);
  }
  return result;
}

/** Resolves to the object after several more passes, with an `atProvider` that owes nothing to upstream's. */
async function settle(tenant: Tenant, object) {
  await reconcile(tenant, object, "adopt");
  const resource = await tenant.world.resourceOf(object);
  await tenant.world.client.mergePatch(
    resource,
    object.metadata,
    { status: { atProvider: null } },
    { subresource: "status" },
  );
  await reconcile(tenant, object, "observe");
  return reconcile(tenant, object, "rest");
}

async function reconcile(tenant: Tenant, object, token: string) {
  await tenant.annotate(object, { [ANNOTATIONS.reconcileRequestedAt]: token });
  const handled = await tenant.when(
    object,
    "to be reconciled",
    ({ status }) => status.lastHandledReconcileAt === token,
  );
  const synced = conditionOf(handled, "Synced");
  if (synced?.status !== "True") throw new Error(synced?.message);
  return tenant.ready(object);
}
