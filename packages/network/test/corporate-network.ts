/** A company's network on loopback: proxies that are not ours, a private authority, and names that only they resolve. */
import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { type AddressInfo, connect, type Server, type Socket } from "node:net";
import { join } from "node:path";
import { createServer as createTlsServer } from "node:tls";
import { createCertificateAuthority, type KeyPair } from "@hawser/sandbox";
import { makeTempFolder } from "@hawser/toolchain";
import { createServer as createSocksServer } from "@pondwader/socks5-server";
import { RequestError, Server as ProxyServer } from "proxy-chain";
import { onTestFinished, vi } from "vitest";
import { toLoopback } from "./loopback-dns.mjs";

export const PASSWORD = "p@ss/w0rd#hunter2";
export const LOGIN = `alice:${encodeURIComponent(PASSWORD)}`;
const SETTINGS = /^(https?_proxy|no_proxy|aws_ca_bundle|ssl_cert_(file|dir)|node_extra_ca_certs)$/i;

/** Gives the test these variables, and none of the network settings of the shell that runs it. */
export function setNetwork(variables: Record<string, string> = {}) {
  for (const name of Object.keys(process.env)) if (SETTINGS.test(name)) vi.stubEnv(name, undefined);
  for (const [name, value] of Object.entries(variables)) vi.stubEnv(name, value);
  onTestFinished(() => void vi.unstubAllEnvs());
}

/** Gives a function that writes a file in a folder of the test's own, and returns its path. */
export function scratchFiles() {
  const temp = makeTempFolder("network-test");
  onTestFinished(() => temp.remove());
  return (name: string, content: string | Buffer) => {
    writeFileSync(join(temp.path, name), content);
    return join(temp.path, name);
  };
}

export async function privateAuthority() {
  const authority = await createCertificateAuthority();
  const pair = await authority.issue("server", ["aws.test", "direct.test", "::1"]);
  return { pem: authority.cert, file: scratchFiles()("corporate.pem", authority.cert), pair };
}

/** Resolves to the port, and ends the server and its connections with the test. */
export async function listen(server: Server, host = "127.0.0.1") {
  const sockets = new Set<Socket>();
  server.on("connection", (socket) => sockets.add(socket.on("error", () => undefined)));
  await once(server.listen(0, host), "listening");
  onTestFinished(() => {
    server.close();
    for (const socket of sockets) socket.destroy();
  });
  return (server.address() as AddressInfo).port;
}

/** Serves a plain server of the test over TLS, and resolves to the port. */
export function behindTls(url: string, pair: KeyPair, host?: string) {
  const server = createTlsServer(pair, (socket) => {
    const inner = connect(Number(new URL(url).port), "127.0.0.1").on("error", () => socket.destroy());
    socket.on("error", () => inner.destroy()).pipe(inner);
    inner.pipe(socket);
  });
  return listen(server, host);
}

/** An HTTP proxy that asks for LOGIN. With `tls` it is itself reached over TLS. */
export async function startHttpProxy(tls?: KeyPair) {
  const server = new ProxyServer({
    host: "127.0.0.1",
    port: 0,
    ...(tls ? { serverType: "https", httpsOptions: tls } : {}),
    async prepareRequestFunction({ username, password, hostname, isHttp }) {
      if (username !== "alice" || password !== PASSWORD) return { requestAuthentication: true };
      proxy.seen.push(`${isHttp ? "forward" : "tunnel"} ${hostname}`);
      await proxy.delay;
      if (proxy.refuseWith) throw new RequestError("Blocked by policy", proxy.refuseWith);
      if (!hostname.endsWith(".test")) throw new RequestError("Not a host of this test", 403);
      return { dnsLookup: toLoopback as never };
    },
  });
  await server.listen();
  onTestFinished(() => server.close(true));
  const address = `127.0.0.1:${server.port}`;
  const proxy = {
    address,
    url: `${tls ? "https" : "http"}://${LOGIN}@${address}`,
    seen: [] as string[],
    refuseWith: undefined as number | undefined,
    delay: undefined as Promise<unknown> | undefined,
    cut: () => server.closeConnections(),
  };
  return proxy;
}

export async function startSocksProxy() {
  const seen: string[] = [];
  const socks = createSocksServer({ auth: { username: "alice", password: PASSWORD } });
  socks.setRulesetValidator((connection) => {
    seen.push(`tunnel ${connection.destAddress}`);
    connection.destAddress = "127.0.0.1";
    return true;
  });
  const port = await listen((socks as unknown as { server: Server }).server);
  return { url: `socks5://${LOGIN}@127.0.0.1:${port}`, seen };
}
