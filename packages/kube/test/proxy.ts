import { once } from "node:events";
import type { IncomingMessage, ServerResponse } from "node:http";
import { createServer, request } from "node:https";
import type { AddressInfo } from "node:net";
import type { ControlPlane } from "@hawser/sandbox";
import { onTestFinished } from "vitest";

export interface Seen {
  method: string;
  url: URL;
  isWatch: boolean;
  port: number | undefined;
}

/** Returns true once it has dealt with the request, which then does not reach the API server. */
export type Interceptor = (seen: Seen, response: ServerResponse) => boolean;

export function answer(response: ServerResponse, code: number, body: unknown = "", headers = {}) {
  response.writeHead(code, headers).end(typeof body === "string" ? body : `${JSON.stringify(body)}\n`);
  return true;
}

/**
 * Stands between one test's client and the API server, to cut, hang, delay or answer its requests. A concurrent test passes
 * its own `onTestFinished`.
 */
export async function startProxy(plane: ControlPlane, onFinished = onTestFinished) {
  const open = new Map<ServerResponse, IncomingMessage>();
  const server = createServer(plane.servingCertificate, (incoming, response) => {
    const { method = "GET", headers } = incoming;
    const url = new URL(plane.url + (incoming.url ?? ""));
    const seen = { method, url, isWatch: url.searchParams.has("watch"), port: incoming.socket.remotePort };
    proxy.seen.push(seen);
    if (proxy.intercept?.(seen, response)) return;
    const upstream = request(url, { method, headers, ca: plane.ca }, (reply) => {
      response.writeHead(reply.statusCode ?? 502, reply.headers).flushHeaders();
      if (seen.isWatch) open.set(response, reply);
      reply.on("error", () => response.destroy()).pipe(response);
    });
    upstream.on("error", () => response.destroy());
    response.on("close", () => {
      open.delete(response);
      if (!response.writableFinished) upstream.destroy();
    });
    const lagMs = proxy.lagMs?.(seen);
    if (lagMs) setTimeout(() => incoming.pipe(upstream), lagMs);
    else incoming.pipe(upstream);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onFinished(() => {
    server.close();
    server.closeAllConnections();
  });
  const proxy = {
    url: `https://127.0.0.1:${(server.address() as AddressInfo).port}`,
    seen: [] as Seen[],
    intercept: undefined as Interceptor | undefined,
    lagMs: undefined as ((seen: Seen) => number) | undefined,
    openWatches: () => open.size,
    cut: () => server.closeAllConnections(),
    /** The open watches stay connected and never speak again. */
    silence: () => open.forEach((reply) => reply.unpipe()),
  };
  return proxy;
}
