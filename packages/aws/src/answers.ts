/** Reading an answer within limits, since a tenant's ProviderConfig chooses who sends it. */
import type { IncomingMessage } from "node:http";
import { AnswerRoom } from "./answer-room.ts";

const KIB = 1024;
const MIB = 1024 * KIB;
/** Far above a page of a hundred resources. Parsing takes several times as much. */
const MAX_ANSWER_BYTES = 16 * MIB;
/** An error's text is searched for secrets, and lives on in a condition. */
const MAX_ERROR_BYTES = 256 * KIB;
const MAX_UNFINISHED_BYTES = 128 * MIB;
/** Roughly what a Buffer costs beside its content, which counts when an answer comes a byte at a time. */
const CHUNK_BYTES = 256;

export class ResponseTooLarge extends Error {
  constructor(what: string, limit: number) {
    super(`${what} the limit of ${limit < MIB ? `${limit / KIB} KiB` : `${limit / MIB} MiB`}; check the endpoint`);
  }
}

export class Answers {
  readonly #room = new AnswerRoom(MAX_UNFINISHED_BYTES);

  /** Closes the connection of an answer that it refuses. */
  async read(answer: IncomingMessage, endpoint: string, maxBytes = MAX_ANSWER_BYTES): Promise<Buffer> {
    const limit = (answer.statusCode ?? 0) < 300 ? maxBytes : Math.min(maxBytes, MAX_ERROR_BYTES);
    const check = (bytes: number): void => {
      if (bytes <= limit) return;
      answer.destroy();
      throw new ResponseTooLarge("the answer is larger than", limit);
    };
    check(Number(answer.headers["content-length"] ?? 0));

    const space = this.#room.enter(endpoint, () =>
      answer.destroy(new ResponseTooLarge("the answers now arriving together exceed", MAX_UNFINISHED_BYTES)),
    );
    const chunks: Buffer[] = [];
    let bytes = 0;
    try {
      for await (const chunk of answer as AsyncIterable<Buffer>) {
        bytes += chunk.length;
        check(bytes);
        space.take(chunk.length + CHUNK_BYTES);
        chunks.push(chunk);
      }
      return Buffer.concat(chunks);
    } finally {
      space.release();
    }
  }
}
