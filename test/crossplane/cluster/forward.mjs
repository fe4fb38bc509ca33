import { once } from "node:events";
import { connect, createServer } from "node:net";

/**
 * Listens at `address`, and joins each connection to the address that `target` gives at that moment, or resets it if
 * there is none. Resolves to a function that stops it.
 */
export async function forward(address, target) {
  const clients = new Set();
  const server = createServer({ noDelay: true }, (client) => {
    const to = target();
    if (!to) return void client.destroy();
    const upstream = connect({ ...to, noDelay: true });
    clients.add(client);
    client.on("error", () => client.destroy());
    client.once("close", () => {
      clients.delete(client);
      upstream.destroy();
    });
    upstream.on("error", () => client.destroy());
    client.pipe(upstream).pipe(client);
  });
  await once(server.listen(address), "listening");
  return async () => {
    server.close();
    for (const client of clients) client.destroy();
    await once(server, "close");
  };
}
