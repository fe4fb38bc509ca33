import { isUtf8 } from "node:buffer";
import type { IncomingMessage } from "node:http";
import { buffer } from "node:stream/consumers";
import type { Body, WireRequest } from "./protocol.ts";

const utf8 = new TextDecoder("utf-8", { ignoreBOM: true });

export function bodyOf(content: Uint8Array | string): Body {
  if (typeof content === "string") return { body: content };
  return isUtf8(content) ? { body: utf8.decode(content) } : { body: "", bytes: content };
}

export const bytesOf = ({ body, bytes }: Body): Uint8Array => bytes ?? Buffer.from(body);

/** Each chunk has a line with its size before it. After the empty one come checksums, which nothing here checks. */
function joinChunks(framed: Buffer): Buffer {
  const chunks: Buffer[] = [];
  for (let at = 0; ;) {
    const start = framed.indexOf("\r\n", at) + 2;
    const size = parseInt(framed.toString("latin1", at, start), 16);
    if (!(size > 0)) return Buffer.concat(chunks);
    chunks.push(framed.subarray(start, start + size));
    at = start + size + 2;
  }
}

/** The request as if its body had been sent whole, which the SDKs do not do with a stream. */
export async function readRequest(incoming: IncomingMessage): Promise<WireRequest> {
  const { method = "GET", url = "/", headers } = incoming;
  const content = await buffer(incoming);
  const encodings = headers["content-encoding"]?.split(/,\s*/) ?? [];
  if (!encodings.includes("aws-chunked")) return { method, url, headers, ...bodyOf(content) };
  const whole = joinChunks(content);
  const encoding = encodings.filter((each) => each !== "aws-chunked").join(",") || undefined;
  const unframed = { ...headers, "content-encoding": encoding, "content-length": String(whole.length) };
  return { method, url, headers: unframed, ...bodyOf(whole) };
}
