/**
 * Lets one Terraform provider, with one set of keys, act in many accounts. Each further provider would cost a process.
 * A module names its account in the User-Agent of its requests, and this puts that account's key on them.
 */
import { once } from "node:events";
import { createServer, request } from "node:http";
import type { AddressInfo } from "node:net";

export const userAgentOf = (account: string) => `account/${account}`;

/** The stand-in at `upstream` goes by a request's key, and checks no signature. */
export async function startAccountRouter(upstream: string) {
  const { hostname, port } = new URL(upstream);
  const server = createServer({ keepAliveTimeout: 0 }, (incoming, outgoing) => {
    const { method, url: path, headers } = incoming;
    const account = /\baccount\/(\d{12})\b/.exec(headers["user-agent"] ?? "")?.[1];
    if (account) headers.authorization &&= headers.authorization.replace(/AKID\d{12}/, `AKID${account}`);
    const onward = request({ hostname, port, method, path, headers }, (answer) => {
      answer.pipe(outgoing.writeHead(answer.statusCode ?? 502, answer.headers));
    });
    incoming.pipe(onward).on("error", () => outgoing.destroy());
  });
  await once(server.listen({ host: "127.0.0.1", port: 0, backlog: 4096 }), "listening");
  return {
    endpoint: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    stop() {
      server.close();
      server.closeAllConnections();
    },
  };
}
