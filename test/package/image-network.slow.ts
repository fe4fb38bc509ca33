/** How the image's own Node reaches an API server. */
import { once } from "node:events";
import { createServer, type IncomingMessage } from "node:http";
import {
  type Container,
  HOST_ARCHITECTURE,
  pullImage,
  type PulledImage,
  pushPackages,
  runImage,
  startRegistry,
} from "@hawser/packaging";
import { makeTempFolder } from "@hawser/toolchain";
import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import { behindTls, listen, privateAuthority, scratchFiles } from "../../packages/network/test/corporate-network.ts";

const temp = makeTempFolder("image-network-test");
let image: PulledImage;

beforeAll(async () => {
  const registry = await startRegistry();
  const options = { families: ["config"], output: temp.path, architectures: [HOST_ARCHITECTURE] };
  const [built] = await pushPackages({ ...options, registry: `${registry.host}/platform` });
  image = await pullImage(built!.reference);
  await registry.stop();
}, 900_000);
afterAll(() => Promise.all([image.remove(), temp.remove()]));

/** A server under a private authority. `tokenFrom` runs the provider, and gives the token of its first request. */
async function apiServerAt(address: string) {
  const authority = await privateAuthority();
  const server = createServer();
  const port = await behindTls(`http://127.0.0.1:${await listen(server)}`, authority.pair, address);
  const tokenFrom = async (container: Container) => {
    const asked = once(server, "request") as Promise<[IncomingMessage]>;
    const args = ["--certs-dir=", "--metrics-bind-address=0", "--health-probe-bind-addr=0"];
    const pod = await runImage(image, { ...container, args });
    onTestFinished(() => pod.kill().then(() => undefined));
    return Promise.race([asked.then(([{ headers }]) => headers.authorization), pod.exited.then(() => pod.output())]);
  };
  return { authority, port, tokenFrom };
}

test("with KUBERNETES_SERVICE_HOST=::1, it accepts the certificate for that address", async () => {
  const { authority, port, tokenFrom } = await apiServerAt("::1");
  const serviceAccount = {
    server: `https://[::1]:${port}`,
    ca: authority.pem,
    token: "of-the-pod",
    namespace: "default",
  };
  expect(await tokenFrom({ serviceAccount })).toBe("Bearer of-the-pod");
});

test("an authority that is mounted in /etc/ssl/certs is trusted with no variable", async () => {
  const { authority, port, tokenFrom } = await apiServerAt("127.0.0.1");
  const kubeconfig = `
clusters: [{ name: c, cluster: { server: "https://127.0.0.1:${port}" } }]
users: [{ name: u, user: { token: of-the-file } }]
contexts: [{ name: x, context: { cluster: c, user: u } }]
current-context: x`;
  const mounts = {
    "/kubeconfig": scratchFiles()("kubeconfig", kubeconfig),
    "/etc/ssl/certs/corporate.pem": authority.file,
  };
  expect(await tokenFrom({ mounts, env: { KUBECONFIG: "/kubeconfig" } })).toBe("Bearer of-the-file");
});
