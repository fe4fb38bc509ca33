import { freePort, makeTempFolder, retryOnPortClash, startProcess } from "@hawser/toolchain";
import { ensureTool } from "./tools.ts";

export interface LoopbackRegistry {
  /** As in `127.0.0.1:5000`. Add a path to push there. */
  readonly host: string;
  stop(): Promise<void>;
}

/** An empty OCI registry on a free loopback port, over plain HTTP. */
export async function startRegistry(): Promise<LoopbackRegistry> {
  const command = await ensureTool("crane");
  const blobs = makeTempFolder("registry");
  return retryOnPortClash(async () => {
    const host = `127.0.0.1:${await freePort()}`;
    const running = await startProcess({
      name: "the registry",
      command,
      args: ["registry", "serve", "--address", host, "--disk", blobs.path],
      ready: async () => (await fetch(`http://${host}/v2/`)).ok,
    });
    return { host, stop: () => running.kill().then(() => blobs.remove()) };
  });
}
