import { ObjectStore, SecretStore, Wakeups } from "../cluster/index.ts";
import type { Host, Workload } from "../host/index.ts";
import { ManagedController } from "./controller.ts";
import { resourceOf } from "./groups.ts";
import type { ManagedKind } from "./kind.ts";
import { Pacer } from "./pacer.ts";

/** A controller for each kind in each scope, and the stores that they share. */
export function managedWorkload(host: Host, kinds: ManagedKind[]): Workload {
  const wakeups = new Wakeups();
  const objects = new ObjectStore(host, wakeups);
  const secrets = new SecretStore(host, wakeups);
  const pacer = new Pacer(host.options.maxReconcileRate);
  const controllers = kinds.flatMap((kind) =>
    [false, true].map((namespaced) => {
      const resource = resourceOf(kind, namespaced);
      const env = { host, kind, resource, objects, secrets };
      return { resource, create: () => new ManagedController(env, wakeups, pacer) };
    }),
  );
  return {
    controllers,
    health: () => objects.health() ?? secrets.health(),
    stop: () => {
      objects.stop();
      secrets.stop();
    },
  };
}
