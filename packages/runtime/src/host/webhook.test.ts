import { once } from "node:events";
import { mkdtemp, rm } from "node:fs/promises";
import { request } from "node:https";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { expect, onTestFinished, test } from "vitest";
import { eventually, recordingLog } from "../../../kube/test/cluster.ts";
import { createCertificateAuthority, writeCertificates } from "../../../sandbox/src/certificates.ts";
import { parseOptions } from "./options.ts";
import { WIDGET_CONVERSION } from "./test/widget.ts";
import { MAX_REVIEW_BYTES, startWebhook } from "./webhook.ts";

const optionsFor = (folder: string) =>
  parseOptions(["--webhook-host=127.0.0.1", "--webhook-port=0", `--certs-dir=${folder}`], {});

async function tempFolder() {
  const folder = await mkdtemp(join(tmpdir(), "hawser-webhook-"));
  onTestFinished(() => rm(folder, { recursive: true }));
  return folder;
}

async function issueInto(folder: string) {
  const authority = await createCertificateAuthority();
  await writeCertificates(folder, authority.cert, await authority.issue("127.0.0.1"));
  return authority.cert;
}

async function start() {
  const folder = await tempFolder();
  const firstCa = await issueInto(folder);
  const log = recordingLog();
  const webhook = (await startWebhook([WIDGET_CONVERSION], optionsFor(folder), log))!;
  onTestFinished(() => webhook.close());
  const open = (options = {}) =>
    request(`https://127.0.0.1:${webhook.port}/convert?timeout=30s`, {
      method: "POST",
      ca: firstCa,
      agent: false,
      ...options,
    });
  const post = async (body: string, options = {}) => {
    const [response] = await once(open(options).end(body), "response");
    return { status: response.statusCode, body: await text(response) };
  };
  return { folder, log, open, post };
}

const review = (objects: unknown) =>
  JSON.stringify({
    apiVersion: "apiextensions.k8s.io/v1",
    kind: "ConversionReview",
    request: { uid: "u", desiredAPIVersion: "example.test/v2", objects },
  });

test("malformed input is refused, and an unknown kind fails its review", async () => {
  const { post } = await start();
  for (const body of ["", "{", "null", "{}", review(null), review([null]), review([{}])]) {
    expect((await post(body)).status, body).toBe(400);
  }
  expect((await post("", { method: "GET" })).status).toBe(405);
  const { body } = await post(review([{ apiVersion: "example.test/v1", kind: "Gadget" }]));
  expect(JSON.parse(body).response).toEqual({
    uid: "u",
    result: { status: "Failure", message: expect.stringContaining("does not convert Gadget") },
  });
});

test("an oversized body gets 413 before it has all been sent", async () => {
  const { open, post } = await start();
  const declared = open({ headers: { "content-length": MAX_REVIEW_BYTES + 1 } });
  declared.write("{");
  const chunked = open({ headers: { connection: "keep-alive" } });
  chunked.write(Buffer.alloc(MAX_REVIEW_BYTES + 1));
  const statuses = [declared, chunked].map(async (sending) => {
    const [response] = await once(sending, "response");
    sending.on("error", () => undefined).destroy();
    return response.statusCode;
  });
  expect(await Promise.all(statuses)).toEqual([413, 413]);
  expect((await post(review([]))).status).toBe(200);
});

test("a new certificate is served, and a broken one is not", async () => {
  const { folder, log, post } = await start();
  await rm(join(folder, "tls.key"));
  await eventually(() => expect(log.warn).toHaveBeenCalled());
  expect((await post(review([]))).status).toBe(200);
  const ca = await issueInto(folder);
  await eventually(async () => expect((await post(review([]), { ca })).status).toBe(200));
});

test("a folder without certificates is an error, unless it is the default", async () => {
  const options = optionsFor(await tempFolder());
  const log = recordingLog();
  await expect(startWebhook([], options, log)).rejects.toThrow("No usable tls.crt and tls.key");
  expect(await startWebhook([], { ...options, certsDirIsDefault: true }, log)).toBeUndefined();
  expect(log.warn).toHaveBeenCalledWith(expect.stringContaining("without the conversion webhook"));
});
