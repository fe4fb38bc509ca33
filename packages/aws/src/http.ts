import { Agent as HttpAgent, type IncomingMessage } from "node:http";
import { Agent as HttpsAgent } from "node:https";
import { NodeHttpHandler } from "@smithy/node-http-handler";
import { Answers } from "./answers.ts";
import { isRead } from "./operations.ts";

type Request = Parameters<NodeHttpHandler["handle"]>[0];
type Handled = ReturnType<NodeHttpHandler["handle"]>;

/** How far one request got, which the SDK's errors do not tell. */
export interface Exchange {
  readonly operation: string;
  readonly repeatable: boolean;
  readonly maxAnswerBytes?: number | undefined;
  /** Handed to the network, so AWS may have acted on it. */
  sent: boolean;
  /** Set once a whole answer has arrived. */
  status?: number;
}

/** The request handler that all of a connector's SDK clients share, and with it their sockets. */
export class SharedHttp {
  readonly #keptAlive = handler(true);
  /** A kept socket may have just been closed by its peer, and that reset cannot be told from a lost answer. */
  readonly #fresh = handler(false);
  readonly #exchanges = new WeakMap<object, Exchange>();
  readonly #answers = new Answers();
  #closed = false;

  /** Records in `exchange` what becomes of the next request sent with `signal`. */
  track(signal: AbortSignal, exchange: Exchange): void {
    this.#exchanges.set(signal, exchange);
  }

  async handle(request: Request, { abortSignal }: { abortSignal?: AbortSignal } = {}): Handled {
    const exchange = abortSignal && this.#exchanges.get(abortSignal);
    if (exchange === undefined) throw new Error("the request was made outside a call");
    if (this.#closed) throw new Error("the connector is closed");
    abortSignal?.throwIfAborted();

    exchange.sent = true;
    const { response } = await (exchange.repeatable ? this.#keptAlive : this.#fresh).handle(request, { abortSignal });
    const endpoint = `${request.hostname}:${request.port ?? ""}`;
    const body = await this.#answers.read(response.body as IncomingMessage, endpoint, exchange.maxAnswerBytes);
    exchange.status = response.statusCode;
    if (isForeign(request, exchange.operation, response.statusCode, body)) throw new Error("not an answer from AWS");
    response.body = body;
    return { response };
  }

  close(): void {
    this.#closed = true;
    this.#keptAlive.destroy();
    this.#fresh.destroy();
  }
}

/** Sockets are not capped: the work queue bounds concurrency, and a cap would let one hung account starve another. */
function handler(keepAlive: boolean): NodeHttpHandler {
  const options = { keepAlive, maxFreeSockets: 32 };
  return new NodeHttpHandler({ httpAgent: new HttpAgent(options), httpsAgent: new HttpsAgent(options) });
}

/** The SDK reads a proxy's page, or nothing at all, as a success with no members, which looks like "none found". */
function isForeign(request: Request, operation: string, status: number, body: Buffer): boolean {
  const start = body.toString("utf8", 0, 512);
  if (/^\s*<(!doctype html|html)/i.test(start)) return true;
  if (status >= 300) return false;
  if (body.length === 0) return isRead(operation);
  const expectsXml = request.headers["content-type"]?.startsWith("application/x-www-form-urlencoded") ?? false;
  return expectsXml && !/<\w+Response[\s/>]/.test(start);
}
