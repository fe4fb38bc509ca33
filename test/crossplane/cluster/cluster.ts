import { appendFileSync } from "node:fs";
import { mkdir, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { pullImage, type PulledImage, startRegistry } from "@hawser/packaging";
import { startAws, startControlPlane } from "@hawser/sandbox";
import { makeTempFolder, startOrUndo } from "@hawser/toolchain";
import { settings } from "../settings.ts";
import { Admin } from "./admin.ts";
import { prepareAudit } from "./audit.ts";
import { Crossplane } from "./crossplane.ts";
import { forward } from "./forward.mjs";
import { Kubelet } from "./kubelet.ts";
import { routeServices, SERVICE_RANGE } from "./services.ts";

const CONTROLLERS = ["clusterrole-aggregation", "deployment", "replicaset", "root-ca-certificate-publisher"];

export type Cluster = Awaited<ReturnType<typeof startCluster>>;

/** A cluster with Crossplane running and no package installed, an empty registry, and the AWS stand-in. */
export function startCluster(name: string, { activate = ["*"] } = {}) {
  return startOrUndo(async (teardown) => {
    const temp = makeTempFolder("crossplane");
    teardown.add(() => temp.remove());
    const owned = async <T extends { stop(): Promise<unknown> }>(start: Promise<T>) => {
      const part = await start;
      teardown.add(() => part.stop());
      return part;
    };
    const logs = join(settings.logs, name);
    await mkdir(logs, { recursive: true });
    const log = (source: string, text: string) => appendFileSync(join(logs, `${source}.log`), text);
    const crashes: string[] = [];
    const onCrash = (error: Error) => void crashes.push(error.message);

    const audit = await prepareAudit(logs);
    const controlPlane = await owned(
      startControlPlane({
        servers: settings.servers,
        garbageCollection: true,
        controllers: CONTROLLERS.map((controller) => `${controller}-controller`),
        apiServerArgs: [`--service-cluster-ip-range=${SERVICE_RANGE}`, ...audit.apiServerArgs],
        // Writing CRDs makes so much garbage that collecting it less often saves minutes.
        env: { GOGC: "300" },
        onCrash,
      }),
    );
    const aws = await owned(startAws({ motoServer: settings.servers.motoServer, onCrash }));
    const registry = await owned(startRegistry());
    const admin = Admin.fromKubeconfig(controlPlane.kubeconfigPath, { timeoutMs: 120_000 });
    teardown.add(() => admin.close());

    const [apiServerPort, awsPort] = [controlPlane.url, aws.endpoint].map((url) => Number(new URL(url).port));
    const outbound = [apiServerPort!, awsPort!].map((port) => ({ port, path: join(temp.path, `${port}.sock`) }));
    for (const { port, path } of outbound) teardown.add(await forward({ path }, () => ({ host: "127.0.0.1", port })));
    const images = new Map<string, PulledImage>();
    const pull = async (reference: string) => {
      const image = images.get(reference) ?? (await pullImage(reference));
      images.set(reference, image);
      return image;
    };
    teardown.add(() => Promise.all([...images.values()].map((image) => image.remove())));
    const kubelet = new Kubelet({ admin, pull, folder: temp.path, apiServerPort: apiServerPort!, outbound, log });
    await owned(kubelet.start().then(() => kubelet));
    const hostsFile = join(temp.path, "hosts");
    await writeFile(hostsFile, "");
    teardown.add(await routeServices(admin, kubelet, hostsFile));

    const folder = join(temp.path, "crossplane");
    const crossplane = new Crossplane({ admin, controlPlane, folder, hostsFile, log, onCrash });
    teardown.add(() => crossplane.kill());
    await crossplane.install(activate);
    await crossplane.start();

    return {
      admin,
      audit,
      aws,
      crossplane,
      kubelet,
      registry,
      /** What has crashed or failed a probe since the last call. */
      takeFaults: () => [...crashes.splice(0), ...kubelet.faults.splice(0)],
      stop: () => teardown.run(),
    };
  });
}
