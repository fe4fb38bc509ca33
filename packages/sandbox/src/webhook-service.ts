import { once } from "node:events";
import { connect, createServer, type AddressInfo, type Socket } from "node:net";

export interface WebhookService {
  readonly origin: string;
  stop(): Promise<void>;
}

/**
 * Plays the Service in front of a provider's pods: one fixed address for the CRDs, passed through to whichever replica
 * listens. Editing the CRDs instead would end every watch on them each time a replica came or went.
 */
export async function startWebhookService(replicaPorts: () => number[]): Promise<WebhookService> {
  const sockets = new Set<Socket>();

  function forward(client: Socket, [port, ...otherPorts]: number[]): void {
    if (port === undefined || client.destroyed) {
      client.destroy();
      return;
    }
    const replica = connect({ host: "127.0.0.1", port, noDelay: true });
    let connected = false;
    client.once("close", () => replica.destroy());
    replica.once("connect", () => {
      connected = true;
      client.pipe(replica).pipe(client);
    });
    replica.on("error", () => {
      if (connected) client.destroy();
      else forward(client, otherPorts);
    });
  }

  const server = createServer({ noDelay: true }, (client) => {
    sockets.add(client);
    client.on("error", () => client.destroy()).once("close", () => sockets.delete(client));
    forward(client, replicaPorts());
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return {
    origin: `https://127.0.0.1:${(server.address() as AddressInfo).port}`,
    async stop() {
      server.close();
      for (const socket of sockets) socket.destroy();
      await once(server, "close");
    },
  };
}
