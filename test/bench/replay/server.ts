import { createServer } from "node:http";
import { text } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";
import { standInServices } from "@hawser/sandbox";
import { AwsError, Services, type WireRequest, type WireResponse } from "@hawser/stand-in";
import { Account, type Entry } from "./account.ts";
import { operations } from "./operations.ts";

const services = new Services(standInServices);

/** Requests are decoded as the stand-in decodes them. Responses are stored text, which is what makes it fast. */
async function answer(account: Account, request: WireRequest): Promise<WireResponse> {
  const { protocol } = (await services.identifyCaller(request))?.service ?? {};
  const operation = protocol?.operationOf(request);
  const name = operation?.name ?? `${request.method} ${request.url}`;
  const carryOut = operations[name];
  const isRetry = Number(/attempt=(\d+)/.exec(String(request.headers["amz-sdk-request"]))?.[1]) > 1;
  account.called(name);
  if (isRetry) account.counts.retries++;
  if (!protocol || !operation || !carryOut) {
    account.counts.unsupported.push(name);
    return { status: 501, headers: {}, body: "" };
  }
  try {
    const body = carryOut(account, await protocol.decode(operation, request), isRetry);
    return { status: 200, headers: { "content-type": body.startsWith("<") ? "text/xml" : "application/json" }, body };
  } catch (error) {
    if (error instanceof AwsError) return protocol.encodeError(error);
    throw error;
  }
}

/** Serves AWS's calls, and the benchmark's own under /control/. */
export function createReplayServer(latencyMs: number) {
  const account = new Account();
  const controls: Record<string, ((input: any) => unknown) | undefined> = {
    "/control/add": (entries: Entry[]) => entries.forEach((entry) => account.add(entry)),
    "/control/restart-counts": (intervalMs: number) => account.restartCounts(intervalMs),
    "/control/counts": () => account.counts,
    "/control/modified": () => account.modified,
  };
  const respond = async (request: WireRequest): Promise<WireResponse> => {
    const control = controls[request.url];
    if (control) return { status: 200, headers: {}, body: JSON.stringify(control(JSON.parse(request.body)) ?? null) };
    const response = await answer(account, request);
    return latencyMs > 0 ? sleep(latencyMs, response) : response;
  };
  return createServer({ keepAliveTimeout: 0 }, (incoming, outgoing) => {
    const { method = "GET", url = "/", headers } = incoming;
    text(incoming)
      .then((body) => respond({ method, url, headers, body }))
      .then((response) => outgoing.writeHead(response.status, response.headers).end(response.body))
      .catch((error: unknown) => {
        // A provider that is killed leaves requests half sent.
        if (incoming.complete) account.counts.unsupported.push(String(error));
        outgoing.destroy();
      });
  });
}
