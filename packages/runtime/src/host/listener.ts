import { once } from "node:events";
import { createServer, type IncomingMessage, type Server, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { messageOf } from "../json.ts";
import type { ListenAddress } from "./flag-values.ts";

export interface Listener {
  port: number;
  close(): void;
}

export interface Reply {
  status: number;
  body: string;
  contentType?: string;
}

export type Routes = Record<string, (request: IncomingMessage) => Reply | Promise<Reply>>;

/** Answers by path. A route that throws is a 500, never a crash. */
export function router(routes: Routes): (request: IncomingMessage, response: ServerResponse) => void {
  const byPath = new Map(Object.entries(routes));
  const answer = async (request: IncomingMessage): Promise<Reply> => {
    try {
      const route = byPath.get((request.url ?? "").replace(/\?.*/s, ""));
      return (await route?.(request)) ?? { status: 404, body: `not found; try ${[...byPath.keys()].join(" or ")}\n` };
    } catch (error) {
      return { status: 500, body: `${messageOf(error)}\n` };
    }
  };
  return (request, response) => {
    void answer(request).then(({ status, body, contentType = "text/plain; charset=utf-8" }) => {
      response.writeHead(status, { "content-type": contentType, "content-length": Buffer.byteLength(body) }).end(body);
    });
  };
}

/** `flag` is what the user would change if the address cannot be had. */
export async function listen(server: Server, { host, port }: ListenAddress, flag: string): Promise<Listener> {
  try {
    await once(server.listen({ port, ...(host !== "" && { host }) }), "listening");
  } catch (error) {
    throw new Error(`Cannot listen on ${host}:${port} (--${flag}): ${messageOf(error)}`, { cause: error });
  }
  return {
    port: (server.address() as AddressInfo).port,
    close() {
      server.close();
      server.closeAllConnections();
    },
  };
}

export async function serve(
  routes: Routes,
  address: ListenAddress | "off",
  flag: string,
): Promise<Listener | undefined> {
  return address === "off" ? undefined : listen(createServer(router(routes)), address, flag);
}
