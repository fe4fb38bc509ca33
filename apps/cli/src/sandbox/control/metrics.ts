import type { IncomingMessage } from "node:http";
import { pipeline } from "node:stream/promises";
import type { Family } from "@hawser/catalog";
import type { Sandbox } from "@hawser/sandbox";
import { askLoopback, serveOnLoopback, type LoopbackServer } from "./loopback.ts";

const isUp = (sandbox: Sandbox, family: Family): boolean => sandbox.provider(family).pid !== undefined;

export function scrape(sandbox: Sandbox, family: Family): Promise<IncomingMessage> {
  if (!isUp(sandbox, family)) throw new Error(`provider-${family} is starting`);
  const { port, pathname } = new URL(sandbox.provider(family).metricsUrl);
  return askLoopback({ port, path: pathname });
}

/** Serves each provider's metrics at `/metrics/<family>`, so that a scraper needs one port that it can know beforehand. */
export function serveMetrics(
  port: number,
  families: readonly Family[],
  started: () => Sandbox | undefined,
): Promise<LoopbackServer> {
  const pathOf = (family: Family): string => `/metrics/${family}`;
  return serveOnLoopback(port, async ({ url = "" }, response) => {
    const family = families.find((each) => pathOf(each) === url.split("?")[0]);
    const sandbox = started();
    if (family === undefined) response.writeHead(404).end(`Try ${families.map(pathOf).join(", ")}\n`);
    else if (!sandbox || !isUp(sandbox, family)) response.writeHead(503).end("The sandbox is starting.\n");
    else {
      const answer = await scrape(sandbox, family);
      const type = answer.headers["content-type"] ?? "text/plain";
      await pipeline(answer, response.writeHead(answer.statusCode ?? 502, { "content-type": type }));
    }
  });
}
