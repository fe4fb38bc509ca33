import { apiVersionOf, type KubeClient, type Logger, type Resource } from "@hawser/kube";
import { expect } from "vitest";
import { eventually } from "../../../../kube/test/cluster.ts";
import { createMetrics, type Host, parseOptions } from "../index.ts";

export function hostFor({ client, log }: { client: KubeClient; log: Logger }, ...flags: string[]): Host {
  return { client, log, options: parseOptions(flags, {}), metrics: createMetrics(), assertLeader: () => undefined };
}

export const objectOf = (resource: Resource, metadata: any, rest: object = {}): any => ({
  apiVersion: apiVersionOf(resource),
  kind: resource.kind,
  metadata,
  ...rest,
});

export const untilServed = (client: KubeClient, { group, kind }: Pick<Resource, "group" | "kind">) =>
  eventually(async () => expect(await client.discover(group, kind)).toBeDefined());

const rbac = (kind: string): Resource => ({
  group: "rbac.authorization.k8s.io",
  version: "v1",
  kind,
  plural: `${kind.toLowerCase()}s`,
  namespaced: false,
});

/** Replaces all that the user may do. */
export async function grant(admin: KubeClient, user: string, rules: object[]) {
  const [roles, bindings] = [rbac("ClusterRole"), rbac("ClusterRoleBinding")];
  const binding = { roleRef: { kind: roles.kind, name: user }, subjects: [{ kind: "User", name: user }] };
  await admin.apply(roles, objectOf(roles, { name: user }, { rules }), { fieldManager: "test" });
  await admin.apply(bindings, objectOf(bindings, { name: user }, binding), { fieldManager: "test" });
}
