import { CRDS } from "@hawser/kube";
import { until } from "@hawser/testkit";
import { describe, expect, test } from "vitest";
import { providerRbac } from "../../../../packages/sandbox/src/rbac.ts";
import { cluster, taskDefinition } from "../support/manifests.ts";
import { logged } from "../support/observe.ts";
import { IN_TURN, startReplica } from "../support/replicas.ts";
import { namespacedTenant, world } from "../support/world.ts";

describe.concurrent("late CRDs", () => {
  test.for([
    { how: "by watching CRDs", crdAccess: true, manifest: cluster() },
    { how: "by discovery alone", crdAccess: false, manifest: taskDefinition() },
  ])(
    "a controller starts once when its CRD comes, and follows it away and back, $how",
    IN_TURN,
    async (given, context) => {
      const { crdAccess, manifest } = given;
      const user = `crd-access-${crdAccess}`;
      await world.sandbox.apply(providerRbac(user, { crdAccess }));
      const kubeconfig = await world.sandbox.controlPlane.kubeconfigFor(user);
      const provider = await startReplica(context, "ecs", { kubeconfig });
      const tenant = await namespacedTenant();
      const type = { kind: manifest.kind, group: "ecs.aws.m.upbound.io" };
      const name = `${type.kind.toLowerCase()}s.${type.group}`;
      expect(logged(provider, "controller started", type)).toBe(0);

      for (const round of [1, 2]) {
        await world.sandbox.installCrds("ecs", ({ metadata }) => metadata.name === name);
        await tenant.remove(...(await tenant.launch(manifest)));
        expect(logged(provider, "controller started", type)).toBe(round);
        if (round === 2) break;
        await world.client.delete(CRDS, { name });
        await until("the controller to stop", () => logged(provider, "controller stopped", type));
        expect((await fetch(`${provider.healthUrl}/healthz`)).status).toBe(200);
      }
      expect(provider.logs().includes("polling discovery instead")).toBe(!crdAccess);
    },
  );
});
