import { Caller, type CallerContext, type CallInfo, type CallOptions, type Sdk } from "./caller.ts";
import { ContentCache } from "./content-cache.ts";
import { endpointFor } from "./endpoint.ts";
import { SharedHttp } from "./http.ts";
import { Identities } from "./identities.ts";
import type { ProviderConfigSpec, ReadSecret } from "./provider-config.ts";
import { partitionOf } from "./region.ts";
import { sourceOf, type Source } from "./source.ts";
import { checkUntrusted } from "./untrusted.ts";

export interface AwsConnectorOptions {
  /** Terraform's name for the service, such as "rds". */
  service: string;
  sdk: Sdk;
  /** Told of every HTTP request: each retry, and those to STS. */
  onCall?: ((info: CallInfo) => void) | undefined;
  /** For a whole call, credentials and retries included. 25 s by default. */
  timeoutMs?: number | undefined;
  /** How many sessions are kept. 256 by default. */
  maxSessions?: number | undefined;
  /** Retries every call, as an SDK does by default. It exists so that a fault test can show that this duplicates. */
  retryUnsafeCalls?: boolean | undefined;
}

export interface ConnectOptions {
  spec: ProviderConfigSpec;
  region: string;
  readSecret: ReadSecret;
  /** The spec's author may not be trusted with the provider's own tokens, as with a namespaced ProviderConfig. */
  untrusted?: boolean | undefined;
}

/** The same config, Secret and region give the same session, for as long as it is cached. */
export interface AwsSession {
  readonly region: string;
  readonly partition: string;
  /** Rejects only with an AwsError. */
  call(operation: string, input: object, options: CallOptions): Promise<Record<string, unknown>>;
  accountId(): Promise<string>;
}

const UNVALIDATED_ACCOUNT = "000000000000";

/** Turns a ProviderConfig into a way of calling one AWS service. */
export class AwsConnector {
  readonly #options: AwsConnectorOptions;
  readonly #context: CallerContext;
  readonly #identities: Identities;
  readonly #sessions: ContentCache<AwsSession>;

  constructor(options: AwsConnectorOptions) {
    this.#options = options;
    this.#context = { http: new SharedHttp(), timeoutMs: options.timeoutMs ?? 25_000, onCall: options.onCall };
    this.#identities = new Identities(this.#context);
    this.#sessions = new ContentCache(options.maxSessions ?? 256);
  }

  /** Checks the config and sends nothing, so it is cheap enough for every reconcile. */
  async connect({ spec, region, readSecret, untrusted }: ConnectOptions): Promise<AwsSession> {
    const source = await sourceOf(spec, readSecret);
    if (untrusted) checkUntrusted(spec, source);
    // The session outlives this call, and must not change if the caller's spec does.
    return this.#sessions.obtain([spec, source, region], () => this.#open(structuredClone(spec), source, region));
  }

  /** Ends every connection, failing any call still under way. */
  close(): void {
    this.#context.http.close();
    this.#sessions.clear();
    this.#identities.clear();
  }

  #open(spec: ProviderConfigSpec, source: Source, region: string): AwsSession {
    const { service, sdk, retryUnsafeCalls = false } = this.#options;
    const partition = partitionOf(region, spec);
    const endpoint = endpointFor(spec.endpoint, service, region);
    const stsEndpoint = endpointFor(spec.endpoint, "sts", region);
    // Given a URL, an SDK client uses its region only to sign.
    const stsRegion = (stsEndpoint !== undefined && spec.endpoint?.signingRegion) || region;
    const identity = this.#identities.get(source, spec.assumeRoleChain ?? [], {
      region: stsRegion,
      endpoint: stsEndpoint,
    });
    const caller = new Caller(this.#context, { service, sdk, region, endpoint, credentials: identity.credentials });
    return {
      region,
      partition,
      call: (operation, input, options) =>
        caller.call(operation, input, retryUnsafeCalls ? { ...options, repeatable: true } : options),
      accountId: () => (spec.skip_credentials_validation ? Promise.resolve(UNVALIDATED_ACCOUNT) : identity.accountId()),
    };
  }
}
