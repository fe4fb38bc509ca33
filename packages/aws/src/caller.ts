import { setMaxListeners } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import type { AwsCredentialIdentity } from "@smithy/types";
import type { Account } from "./accounts.ts";
import { ResponseTooLarge } from "./answers.ts";
import { classify, isExpiredToken, withoutCredentials } from "./classify.ts";
import type { Credentials } from "./credentials.ts";
import { AwsError, type AwsErrorClass } from "./errors.ts";
import { type EndpointConfig, preferGivenUrl } from "./fips.ts";
import type { Exchange, SharedHttp } from "./http.ts";
import { presignInPartition, type PresigningClient } from "./presign.ts";
import type { Admission, RateLimiter } from "./rate-limiter.ts";
import { secretsOf } from "./scrub.ts";

export type CommandConstructor = new (input: never) => object;

/** One service's SDK client, and the commands in use by operation name. */
export interface Sdk {
  Client: new (config: never) => object;
  commands: Record<string, CommandConstructor>;
}

interface SdkClient {
  config: { serviceId?: string; systemClockOffset?: number } & EndpointConfig;
  send(command: object, options: { abortSignal: AbortSignal }): Promise<Record<string, unknown>>;
}

/** One HTTP request. */
export interface CallInfo {
  service: string;
  /** The SDK's name for the service, such as RDS. */
  serviceId?: string | undefined;
  operation: string;
  seconds: number;
  errorCode?: string;
  errorClass?: AwsErrorClass;
}

/** A call that is not `repeatable` makes at most one request. */
export interface CallOptions extends Admission {
  /** The caller has already waited for this call's turn. */
  admitted?: boolean | undefined;
  /** What `accountId` gave. The call is not sent if the keys have since moved to another account. */
  account?: string | undefined;
  timeoutMs?: number | undefined;
}

/** What every caller of one connector has in common. */
export interface CallerContext {
  http: SharedHttp;
  timeoutMs: number;
  onCall?: ((info: CallInfo) => void) | undefined;
}

export interface Target {
  service: string;
  sdk: Sdk;
  region: string;
  /** Undefined leaves it to the SDK, which heeds AWS_ENDPOINT_URL. */
  endpoint: string | undefined;
  clientOptions?: object | undefined;
  credentials: Credentials;
  account?: Account;
  limiter?: () => RateLimiter;
  /** In place of the usual limit on one answer. */
  maxAnswerBytes?: number;
}

interface Call extends Admission {
  operation: string;
  input: object;
  account: string | undefined;
  timeoutMs: number;
  signal: AbortSignal;
}

/** Short, since the work queue does the long backoff. */
const RETRY_DELAYS_MS = [100, 400];
const TIMED_OUT = new Error("timed out");

/** Calls one service in one region as one identity. The SDK's own retries are always off. */
export class Caller {
  readonly #context: CallerContext;
  readonly #target: Target;
  #current: { identity: AwsCredentialIdentity; client: SdkClient } | undefined;

  constructor(context: CallerContext, target: Target) {
    this.#context = context;
    this.#target = target;
  }

  async call(operation: string, input: object, options: CallOptions): Promise<Record<string, unknown>> {
    const { repeatable, urgent, account, signal, timeoutMs = this.#context.timeoutMs } = options;
    if (signal !== undefined) setMaxListeners(0, signal);
    // Outside the timeout: waiting for our own turn says nothing about AWS.
    if (!options.admitted) await this.#target.limiter?.().admit(operation, options);
    // Not AbortSignal.any, which on Node 20 leaks for as long as the caller's signal lives.
    const controller = new AbortController();
    const abort = (): void => controller.abort();
    const timer = setTimeout(() => controller.abort(TIMED_OUT), timeoutMs);
    if (signal?.aborted) abort();
    signal?.addEventListener("abort", abort);
    try {
      const call = { operation, input, repeatable, urgent, account, timeoutMs, signal: controller.signal };
      return await this.#withRetries(call);
    } finally {
      clearTimeout(timer);
      signal?.removeEventListener("abort", abort);
    }
  }

  async #withRetries(call: Call): Promise<Record<string, unknown>> {
    const delays = call.repeatable ? [...RETRY_DELAYS_MS] : [];
    let mayHaveActed = false;
    for (;;) {
      const result = await this.#attempt(call);
      if ("output" in result) return result.output;
      // A refusal of the last try says nothing about an earlier one that went unanswered.
      mayHaveActed ||= result.error.outcome === "unknown";
      const delay = result.worthRetrying ? delays.shift() : undefined;
      if (delay === undefined || !(await this.#awaitRetry(call, delay * (0.5 + Math.random())))) {
        throw mayHaveActed ? result.error.with({ outcome: "unknown" }) : result.error;
      }
    }
  }

  /** False if the call was cut short meanwhile. */
  async #awaitRetry(call: Call, ms: number): Promise<boolean> {
    try {
      await sleep(ms, undefined, { signal: call.signal });
      await this.#target.limiter?.().admit(call.operation, call);
      return true;
    } catch {
      return false;
    }
  }

  async #attempt(
    call: Call,
  ): Promise<{ output: Record<string, unknown> } | { error: AwsError; worthRetrying: boolean }> {
    const { operation, input, repeatable, signal, timeoutMs } = call;
    const { credentials, maxAnswerBytes } = this.#target;
    const exchange: Exchange = { operation, repeatable, maxAnswerBytes, sent: false };
    let identity: AwsCredentialIdentity | undefined;
    let startedAt = 0;
    try {
      const command = this.#command(operation, input);
      signal.throwIfAborted();
      identity = await untilAborted(this.#keysFor(call), signal);
      startedAt = performance.now();
      this.#context.http.track(signal, exchange);
      const sending = this.#clientFor(identity).send(command, { abortSignal: signal });
      const { $metadata, ...output } = await untilAborted(sending, signal);
      this.#report(operation, startedAt);
      return { output };
    } catch (thrown) {
      // Credentials have had their own retries.
      if (thrown instanceof AwsError) return { error: withoutCredentials(thrown), worthRetrying: false };
      const interrupted = !signal.aborted ? undefined : signal.reason === TIMED_OUT ? "timeout" : "abort";
      const error = classify({ error: thrown, exchange, interrupted, timeoutMs, secrets: secretsOf(input, identity) });
      if (exchange.sent) this.#report(operation, startedAt, error);
      if (thrown instanceof ResponseTooLarge) return { error, worthRetrying: false };
      if (error.class === "throttled") this.#target.limiter?.().throttled(operation);
      const renewable = identity !== undefined && isExpiredToken(error) && credentials.discard(identity);
      return { error, worthRetrying: renewable || error.class === "throttled" || error.class === "transient" };
    }
  }

  async #keysFor({ account }: Call): Promise<AwsCredentialIdentity> {
    const keys = await this.#target.credentials.get();
    if (account !== undefined) await this.#target.account?.confirm?.(keys, account);
    return keys;
  }

  #command(operation: string, input: object): object {
    const { sdk, service } = this.#target;
    const Command = Object.hasOwn(sdk.commands, operation) ? sdk.commands[operation] : undefined;
    if (Command !== undefined) return new Command(input as never);
    const detail = `this provider was built without that ${service} operation`;
    throw new AwsError({ operation, code: "UnknownOperation", detail, class: "config", outcome: "none" });
  }

  /** A client is given fixed keys and replaced with them, so that the SDK keeps no second cache of credentials. */
  #clientFor(identity: AwsCredentialIdentity): SdkClient {
    if (this.#current?.identity === identity) return this.#current.client;
    const { accessKeyId, secretAccessKey, sessionToken } = identity;
    const { sdk, service, region, endpoint } = this.#target;
    const config = {
      ...this.#target.clientOptions,
      region,
      ...(endpoint !== undefined && { endpoint }),
      credentials: { accessKeyId, secretAccessKey, sessionToken },
      requestHandler: this.#context.http,
      maxAttempts: 1,
      // Pinned, since the environment could otherwise ask for hidden waits or a look at instance metadata.
      retryMode: "standard",
      defaultsMode: "standard",
      systemClockOffset: this.#current?.client.config.systemClockOffset ?? 0,
    };
    const client = new sdk.Client(config as never);
    preferGivenUrl((client as SdkClient).config);
    if (service === "rds") presignInPartition(client as PresigningClient, region);
    this.#current = { identity, client: client as SdkClient };
    return this.#current.client;
  }

  #report(operation: string, startedAt: number, error?: AwsError): void {
    const seconds = (performance.now() - startedAt) / 1000;
    try {
      const call = { service: this.#target.service, serviceId: this.#current?.client.config.serviceId, operation };
      this.#context.onCall?.({ ...call, seconds, ...(error && { errorCode: error.code, errorClass: error.class }) });
    } catch {
      // A fault in metrics must not turn an accepted create into a failed one.
    }
  }
}

/** Stops waiting on abort. Shared work, such as a fetch of credentials, goes on for its other callers. */
export function untilAborted<T>(work: Promise<T>, signal: AbortSignal): Promise<T> {
  return new Promise((resolve, reject) => {
    const abort = (): void => reject(signal.reason as Error);
    if (signal.aborted) abort();
    signal.addEventListener("abort", abort);
    void work.then(resolve, reject).finally(() => signal.removeEventListener("abort", abort));
  });
}
