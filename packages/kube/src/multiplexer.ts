/** HTTP/2 to one server. A provider holds a watch for each kind, and HTTP/1.1 would take a connection for each. */
import { once } from "node:events";
import { type ClientHttp2Session, type ClientHttp2Stream, connect, constants } from "node:http2";
import { isIP } from "node:net";
import { type ConnectionOptions, connect as connectTls } from "node:tls";
import pLimit from "p-limit";
import { sleep } from "./timing.ts";

export interface Outgoing {
  method: string;
  path: string;
  headers: Record<string, string>;
  body: string | undefined;
  /** It never waits for other requests to end. */
  skipsQueue: boolean;
}

export interface Incoming {
  status: number;
  retryAfter: string | undefined;
  /** Throws if the answer is cut short. */
  body: AsyncIterable<string>;
}

export interface MultiplexerTimings {
  /** How long a connection with no stream is kept. */
  idleMs: number;
  connectMs: number;
  /** How long the server has to answer a ping. */
  pingMs: number;
}

interface Connection {
  session: ClientHttp2Session;
  streams: number;
  idle?: NodeJS.Timeout;
  /** Settles once a ping has shown whether it is alive. */
  check?: Promise<void> | undefined;
}

/** Shorter than the API server and its proxies keep one, so that we seldom write to a socket that is closing. */
export const IDLE_SOCKET_MS = 30_000;
const TIMINGS: MultiplexerTimings = { idleMs: IDLE_SOCKET_MS, connectMs: 10_000, pingMs: 2000 };
/** The API server takes 100 streams on a connection, so these and the watches of the largest family fit in four. */
export const MAX_REQUESTS = 150;
/** The default of 64 KiB would spend a round trip on every few objects of a list. */
const WINDOW_BYTES = { stream: 2 ** 20, connection: 2 ** 24 };
/** In MB. Node's default of 10 would refuse streams while a few large writes are under way. */
const MAX_SESSION_MEMORY = 256;

export class Multiplexer {
  readonly #server: URL;
  readonly #tls: () => ConnectionOptions;
  readonly #timings: MultiplexerTimings;
  /** Those that take new streams, oldest first, so that the newer ones fall idle after a burst. */
  readonly #usable = new Set<Connection>();
  readonly #sessions = new Set<ClientHttp2Session>();
  readonly #limit = pLimit(MAX_REQUESTS);
  readonly #closed = new AbortController();
  #connecting: Promise<void> | undefined;
  #isRefused = false;

  constructor(server: URL, tls: () => ConnectionOptions, timings: Partial<MultiplexerTimings> = {}) {
    this.#server = server;
    this.#tls = tls;
    this.#timings = { ...TIMINGS, ...timings };
  }

  get hasSockets(): boolean {
    return this.#sessions.size > 0 || this.#connecting !== undefined;
  }

  /** Resolves to undefined, having sent nothing, if the server speaks only HTTP/1.1. */
  async send(request: Outgoing, signal: AbortSignal): Promise<Incoming | undefined> {
    try {
      return await this.#sendOnce(request, signal);
    } catch (error) {
      // A server that is going away refuses a stream before it acts on it, so even a write is safe to send again.
      if (!(error instanceof RefusedStream)) throw error;
      return this.#sendOnce(request, signal);
    }
  }

  /** Ends every connection. */
  close(): void {
    this.#closed.abort(new Error("the client is closed"));
    for (const session of this.#sessions) session.destroy(this.#closed.signal.reason as Error);
  }

  async #sendOnce(request: Outgoing, signal: AbortSignal): Promise<Incoming | undefined> {
    if (this.#isRefused) return undefined;
    const release = request.skipsQueue ? undefined : await this.#turn();
    let stream: ClientHttp2Stream | undefined;
    try {
      stream = await this.#open(request, signal);
    } finally {
      if (!stream) release?.();
      else if (release) stream.once("close", release);
    }
    return stream && answerTo(stream, request.body);
  }

  /** Resolves to the function that ends the turn. */
  #turn(): Promise<() => void> {
    return new Promise((begin) => void this.#limit(() => new Promise<void>((end) => begin(end))));
  }

  async #open(request: Outgoing, signal: AbortSignal): Promise<ClientHttp2Stream | undefined> {
    for (;;) {
      signal.throwIfAborted();
      this.#closed.signal.throwIfAborted();
      if (this.#isRefused) return undefined;
      const connection = [...this.#usable].find(hasRoom);
      if (connection && !connection.check) return this.#streamOn(connection, request, signal);
      await (connection?.check ?? (this.#connecting ??= this.#connect().finally(() => (this.#connecting = undefined))));
    }
  }

  #streamOn(connection: Connection, { method, path, headers, body }: Outgoing, signal: AbortSignal): ClientHttp2Stream {
    const { session } = connection;
    const stream = session.request({ ":method": method, ":path": path, ...headers }, { endStream: body === undefined });
    const abort = (): void => {
      stream.destroy(signal.reason as Error);
      connection.check ??= this.#check(connection).finally(() => (connection.check = undefined));
    };
    signal.addEventListener("abort", abort);
    if (connection.streams++ === 0) session.ref();
    stream.once("close", () => {
      signal.removeEventListener("abort", abort);
      if (--connection.streams > 0) return;
      session.unref();
      connection.idle?.refresh();
    });
    return stream;
  }

  /** Giving up on a stream leaves its connection open, and a dead one would swallow every later request too. */
  async #check(connection: Connection): Promise<void> {
    const { session } = connection;
    if (session.closed || session.destroyed) return;
    const answered = new AbortController();
    session.ping(() => answered.abort());
    await sleep(this.#timings.pingMs, answered.signal);
    // Its other streams have deadlines of their own, and may yet be answered by a server that is only slow.
    if (!answered.signal.aborted) this.#usable.delete(connection);
  }

  async #connect(): Promise<void> {
    const host = this.#server.hostname.replace(/^\[|\]$/g, "");
    const address = { host, port: Number(this.#server.port || 443), ...(!isIP(host) && { servername: host }) };
    const socket = connectTls({ ...address, ALPNProtocols: ["h2", "http/1.1"], ...this.#tls() }).setNoDelay();
    const end = (): void => void socket.destroy(new Error("the connection was not made in time"));
    const timer = setTimeout(end, this.#timings.connectMs);
    this.#closed.signal.addEventListener("abort", end);
    try {
      await once(socket, "secureConnect");
      this.#isRefused = socket.alpnProtocol !== "h2";
      if (this.#isRefused) {
        socket.destroy();
        return;
      }
      const settings = { enablePush: false, initialWindowSize: WINDOW_BYTES.stream };
      const options = { createConnection: () => socket, settings, maxSessionMemory: MAX_SESSION_MEMORY };
      await this.#take(connect(this.#server.origin, options));
    } finally {
      clearTimeout(timer);
      this.#closed.signal.removeEventListener("abort", end);
    }
  }

  /** Resolves once the server has said how many streams it takes. */
  #take(session: ClientHttp2Session): Promise<void> {
    const connection: Connection = { session, streams: 0 };
    const endIfIdle = (): void => {
      if (connection.streams === 0) session.destroy();
    };
    this.#sessions.add(session);
    return new Promise((resolve, reject) => {
      // Once it is in use, its streams report its errors.
      session.on("error", reject);
      session.once("close", () => {
        clearTimeout(connection.idle);
        this.#sessions.delete(session);
        this.#usable.delete(connection);
        reject(new Error("the server closed the connection"));
      });
      session.once("remoteSettings", () => {
        session.setLocalWindowSize(WINDOW_BYTES.connection);
        session.unref();
        connection.idle = setTimeout(endIfIdle, this.#timings.idleMs).unref();
        this.#usable.add(connection);
        resolve();
      });
    });
  }
}

/** A server's limit of zero holds for a while only, and Node keeps a stream back until then. */
const hasRoom = ({ session, streams }: Connection): boolean =>
  !session.closed && !session.destroyed && streams < Math.max(1, session.remoteSettings.maxConcurrentStreams ?? 1);

class RefusedStream extends Error {}

function answerTo(stream: ClientHttp2Stream, body: string | undefined): Promise<Incoming> {
  return new Promise((resolve, reject) => {
    const fail = (error = new Error("the connection was closed")): void =>
      reject(stream.rstCode === constants.NGHTTP2_REFUSED_STREAM ? new RefusedStream(error.message) : error);
    const unanswered = (): void => fail();
    stream.on("error", fail).once("close", unanswered);
    stream.once("response", (headers) => {
      stream.off("close", unanswered);
      resolve({ status: headers[":status"] ?? 0, retryAfter: headers["retry-after"], body: whole(stream) });
    });
    if (body !== undefined) stream.end(body);
  });
}

/** Node ends a stream that was cancelled, or whose connection was lost, as it ends a whole one. */
async function* whole(stream: ClientHttp2Stream): AsyncGenerator<string> {
  yield* stream.setEncoding("utf8") as AsyncIterable<string>;
  if (stream.rstCode) throw new Error("the answer was cut short");
}
