import type { CaBundle } from "@hawser/network";
import { Caller, type CallerContext, type CallInfo, type CallOptions, type Sdk } from "./caller.ts";
import { ContentCache } from "./content-cache.ts";
import { endpointFor, stsEndpointFor } from "./endpoint.ts";
import { SharedHttp } from "./http.ts";
import { Identities } from "./identities.ts";
import type { ProviderConfigSpec, ReadSecret } from "./provider-config.ts";
import { type Admission, type RateLimit, RateLimiter } from "./rate-limiter.ts";
import { homeRegionOf, partitionOf } from "./region.ts";
import { sourceOf, type Source } from "./source.ts";
import { checkUntrusted } from "./untrusted.ts";

/** A regional service that takes some of a connector's operations. Their commands are among the connector's own. */
export interface SecondService extends Pick<AwsConnectorOptions, "service" | "rateLimits"> {
  Client: Sdk["Client"];
  operations: readonly string[];
}

export interface AwsConnectorOptions {
  /** Terraform's name for the service, such as "rds". */
  service: string;
  sdk: Sdk;
  /** The service has no regions. A session's region then tells only the partition, and may be empty. */
  regionless?: boolean | undefined;
  second?: SecondService | undefined;
  /** Options of the SDK's client that follow from the config, such as S3's `forcePathStyle`. */
  clientOptions?: ((spec: ProviderConfigSpec) => object) | undefined;
  /** Told of every HTTP request: each retry, and those to STS. */
  onCall?: ((info: CallInfo) => void) | undefined;
  /** For a whole call, credentials and retries included. 25 s by default. */
  timeoutMs?: number | undefined;
  /** How many sessions are kept. 256 by default. */
  maxSessions?: number | undefined;
  /** Kept to in each account and region. None by default. */
  rateLimits?: readonly RateLimit[] | undefined;
  /** The authorities to trust where AWS_CA_BUNDLE is not set. The system's by default. */
  caBundle?: CaBundle | undefined;
  /** Has no effect: a call that is not safe to repeat is never retried. The first release had it for a test. */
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
  /** Waits for the turn of a call that is then made as `admitted`. Rejects only with an AwsError. */
  admit(operation: string, admission: Admission): Promise<void>;
  /** Of the keys now in use. Pass it to later calls as `account` to keep them there. */
  accountId(): Promise<string>;
}

/** Stands for the account of a ProviderConfig that may not ask for it. */
export const UNVALIDATED_ACCOUNT = "000000000000";

/** Turns a ProviderConfig into a way of calling one AWS service, and perhaps a second. */
export class AwsConnector {
  readonly #options: AwsConnectorOptions;
  readonly #context: CallerContext;
  readonly #identities: Identities;
  readonly #sessions: ContentCache<AwsSession>;
  /** By account and region. Never evicted, since sessions hold on to theirs. */
  readonly #limiters = new Map<string, RateLimiter>();
  readonly #second: AwsConnector | undefined;
  readonly #joined = new WeakMap<AwsSession, AwsSession>();

  constructor(options: AwsConnectorOptions) {
    this.#options = options;
    this.#context = {
      http: new SharedHttp(options.caBundle),
      timeoutMs: options.timeoutMs ?? 25_000,
      onCall: options.onCall,
    };
    this.#identities = new Identities(this.#context);
    this.#sessions = new ContentCache(options.maxSessions ?? 256);
    const { second, sdk, regionless, clientOptions, rateLimits, ...common } = options;
    this.#second =
      second &&
      new AwsConnector({
        ...common,
        service: second.service,
        sdk: { ...sdk, Client: second.Client },
        rateLimits: second.rateLimits,
      });
  }

  /** Checks the config and sends nothing, so it is cheap enough for every reconcile. */
  async connect(options: ConnectOptions): Promise<AwsSession> {
    const { spec, region: given, readSecret, untrusted } = options;
    const region = this.#options.regionless ? homeRegionOf(spec, given) : given;
    const source = await sourceOf(spec, readSecret);
    if (untrusted) checkUntrusted(spec, source);
    // The session outlives this call, and must not change if the caller's spec does.
    const session = this.#sessions.obtain([spec, source, region], () =>
      this.#open(structuredClone(spec), source, region),
    );
    return this.#second && given !== "" ? this.#join(session, await this.#second.connect(options)) : session;
  }

  /** Ends every connection, failing any call still under way. */
  close(): void {
    this.#context.http.close();
    this.#sessions.clear();
    this.#identities.clear();
    this.#second?.close();
  }

  /** Each operation goes to its own service's endpoint, under that service's limits. */
  #join(first: AwsSession, second: AwsSession): AwsSession {
    const sessionFor = (operation: string): AwsSession =>
      this.#options.second?.operations.includes(operation) ? second : first;
    const joined: AwsSession = this.#joined.get(second) ?? {
      ...second,
      call: (operation, input, options) => sessionFor(operation).call(operation, input, options),
      admit: (operation, admission) => sessionFor(operation).admit(operation, admission),
    };
    this.#joined.set(second, joined);
    return joined;
  }

  #open(spec: ProviderConfigSpec, source: Source, region: string): AwsSession {
    const { service, sdk, rateLimits = [], regionless, clientOptions } = this.#options;
    const partition = partitionOf(region, spec);
    const endpoint = endpointFor(spec.endpoint, service, region, regionless);
    const stsEndpoint = stsEndpointFor(spec, region);
    // Given a URL, an SDK client uses its region only to sign.
    const stsRegion = (stsEndpoint !== undefined && spec.endpoint?.signingRegion) || region;
    const identity = this.#identities.get(source, spec.assumeRoleChain ?? [], {
      region: stsRegion,
      endpoint: stsEndpoint,
    });
    let own: RateLimiter | undefined;
    const limiter = (): RateLimiter => {
      // Asking for the account only to pace a call would make every call depend on STS.
      const account = identity.account.known;
      if (account === undefined) return (own ??= new RateLimiter(rateLimits));
      const key = `${account} ${region}`;
      const shared = this.#limiters.get(key) ?? own ?? new RateLimiter(rateLimits);
      this.#limiters.set(key, shared);
      // Or an account that the keys move to would inherit this one's.
      own = undefined;
      return shared;
    };
    const target = { service, sdk, region, endpoint, clientOptions: clientOptions?.(spec), ...identity, limiter };
    const caller = new Caller(this.#context, target);
    return {
      region,
      partition,
      call: (operation, input, options) => caller.call(operation, input, options),
      admit: (operation, admission) => limiter().admit(operation, admission),
      accountId: () =>
        spec.skip_credentials_validation ? Promise.resolve(UNVALIDATED_ACCOUNT) : identity.account.id(),
    };
  }
}
