import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { ProviderBuilds } from "@hawser/catalog";
import { SECRETS } from "@hawser/kube";
import { startSandbox, type Sandbox } from "@hawser/sandbox";
import { makeTempFolder } from "@hawser/toolchain";
import { afterAll, beforeAll, expect, test } from "vitest";
import { writeFakeBuilds } from "../../../../packages/sandbox/test/fake-builds.ts";
import { loadManifests } from "../manifests/validate.ts";
import { applyManifests } from "./apply.ts";
import { waitUntilSettled } from "./wait.ts";

const temp = makeTempFolder("apply");
const builds = new ProviderBuilds(writeFakeBuilds(temp.path));
const { signal } = new AbortController();
let sandbox: Sandbox;

beforeAll(async () => {
  sandbox = await startSandbox({ builds, families: ["mq"] });
});
afterAll(async () => {
  await sandbox.stop();
  await temp.remove();
});

function apply(yaml) {
  const file = join(temp.path, "a.yaml");
  writeFileSync(file, yaml);
  return applyManifests(sandbox, loadManifests([file], builds), { say: () => undefined, signal });
}

const widget = (name, field) => `apiVersion: mq.aws.upbound.io/v1beta2
kind: Widget
metadata: {name: ${name}}
spec:
  forProvider:
    region: us-east-1
    ${field}
---
`;

test("each of the API server's refusals is placed at its line", async () => {
  const secret = "apiVersion: v1\nkind: Secret\nmetadata: {name: s}\nstringData:\n  ok: a\n  not ok: b\n---\n";
  const deployment = "apiVersion: apps/v1\nkind: Deploy\nmetadata: {name: d}\n";
  const error = await apply(widget("big", "size: 100") + widget("Upper", "") + secret + deployment).catch(
    (cause: unknown) => cause,
  );
  expect(error).toHaveProperty("problems", [
    expect.objectContaining({ line: 7, message: expect.stringContaining("size is too big") }),
    expect.objectContaining({ line: 11, message: expect.stringContaining("metadata.name") }),
    expect.objectContaining({ line: 22, message: expect.stringContaining("not ok") }),
    expect.objectContaining({ line: 25, message: expect.stringContaining("no kind Deploy") }),
  ]);
});

test.each([
  ["aws.upbound.io", "ProviderConfig", "crossplane-system"],
  ["aws.m.upbound.io", "ClusterProviderConfig", "crossplane-system"],
  ["aws.m.upbound.io", "ProviderConfig", "team"],
])("a user's %s %s leads only to the stand-in", async (group, kind, secretNamespace) => {
  const [applied] = await apply(`
    apiVersion: ${group}/v1beta1
    kind: ${kind}
    metadata: {name: default, namespace: team}
    spec:
      credentials: {source: IRSA}
      assumeRoleChain: [{roleARN: "arn:aws:iam::111111111111:role/admin"}]
      endpoint: {url: {type: Dynamic, dynamic: {protocol: https, host: example.invalid}}}
      skip_region_validation: true`);
  const { spec } = applied!.object as any;
  expect(spec).toEqual({
    credentials: { source: "Secret", secretRef: expect.objectContaining({ namespace: secretNamespace }) },
    endpoint: expect.objectContaining({ url: { type: "Static", static: sandbox.aws.endpoint } }),
    skip_region_validation: true,
  });
  expect(await sandbox.client.get(SECRETS, spec.credentials.secretRef)).toBeDefined();
});

test("an object exported from a cluster is applied afresh", async () => {
  const metadata = 'copy, uid: abc, resourceVersion: "9", managedFields: [{manager: kubectl}], labels: null';
  const [applied] = await apply(widget(metadata, "tags:\nstatus: {conditions: []}"));
  expect(applied!.object.metadata.uid).not.toBe("abc");
});

test("a timeout names what is not ready, and why", async () => {
  const applied = await apply(widget("fine", "mood: Fine") + widget("stuck", "mood: Stuck"));
  const view = { show: () => undefined, close: () => undefined };
  const report = () => waitUntilSettled(sandbox, applied, { view, timeoutMs: 100, signal }).catch(String);
  await expect
    .poll(report, { timeout: 60_000 })
    .toMatch(
      /1 of 2 not ready after 0.1s:\n {2}mq\/Widget stuck \(.*a\.yaml:9\) waits for: ReconcileError: AWS said no$/,
    );
});
