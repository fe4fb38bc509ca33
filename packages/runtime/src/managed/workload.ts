import { ObjectStore, SecretStore, Wakeups } from "../cluster/index.ts";
import type { Host, Workload } from "../host/index.ts";
import { TokenBucket } from "../token-bucket.ts";
import { ManagedController } from "./controller.ts";
import { resourceOf } from "./groups.ts";
import type { ManagedKind } from "./kind.ts";

/** A controller for each kind in each scope, and the stores that they share. */
export function managedWorkload(host: Host, kinds: ManagedKind[]): Workload {
  const wakeups = new Wakeups();
  const objects = new ObjectStore(host, wakeups);
  const secrets = new SecretStore(host, wakeups);
  const perSecond = host.options.maxReconcileRate;
  const pacer = new TokenBucket({ perSecond, burst: 10 * perSecond });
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
