/** AWS's own rds-controller, from the binary and the CRDs that the user brings. */
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { isTrue } from "@hawser/runtime";
import { installCrd, PROVIDER_NAMESPACE, standInEnvironment } from "@hawser/sandbox";
import { freePort, startProcess } from "@hawser/toolchain";
import { parse } from "yaml";
import { now } from "../arithmetic.ts";
import { askerOf, copiesAt, entriesAt } from "../model.ts";
import { whenReady } from "../provider.ts";
import type { Rig } from "../rig.ts";
import { followPolls, type Runner } from "../sections/polls.ts";
import { identityAt, manifestOf, SUBJECTS } from "../subjects.ts";
import type { Contestant } from "./contestant.ts";

const USER = "ack-rds-controller";
const TYPE = { apiVersion: "rds.services.k8s.aws/v1alpha1", kind: "DBInstance" };
/** Its default. */
const RESYNC_MS = 36_000_000;
/** Given too little time for a sweep, it may go on polling some objects and never reach the rest. */
const LEAST_INTERVAL_MS_PER_OBJECT = 12;

/** The settings of Hawser's manifest, under ACK's names. */
function manifestFor(name: string) {
  const ours = manifestOf("Instance", name, false).spec;
  const { instanceClass, username, engine, engineVersion, allocatedStorage, backupRetentionPeriod } = ours.forProvider;
  const renamed = { dbInstanceIdentifier: name, dbInstanceClass: instanceClass, masterUsername: username };
  const same = { engine, engineVersion, allocatedStorage, backupRetentionPeriod, manageMasterUserPassword: true };
  return { ...TYPE, metadata: { name, namespace: "default" }, spec: { ...renamed, ...same } };
}

const isReady = (object) => isTrue(object, "ACK.ResourceSynced");

async function install({ sandbox }: Rig, folder: string) {
  const files = readdirSync(folder).filter((name) => name.endsWith(".yaml"));
  await Promise.all(files.map((name) => installCrd(sandbox.client, parse(readFileSync(join(folder, name), "utf8")))));
  const apiGroup = "rbac.authorization.k8s.io";
  const roleRef = { apiGroup, kind: "ClusterRole", name: "cluster-admin" };
  const binding = { apiVersion: `${apiGroup}/v1`, kind: "ClusterRoleBinding", metadata: { name: USER } };
  await sandbox.apply([{ ...binding, roleRef, subjects: [{ apiGroup, kind: "User", name: USER }] }]);
}

function runner(rig: Rig, command: string, resyncMs: number): Runner {
  return async (use) => {
    const [metrics, health, webhook] = [await freePort(), await freePort(), await freePort()];
    const args = Object.entries({
      "aws-region": "us-east-1",
      "aws-endpoint-url": rig.endpoint,
      "aws-identity-endpoint-url": rig.endpoint,
      "allow-unsafe-aws-endpoint-urls": true,
      "metrics-addr": `127.0.0.1:${metrics}`,
      "healthz-addr": `127.0.0.1:${health}`,
      "webhook-server-addr": `127.0.0.1:${webhook}`,
      "reconcile-default-resync-seconds": Math.ceil(resyncMs / 1000),
      "reconcile-default-max-concurrent-syncs": rig.options.ackWorkers,
    }).map(([flag, value]) => `--${flag}=${value}`);
    // It inherits nothing, and so no AWS_CA_BUNDLE, with which it cannot make a client.
    const env = {
      ...standInEnvironment(rig.endpoint),
      KUBECONFIG: await rig.sandbox.controlPlane.kubeconfigFor(USER),
      ACK_SYSTEM_NAMESPACE: PROVIDER_NAMESPACE,
    };
    const startedAt = now();
    const controller = await startProcess({ name: "ACK", command, args, env, onCrash: rig.onCrash });
    const urls = { healthUrl: `http://127.0.0.1:${health}`, metricsUrl: `http://127.0.0.1:${metrics}/metrics` };
    try {
      return await whenReady({ pid: controller.pid, ...urls }, startedAt, use);
    } catch (error) {
      rig.log(`The last lines of ACK:\n${controller.output().split("\n").slice(-10).join("\n")}`);
      throw error;
    } finally {
      await controller.stop();
    }
  };
}

export async function ack(rig: Rig, { binary, crds }: { binary: string; crds: string }): Promise<Contestant> {
  const { sandbox } = rig;
  await install(rig, crds);
  const resource = await sandbox.resourceOf(TYPE);
  return {
    unpaced: runner(rig, binary, RESYNC_MS),
    manifestFor,
    isReady,
    async grow(from, size) {
      const identity = identityAt("Instance", 0);
      const objects = [await sandbox.client.get(resource, manifestFor(identity.name).metadata)];
      const recorded = await SUBJECTS.Instance.record(askerOf(rig.endpoint), identity);
      const model = { kind: "Instance", identity, objects, ...recorded } as const;
      await rig.seed(from, size, (index) => ({ objects: copiesAt(model, index), entries: entriesAt(model, index) }));
    },
    polls(objects, askedMs, rounds) {
      const intervalMs = Math.max(askedMs, objects * LEAST_INTERVAL_MS_PER_OBJECT);
      rig.log(`ACK polls ${objects} databases ${rounds} times, every ${intervalMs / 1000} s`);
      // A controller that fails its passes would look cheap.
      const expectHealthy = async () => {
        let ready = 0;
        for await (const { items } of sandbox.client.pages(resource)) ready += items.filter(isReady).length;
        if (ready !== objects) throw new Error(`${ready} of ACK's ${objects} objects are synced.`);
      };
      const run: Runner = (use) => runner(rig, binary, intervalMs)((running) => use(running).finally(expectHealthy));
      // Go has no code to compile, so the first sweep is all the warming up that it needs.
      return followPolls(rig, run, { objects, intervalMs, rounds, warmUp: 1 });
    },
  };
}
