/** Sends requests under a deadline, and reads their answers. `action` names a request in its errors. */
import { KubeError, messageOf } from "./errors.ts";
import type { Incoming } from "./multiplexer.ts";
import { type Answer, refusal, secretValuesIn } from "./status.ts";
import { Deadline, sleep } from "./timing.ts";
import type { HttpRequest, Transport } from "./transport.ts";

export interface CallOptions {
  signal?: AbortSignal | undefined;
  timeoutMs?: number | undefined;
}

interface StreamOptions {
  signal?: AbortSignal | undefined;
  stallMs?: number | undefined;
  onOpen?: () => void;
}

const THROTTLE_RETRIES = 4;

export class Requests {
  readonly #transport: Transport;
  readonly #timeoutMs: number;

  constructor(transport: Transport, timeoutMs: number) {
    this.#transport = transport;
    this.#timeoutMs = timeoutMs;
  }

  async json(action: string, request: HttpRequest, options: CallOptions, sensitive = false): Promise<unknown> {
    for (let retries = 0; ; retries++) {
      const answer = await this.#exchange(action, request, options);
      if (answer.status >= 200 && answer.status < 300) return parseJson(action, answer.text);
      const error = refusal(action, answer, sensitive ? secretValuesIn(request.body) : []);
      // A 429 is refused before it is acted on, so even a write is safe to send again.
      if (error.status !== 429 || retries === THROTTLE_RETRIES) throw error;
      await sleep((error.retryAfterMs ?? 1000) + Math.random() * 100, options.signal);
    }
  }

  /** A long answer, which may take any time so long as it is never silent for `stallMs`. */
  async *chunks(
    action: string,
    request: HttpRequest,
    { signal, stallMs = this.#timeoutMs, onOpen }: StreamOptions,
  ): AsyncGenerator<string> {
    const deadline = new Deadline(stallMs, signal);
    try {
      const response = await deadline.race(this.#transport.send(request, deadline.signal));
      if (response.status !== 200) throw refusal(action, await answerOf(response));
      onOpen?.();
      for await (const chunk of response.body) {
        deadline.extend();
        yield chunk;
      }
    } catch (error) {
      signal?.throwIfAborted();
      throw unanswered(action, error, deadline, stallMs);
    } finally {
      deadline.dispose();
    }
  }

  /** Whole lines only: what a cut connection leaves unfinished is dropped. */
  async *lines(action: string, request: HttpRequest, options: StreamOptions): AsyncGenerator<string> {
    let unfinished = "";
    for await (const chunk of this.chunks(action, request, options)) {
      const parts = chunk.split("\n");
      parts[0] = unfinished + (parts[0] ?? "");
      unfinished = parts.pop() ?? "";
      yield* parts.filter((line) => line !== "");
    }
  }

  async #exchange(
    action: string,
    request: HttpRequest,
    { signal, timeoutMs = this.#timeoutMs }: CallOptions,
  ): Promise<Answer> {
    const deadline = new Deadline(timeoutMs, signal);
    try {
      return await answerOf(await deadline.race(this.#transport.send(request, deadline.signal)));
    } catch (error) {
      signal?.throwIfAborted();
      throw unanswered(action, error, deadline, timeoutMs);
    } finally {
      deadline.dispose();
    }
  }
}

export function parseJson(action: string, text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    // The parser's own message quotes the text, which may be part of a Secret.
    throw new KubeError(0, "InvalidResponse", `${action}: the answer is not JSON`);
  }
}

async function answerOf({ status, retryAfter, body }: Incoming): Promise<Answer> {
  let text = "";
  for await (const chunk of body) text += chunk;
  return { status, text, retryAfter };
}

function unanswered(action: string, error: unknown, deadline: Deadline, limitMs: number): KubeError {
  if (error instanceof KubeError) return error;
  if (deadline.signal.aborted) return new KubeError(0, "Timeout", `${action}: no answer in ${limitMs / 1000}s`);
  return new KubeError(0, "ConnectionFailed", `${action}: ${messageOf(error)}`, { cause: error });
}
