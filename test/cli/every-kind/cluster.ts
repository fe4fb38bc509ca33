import type { KubeClient } from "@hawser/kube";
import { accountOfPeer } from "@hawser/runtime";
import type { Tenant } from "@hawser/testkit";

/**
 * The cluster without the objects that other tests have only just made. Until its first pass records its account, such
 * an object may mean this tenant's resource of the same name, and a plan rightly says that a delete would wait for it.
 */
export function clusterSeenBy({ name, world: { client } }: Tenant): KubeClient {
  const isStrangersNewObject = (object) =>
    object.spec?.forProvider && object.spec.providerConfigRef.name !== name && accountOfPeer(object) === undefined;
  const list = async (resource, options) =>
    (await client.list(resource, options)).filter((object) => !isStrangersNewObject(object));
  return new Proxy(client, { get: (_client, key) => (key === "list" ? list : client[key].bind(client)) });
}
