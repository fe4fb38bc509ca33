import { setTimeout as sleep } from "node:timers/promises";
import { type Family, familyWorkload } from "@hawser/binding";
import { KubeClient, type Resource, SECRETS } from "@hawser/kube";
import { type Controller, createMetrics, parseOptions } from "@hawser/runtime";
import { type Tenant, TENANT_LABEL } from "../support/tenant.ts";
import { UNPOLLED } from "../support/world.ts";
import { SubjectProvider } from "./subject-provider.ts";

export interface LocalOptions {
  /** The kinds to run controllers for. */
  kinds: string[];
  watchLagMs?: number;
  /** Sabotage: the SDK sends a request again when its answer is lost, as SDKs do by default. */
  sdkRetries?: boolean;
}

const isSecrets = ({ group, kind }: Resource) => group === SECRETS.group && kind === SECRETS.kind;

function retrying(sdk: Family["sdk"]): Family["sdk"] {
  const Base: new (config: never) => { send(...args: unknown[]): Promise<unknown> } = sdk.Client as never;
  class Client extends Base {
    override send(...args: unknown[]) {
      return super.send(...args).catch((error: unknown) => {
        if ((error as any).$metadata?.httpStatusCode) throw error;
        return super.send(...args);
      });
    }
  }
  return { ...sdk, Client };
}

/**
 * The real controllers, run in this process for one tenant, so that thousands of crashes are affordable. A crash cuts
 * every line out at once and throws away all memory.
 */
export class LocalProvider extends SubjectProvider {
  readonly #tenant: Tenant;
  readonly #family: Family;
  readonly #options: LocalOptions;
  #end: (() => void) | undefined;

  constructor(tenant: Tenant, family: Family, options: LocalOptions) {
    super();
    this.#tenant = tenant;
    this.#family = family;
    this.#options = options;
  }

  async start() {
    const life = new AbortController();
    const client = await this.#client(life.signal);
    const say = (message: string, fields?: object) => void this.said.push(`${message} ${JSON.stringify(fields)}`);
    const host = {
      client,
      log: { debug: say, info: say, warn: say, error: say },
      options: parseOptions(UNPOLLED, {}),
      metrics: createMetrics(),
      assertLeader: () => life.signal.throwIfAborted(),
    };
    const { kinds, sdkRetries } = this.#options;
    const workload = familyWorkload(host, this.#family, sdkRetries ? { sdk: retrying(this.#family.sdk) } : {});
    const controllers: Controller[] = workload.controllers
      .filter(({ resource }) => resource.namespaced === this.#tenant.namespaced && kinds.includes(resource.kind))
      .map((recipe) => recipe.create());
    for (const controller of controllers) controller.start();
    this.#end = () => {
      life.abort(new Error("killed"));
      void Promise.allSettled([...controllers.map((controller) => controller.stop()), workload.stop(), client.close()]);
    };
  }

  kill() {
    this.#end?.();
    return Promise.resolve();
  }

  /** Has the provider's own RBAC, and sees only this tenant's objects. */
  async #client(life: AbortSignal) {
    const { name, world } = this.#tenant;
    const { watchLagMs = 0 } = this.#options;
    const intercept = this.intercept.bind(this);
    const narrowed = (resource, options) =>
      isSecrets(resource)
        ? { ...options, namespace: name }
        : { ...options, labelSelector: [options?.labelSelector, `${TENANT_LABEL}=${name}`].filter(Boolean).join(",") };

    class TenantClient extends KubeClient {
      override pages(resource, options) {
        return super.pages<any>(resource, narrowed(resource, options));
      }

      override async *watch(resource, options) {
        for await (const event of super.watch<any>(resource, narrowed(resource, options))) {
          if (watchLagMs > 0) await sleep(watchLagMs);
          yield event;
        }
      }

      protected override async write(request, options) {
        life.throwIfAborted();
        const answer = await intercept(
          { isSecret: isSecrets(request.resource), body: request.body },
          (body = request.body) => {
            life.throwIfAborted();
            return super.write({ ...request, body }, options);
          },
        );
        life.throwIfAborted();
        return answer;
      }
    }
    const { user } = world.sandbox.provider(this.#family.name);
    return TenantClient.fromKubeconfig(await world.sandbox.controlPlane.kubeconfigFor(user));
  }
}
