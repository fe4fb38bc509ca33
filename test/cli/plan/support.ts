import { type Tenant, TENANT_LABEL, until } from "@hawser/testkit";
import { world } from "../../e2e/contract/support/world.ts";
import { hawser, manifest } from "../operator.ts";

export const PLATFORM = "platform.example.com/v1";

/** Stand-ins for what XRDs define: a namespaced composite, and a cluster-scoped one with its claim. */
export async function installComposites() {
  const scopes = { XStore: "Namespaced", XLegacy: "Cluster", Legacy: "Namespaced" };
  for (const [kind, scope] of Object.entries(scopes)) {
    const plural = `${kind.toLowerCase()}s`;
    const schema = { openAPIV3Schema: { type: "object", "x-kubernetes-preserve-unknown-fields": true } };
    const versions = [{ name: "v1", served: true, storage: true, schema }];
    await world.sandbox.apply<any>([
      {
        ...{ apiVersion: "apiextensions.k8s.io/v1", kind: "CustomResourceDefinition" },
        metadata: { name: `${plural}.platform.example.com` },
        spec: { group: "platform.example.com", scope, names: { kind, plural }, versions },
      },
    ]);
    await until(`${kind} to be served`, () => world.client.discover("platform.example.com", kind));
  }
}

export const database = (name: string, forProvider = {}, spec = {}) =>
  manifest(
    "rds/v1beta3/Instance",
    name,
    {
      ...{ identifier: name, engine: "postgres", instanceClass: "db.t4g.micro", allocatedStorage: 20 },
      ...{ username: "owner", manageMasterUserPassword: true, skipFinalSnapshot: true, backupRetentionPeriod: 7 },
      ...forProvider,
    },
    spec,
  );

export const subnets = (name: string, forProvider = {}) =>
  manifest("rds/v1beta1/SubnetGroup", name, { subnetIds: ["subnet-0a1", "subnet-0b2"], ...forProvider });

export const withMetadata = (object, { labels = {}, annotations = {}, ...rest }: any) => ({
  ...object,
  metadata: {
    ...object.metadata,
    ...rest,
    labels: { ...object.metadata.labels, ...labels },
    annotations: { ...object.metadata.annotations, ...annotations },
  },
});

export const importing = (object, externalName: string) =>
  withMetadata(object, { annotations: { "crossplane.io/external-name": externalName } });

export const controlledBy = ({ apiVersion, kind, metadata: { name, uid } }) => ({
  ownerReferences: [{ apiVersion, kind, name, uid, controller: true, blockOwnerDeletion: true }],
});

export const pruneAll = (tenant: Tenant) => ["--prune", "--selector", `${TENANT_LABEL}=${tenant.name}`];

/** The JSON of a plan, with its objects by name as well. */
export async function plan(tenant: Tenant, args: string[], input: unknown[] | string = []) {
  const result = await hawser(tenant, ["plan", ...args, "-o", "json", "--detailed-exitcode"], { input });
  if (result.stdout === "") throw new Error(result.stderr);
  const json = JSON.parse(result.stdout);
  return { ...result, ...json, named: Object.fromEntries(json.objects.map((each) => [each.name, each])) };
}
