import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { json } from "node:stream/consumers";

export interface TokenIssuer {
  /** Where the API server sends its TokenReviews. */
  url: string;
  issue(user: string): string;
  stop(): Promise<void>;
}

/**
 * Bearer tokens for users named after the API server has started. Its token file is read only once, and a client
 * certificate would not pass through a proxy that ends TLS.
 */
export async function startTokenIssuer(): Promise<TokenIssuer> {
  const usersByToken = new Map<string | undefined, string>();
  const server = createServer((request, response) => {
    json(request)
      .then((review) => {
        const username = usersByToken.get((review as { spec: { token?: string } }).spec.token);
        const status = { authenticated: username !== undefined, user: { username } };
        response.setHeader("content-type", "application/json");
        response.end(JSON.stringify({ apiVersion: "authentication.k8s.io/v1", kind: "TokenReview", status }));
      })
      .catch(() => response.writeHead(400).end());
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    issue(user) {
      const token = randomUUID();
      usersByToken.set(token, user);
      return token;
    },
    async stop() {
      server.close().closeAllConnections();
      await once(server, "close");
    },
  };
}
