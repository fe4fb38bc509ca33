import type { RequestOptions } from "node:https";
import { isDeepStrictEqual } from "node:util";
import { Pool, type Dispatcher } from "undici";
import type { KubeConfig } from "./kubeconfig.ts";

export interface HttpRequest {
  method: "GET" | "POST" | "PUT" | "PATCH" | "DELETE";
  path: string;
  query?: Record<string, string | number | boolean | undefined>;
  accept?: string;
  contentType?: string;
  body?: unknown;
}

type TlsOptions = Pick<RequestOptions, "ca" | "cert" | "key" | "rejectUnauthorized">;

/** Authenticated HTTP to one API server, over connections that are kept alive. */
export class Transport {
  readonly #config: KubeConfig;
  readonly #server: URL;
  #current: { pool: Pool; tls: TlsOptions } | undefined;
  /** Includes replaced pools that are still draining. */
  readonly #pools = new Set<Pool>();
  #closed = false;

  constructor(config: KubeConfig) {
    const cluster = config.getCurrentCluster();
    if (cluster === null) throw new Error("The kubeconfig has no current cluster");
    if (cluster.proxyUrl) throw new Error("The kubeconfig's proxy-url is not supported");
    this.#config = config;
    this.#server = new URL(cluster.server);
  }

  async send(request: HttpRequest, signal: AbortSignal): Promise<Dispatcher.ResponseData> {
    // Tokens and certificates rotate, and KubeConfig only notices when it is asked.
    const options: RequestOptions = {};
    await this.#config.applyToHTTPSOptions(options);
    signal.throwIfAborted();

    const headers: Record<string, string> = { accept: request.accept ?? "application/json", "user-agent": "hawser" };
    for (const [name, value] of Object.entries(options.headers ?? {})) headers[name] = String(value).trim();
    if (options.auth) headers.Authorization = `Basic ${Buffer.from(options.auth).toString("base64")}`;
    if (request.body !== undefined) headers["content-type"] = request.contentType ?? "application/json";

    return this.#poolFor(options).request({
      method: request.method,
      path: this.#server.pathname.replace(/\/$/, "") + request.path + queryString(request.query),
      headers,
      body: request.body === undefined ? null : JSON.stringify(request.body),
      signal,
      ...(options.servername && { servername: options.servername }),
    });
  }

  async close(): Promise<void> {
    this.#closed = true;
    await Promise.all([...this.#pools].map((pool) => pool.destroy()));
  }

  #poolFor({ ca, cert, key, rejectUnauthorized = true }: RequestOptions): Pool {
    if (this.#closed) throw new Error("the client is closed");
    const tls = { ca, cert, key, rejectUnauthorized };
    const previous = this.#current;
    if (previous !== undefined && isDeepStrictEqual(previous.tls, tls)) return previous.pool;

    const forget = (): boolean => previous !== undefined && this.#pools.delete(previous.pool);
    previous?.pool.close().then(forget, forget);
    // Callers set their own deadlines, and a quiet watch must outlast undici's.
    const pool = new Pool(this.#server.origin, {
      connect: tls,
      keepAliveTimeout: 30_000,
      headersTimeout: 0,
      bodyTimeout: 0,
    });
    this.#pools.add(pool);
    this.#current = { pool, tls };
    return pool;
  }
}

function queryString(query: HttpRequest["query"] = {}): string {
  const pairs = Object.entries(query).flatMap(([name, value]) =>
    value === undefined ? [] : [`${name}=${encodeURIComponent(value)}`],
  );
  return pairs.length === 0 ? "" : `?${pairs.join("&")}`;
}
