/** Stands in for kube-proxy and the cluster's DNS. Every Service has a loopback address of its own. */
import { writeFileSync } from "node:fs";
import { WatchCache } from "@hawser/kube";
import { silentLog } from "@hawser/testkit";
import type { Admin } from "./admin.ts";
import { forward } from "./forward.mjs";
import type { Kubelet } from "./kubelet.ts";

/** The API server gives these out and dials them itself, so no CRD's conversion settings need an edit. */
export const SERVICE_RANGE = "127.96.0.0/24";

/** Keeps `hostsFile` current, and resolves to a function that stops it all. */
export async function routeServices(admin: Admin, kubelet: Kubelet, hostsFile: string) {
  const routes = new Map<string, { hostsLine: string; listeners: Promise<() => Promise<void>>[] }>();
  const close = (listeners) => Promise.all(listeners.map(async (listener) => (await listener)()));
  let headless = 0;

  function open({ metadata: { name, namespace }, spec }) {
    const host = spec.clusterIP === "None" ? `127.97.0.${++headless}` : spec.clusterIP;
    // The selector moves from one revision to the next, so it is read for each connection.
    const target = (port) => kubelet.endpoint(services.get(`${namespace}/${name}`)?.spec.selector, port);
    return {
      hostsLine: `${host} ${name}.${namespace} ${name}.${namespace}.svc\n`,
      listeners: spec.ports.map(({ port, targetPort }) => forward({ host, port }, () => target(targetPort))),
    };
  }

  const services = new WatchCache<any>(admin, await admin.resourceOf({ apiVersion: "v1", kind: "Service" }), {
    log: silentLog,
    onChange(previous, current) {
      if (!previous && current.spec.selector) routes.set(current.metadata.uid, open(current));
      if (!current) {
        void close(routes.get(previous.metadata.uid)?.listeners ?? []);
        routes.delete(previous.metadata.uid);
      }
      writeFileSync(hostsFile, [...routes.values()].map(({ hostsLine }) => hostsLine).join(""));
    },
  });
  services.start();
  await services.synced;
  return async () => {
    services.stop();
    await close([...routes.values()].flatMap(({ listeners }) => listeners));
  };
}
