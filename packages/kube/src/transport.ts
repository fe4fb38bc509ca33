import { type IncomingMessage, request as httpRequest } from "node:http";
import type { RequestOptions } from "node:https";
import { type ConnectionOptions, createSecureContext, type SecureContext } from "node:tls";
import { isDeepStrictEqual } from "node:util";
import { AgentPool, type ProxyChoice, trustFor } from "@hawser/network";
import { checkIpv6Support } from "./ipv6.ts";
import type { KubeConfig } from "./kubeconfig.ts";
import { IDLE_SOCKET_MS, type Incoming, Multiplexer, type Outgoing } from "./multiplexer.ts";
import { proxyOf, withoutProxy } from "./proxy.ts";

export interface HttpRequest {
  method: "GET" | "POST" | "PUT" | "PATCH" | "DELETE";
  path: string;
  query?: Record<string, string | number | boolean | undefined>;
  accept?: string;
  contentType?: string;
  body?: unknown;
}

/** `status` is undefined when no answer came. */
export interface RequestOutcome {
  host: string;
  method: string;
  status: number | undefined;
}

export interface TransportOptions {
  onRequest?: (outcome: RequestOutcome) => void;
  /** False ignores HTTPS_PROXY and HTTP_PROXY. A kubeconfig's proxy-url applies either way. */
  proxyVariables?: boolean;
}

type TlsOptions = Pick<RequestOptions, "ca" | "cert" | "key" | "rejectUnauthorized" | "servername">;

/** The connections that were made with one set of certificates. */
interface Pool {
  tls: TlsOptions;
  http1: AgentPool;
  http2: Multiplexer;
}

/** Tokens and certificates rotate, and KubeConfig only notices when it is asked. Asking reads their files. */
const CREDENTIALS_MS = 1000;
/** A leader that renewed its Lease late would have to exit. */
const LEASE_PATH = "/apis/coordination.k8s.io/";

/** Authenticated HTTP to one API server: HTTP/2 where it is reached directly and speaks that, or else HTTP/1.1. */
export class Transport {
  readonly #config: KubeConfig;
  readonly #server: URL;
  readonly #onRequest: ((outcome: RequestOutcome) => void) | undefined;
  readonly #proxyFor: ProxyChoice;
  /** DISABLE_HTTP2 is the switch of Kubernetes' own clients. */
  readonly #allowsHttp2 = !process.env.DISABLE_HTTP2;
  #current: { pool: Pool; headers: Record<string, string>; until: number } | undefined;
  /** Includes replaced pools whose sockets are still open. */
  readonly #pools = new Set<Pool>();
  #closed = false;

  constructor(config: KubeConfig, { onRequest, proxyVariables = true }: TransportOptions) {
    const cluster = config.getCurrentCluster();
    if (cluster === null) throw new Error("The kubeconfig has no current cluster");
    this.#config = withoutProxy(config);
    this.#onRequest = onRequest;
    this.#server = new URL(cluster.server);
    this.#proxyFor = proxyOf(cluster, proxyVariables);
    if (!cluster.skipTLSVerify && !cluster.tlsServerName) checkIpv6Support(this.#server);
  }

  async send(request: HttpRequest, signal: AbortSignal): Promise<Incoming> {
    const credentials = await this.#credentials();
    if (this.#closed) throw new Error("the client is closed");
    const { pool } = credentials;
    const triesHttp2 = this.#allowsHttp2 && this.#server.protocol === "https:" && !this.#proxyFor(this.#server);
    signal.throwIfAborted();

    const outgoing = this.#outgoing(request, credentials.headers);
    let response: Incoming | undefined;
    try {
      if (triesHttp2) response = await pool.http2.send(outgoing, signal);
      response ??= await this.#sendHttp1(pool, outgoing, signal);
      if (response.status === 401) credentials.until = 0;
      return response;
    } finally {
      this.#onRequest?.({ host: this.#server.host, method: request.method, status: response?.status });
    }
  }

  close(): Promise<void> {
    this.#closed = true;
    for (const { http1, http2 } of this.#pools) for (const connections of [http1, http2]) connections.close();
    return Promise.resolve();
  }

  #outgoing(
    { method, path, query, accept, contentType, body }: HttpRequest,
    identity: Record<string, string>,
  ): Outgoing {
    const text = body === undefined ? undefined : JSON.stringify(body);
    const headers: Record<string, string> = {
      accept: accept ?? "application/json",
      "user-agent": "hawser",
      ...identity,
    };
    if (text !== undefined) {
      headers["content-type"] = contentType ?? "application/json";
      // Node adds no length to a DELETE by itself.
      headers["content-length"] = String(Buffer.byteLength(text));
    }
    return {
      method,
      path: this.#server.pathname.replace(/\/$/, "") + path + queryString(query),
      headers,
      body: text,
      skipsQueue: query?.watch === true || path.startsWith(LEASE_PATH),
    };
  }

  async #sendHttp1(
    { http1, tls }: Pool,
    { method, path, headers, body }: Outgoing,
    signal: AbortSignal,
  ): Promise<Incoming> {
    const { agent } = await http1.agentFor(this.#server);
    const settings = { agent, method, path, headers, signal, ...(tls.servername && { servername: tls.servername }) };
    const response = await new Promise<IncomingMessage>((resolve, reject) =>
      httpRequest(this.#server, settings, resolve).on("error", reject).end(body),
    );
    const { statusCode: status = 0 } = response;
    return { status, retryAfter: response.headers["retry-after"], body: response.setEncoding("utf8") };
  }

  async #credentials(): Promise<{ pool: Pool; headers: Record<string, string>; until: number }> {
    if (this.#current && performance.now() < this.#current.until) return this.#current;
    const options: RequestOptions = {};
    await this.#config.applyToHTTPSOptions(options);
    const headers: Record<string, string> = {};
    for (const [name, value] of Object.entries(options.headers ?? {}))
      headers[name.toLowerCase()] = String(value).trim();
    if (options.auth) headers.authorization = `Basic ${Buffer.from(options.auth).toString("base64")}`;
    return (this.#current = { pool: this.#poolFor(options), headers, until: performance.now() + CREDENTIALS_MS });
  }

  #poolFor({ ca, cert, key, rejectUnauthorized = true, servername }: RequestOptions): Pool {
    const tls = { ca, cert, key, rejectUnauthorized, servername };
    if (this.#current !== undefined && isDeepStrictEqual(this.#current.pool.tls, tls)) return this.#current.pool;

    for (const pool of this.#pools) if (!pool.http1.hasSockets && !pool.http2.hasSockets) this.#pools.delete(pool);
    // One context for all sockets, where each would otherwise parse the certificates and keep its own.
    let secureContext: SecureContext | undefined;
    const settings = (): ConnectionOptions => ({
      rejectUnauthorized,
      secureContext: (secureContext ??= contextOf(tls)),
    });
    const http1 = new AgentPool({
      proxyFor: this.#proxyFor,
      // The timeout closes only a socket that is not in use, so a quiet watch outlasts it.
      pooling: { keepAlive: true, timeout: IDLE_SOCKET_MS },
      tls: settings,
      proxyContext: () => contextOf({}),
    });
    const named = (): ConnectionOptions => ({ ...settings(), ...(servername && { servername }) });
    const pool = { tls, http1, http2: new Multiplexer(this.#server, named) };
    this.#pools.add(pool);
    return pool;
  }
}

/** Where the kubeconfig names no authority, the system's apply. */
function contextOf({ ca, cert, key }: TlsOptions): SecureContext {
  return createSecureContext({ ...(ca ? { ca } : trustFor().tls), cert, key });
}

function queryString(query: HttpRequest["query"] = {}): string {
  const pairs = Object.entries(query).flatMap(([name, value]) =>
    value === undefined ? [] : [`${name}=${encodeURIComponent(value)}`],
  );
  return pairs.length === 0 ? "" : `?${pairs.join("&")}`;
}
