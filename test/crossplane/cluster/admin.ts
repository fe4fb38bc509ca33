import { KubeClient, SECRETS } from "@hawser/kube";
import { Applier } from "@hawser/sandbox";

/** The API server as its administrator uses it. A `type` is any object with an apiVersion and a kind. */
export class Admin extends KubeClient {
  readonly #applier = new Applier(this);

  resourceOf(type) {
    return this.#applier.resourceOf(type);
  }

  applyAll(objects): Promise<any[]> {
    return this.#applier.apply(objects);
  }

  async read(object): Promise<any> {
    return this.get(await this.resourceOf(object), object.metadata);
  }

  async all(type): Promise<any[]> {
    return this.list(await this.resourceOf(type));
  }

  async patch(object, patch: object, subresource?: "status"): Promise<any> {
    return this.mergePatch(await this.resourceOf(object), object.metadata, patch, { subresource });
  }

  async remove(object) {
    await this.delete(await this.resourceOf(object), object.metadata);
  }

  /** The decoded keys of a Secret. */
  async secret(key): Promise<Record<string, string> | undefined> {
    const secret = await this.get<any>(SECRETS, key);
    const entries = Object.entries<string>(secret?.data ?? {});
    return secret && Object.fromEntries(entries.map(([name, value]) => [name, atob(value)]));
  }

  /** Does the scheduler's job. */
  async bind(pod, node: string) {
    const { name } = pod.metadata;
    await this.#send("POST", pod, `pods/${name}/binding`, { metadata: { name }, target: { kind: "Node", name: node } });
  }

  /** A token of the pod's service account, which ends with the pod. */
  async tokenFor(pod, { audience, expirationSeconds }): Promise<string> {
    const boundObjectRef = { apiVersion: "v1", kind: "Pod", name: pod.metadata.name, uid: pod.metadata.uid };
    const spec = { audiences: audience && [audience], expirationSeconds, boundObjectRef };
    return (await this.#send("POST", pod, `serviceaccounts/${pod.spec.serviceAccountName}/token`, { spec })).status
      .token;
  }

  /** Removes a pod whose container has ended. */
  async release(pod) {
    await this.#send("DELETE", pod, `pods/${pod.metadata.name}`, { gracePeriodSeconds: 0 });
  }

  async #send(method: "POST" | "DELETE", pod, path: string, body: object): Promise<any> {
    const verb = method === "POST" ? "create" : "delete";
    const about = { resource: await this.resourceOf(pod), key: pod.metadata };
    return this.write({ verb, method, ...about, path: `/api/v1/namespaces/${about.key.namespace}/${path}`, body }, {});
  }
}
