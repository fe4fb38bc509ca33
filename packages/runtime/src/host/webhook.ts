import { existsSync } from "node:fs";
import type { IncomingMessage } from "node:http";
import { createServer } from "node:https";
import type { Logger } from "@hawser/kube";
import { certificatePath, followKeyPair, readKeyPair } from "./certificates.ts";
import { answerReview, parseReview } from "./conversion-review.ts";
import type { Conversion } from "./conversion.ts";
import { FLAGS } from "./flags.ts";
import { listen, type Listener, type Reply, router } from "./listener.ts";
import type { ProviderOptions } from "./options.ts";

/** The API server sends a whole list page in one review. This is room for 500 objects of 128 KiB. */
export const MAX_REVIEW_BYTES = 64 * 2 ** 20;

/** Longer than the API server keeps an idle connection (90 s), so that we never close one as it is being reused. */
const KEEP_ALIVE_MS = 120_000;

/** Serves /convert over TLS, unless the options turn the webhook off. */
export async function startWebhook(
  conversions: Conversion[],
  { certsDir, certsDirIsDefault, webhookHost, webhookPort }: ProviderOptions,
  log: Logger,
): Promise<Listener | undefined> {
  if (certsDir === "") return undefined;
  if (certsDirIsDefault && !existsSync(certificatePath(certsDir))) {
    log.warn(`Starting without the conversion webhook: ${certsDir} holds no certificate; set --certs-dir to serve it`);
    return undefined;
  }
  const pair = await readKeyPair(certsDir);
  const server = createServer(pair, router({ "/convert": (request) => convert(conversions, request) }));
  server.keepAliveTimeout = KEEP_ALIVE_MS;
  const listener = await listen(server, { host: webhookHost, port: webhookPort }, FLAGS.webhookPort.name);
  followKeyPair(server, certsDir, pair, log);
  return listener;
}

async function convert(conversions: Conversion[], request: IncomingMessage): Promise<Reply> {
  if (request.method !== "POST") return { status: 405, body: "POST a ConversionReview\n" };
  const body = await readBody(request);
  if (body === undefined) return { status: 413, body: `the body is over ${MAX_REVIEW_BYTES / 2 ** 20} MiB\n` };
  const review = parseReview(body);
  if (review === undefined)
    return { status: 400, body: "the body is not an apiextensions.k8s.io/v1 ConversionReview\n" };
  return { status: 200, contentType: "application/json", body: JSON.stringify(answerReview(conversions, review)) };
}

/** Undefined when it is too large. The rest is then discarded as it arrives, so that the sender can read our answer. */
function readBody(request: IncomingMessage): Promise<string | undefined> {
  if (Number(request.headers["content-length"]) > MAX_REVIEW_BYTES) return Promise.resolve(undefined);
  return new Promise((resolve, reject) => {
    const chunks: Buffer[] = [];
    let size = 0;
    request.on("error", reject);
    request.on("end", () => resolve(Buffer.concat(chunks.splice(0)).toString()));
    request.on("data", (chunk: Buffer) => {
      size += chunk.length;
      chunks.push(chunk);
      if (size <= MAX_REVIEW_BYTES) return;
      chunks.length = 0;
      resolve(undefined);
    });
  });
}
