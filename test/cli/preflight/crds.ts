/** Against small CRDs of an ecs provider that is newer than Hawser. */
import { ProviderBuilds } from "@hawser/catalog";
import { describe, expect, test } from "vitest";
import { world } from "../../e2e/contract/support/world.ts";
import { ANYTHING, core, crd, details, preflight, provider, put, readyCluster } from "./cluster.ts";

const GROUP = "ecs.aws.upbound.io";
const TEXT = { type: "string" };
const block = (properties: object) => ({ type: "object", properties });

const ours = (kind: string) =>
  new ProviderBuilds().crds("ecs").find(({ spec }) => spec.group === GROUP && spec.names.kind === kind)!;

function schema(forProvider: object = {}, atProvider: object = {}) {
  const spec = block({
    forProvider: block({ region: TEXT, ...forProvider }),
    providerConfigRef: block({ name: TEXT }),
  });
  return block({ spec, status: block({ atProvider: block(atProvider) }) });
}

async function ecsCluster() {
  const tenant = await readyCluster();
  await put(...provider({ name: "ecs", image: "example.com/upbound/provider-aws-ecs", groups: ["ecs"] }));
  /** Applies an object as a field manager. It goes with its CRD. */
  const apply = async (manager: string, type: string, name: string, forProvider: object, rest: any = {}) => {
    const [version, kind] = type.split("/");
    const spec = { forProvider: { region: "us-east-1", ...forProvider }, providerConfigRef: { name: "default" } };
    const object = {
      apiVersion: `${GROUP}/${version}`,
      kind: kind!,
      spec,
      ...rest,
      metadata: { name, ...rest.metadata },
    };
    await world.client.apply(await world.sandbox.resourceOf(object), object, { fieldManager: manager });
  };
  const check = async (only = "crds") => (await preflight(tenant, `ecs --only ${only}`)).findings;
  return { apply, check };
}

describe("preflight of CRDs", () => {
  test("tells the fields that objects would lose from those that nobody asked for", async () => {
    const { apply, check } = await ecsCluster();
    const setting = { type: "array", items: block({ name: TEXT, scope: TEXT }) };
    const newer = schema({ setting, tier: TEXT, spare: TEXT }, { health: TEXT });
    await put(crd(GROUP, "Cluster", { v1beta2: newer }, ours("Cluster").spec.names));
    const annotations = { "internal.upjet.crossplane.io/field-conversions": '{"spec.forProvider.mode": "x"}' };
    await apply("argocd", "v1beta2/Cluster", "plain", { setting: [{ name: "a" }] });
    await apply("argocd", "v1beta2/Cluster", "nested", { setting: [{ name: "a" }, { name: "b", scope: "all" }] });
    await apply("argocd", "v1beta2/Cluster", "aside", {}, { metadata: { annotations } });
    await apply("argocd", "v1beta2/Cluster", "copied", {});
    await apply(
      "provider",
      "v1beta2/Cluster",
      "copied",
      { tier: "gold" },
      { status: { atProvider: { health: "good" } } },
    );

    expect((await check()).map((finding) => [finding.severity, details(finding)])).toEqual([
      ["blocker", { nested: "spec.forProvider.setting.scope", aside: "spec.forProvider.mode" }],
      ["warning", { copied: "spec.forProvider.tier" }],
      ["warning", { copied: "status.atProvider.health" }],
      ["warning", { [`clusters.${GROUP}`]: "spec.forProvider.spare" }],
    ]);
  });

  test("blocks on kinds and versions that are in use, and warns of the others", async () => {
    const { apply, check } = await ecsCluster();
    await put(
      crd(GROUP, "Daemon", { v1beta1: ANYTHING }),
      crd(GROUP, "Express", { v1beta1: ANYTHING }),
      crd(GROUP, "Service", { v1: schema(), v1beta2: schema() }, ours("Service").spec.names),
      crd(GROUP, "TaskDefinition", { v1beta2: schema(), v1: schema() }, ours("TaskDefinition").spec.names),
    );
    await apply("flux", "v1beta1/Daemon", "agent", {});
    await apply("flux", "v1/Service", "web", {});
    await apply("flux", "v1/TaskDefinition", "new", {});
    await apply("flux", "v1beta2/TaskDefinition", "old", {});

    expect((await check()).map((finding) => [finding.severity, details(finding)])).toStrictEqual([
      ["blocker", { agent: undefined }],
      ["blocker", { [`services.${GROUP}`]: "v1, with 1 object" }],
      ["blocker", { new: `flux applies it as ${GROUP}/v1` }],
      ["warning", { [`expresss.${GROUP}`]: undefined }],
      ["warning", { [`taskdefinitions.${GROUP}`]: "v1" }],
    ]);
  });

  test("converts what an older release stored, and names what it cannot", async () => {
    const { apply, check } = await ecsCluster();
    const older = schema({ configuration: { type: "array", items: block({}) } });
    await put(crd(GROUP, "Cluster", { v1beta1: older }, ours("Cluster").spec.names));
    const metadata = { annotations: { "crossplane.io/external-name": "web" } };
    await apply("flux", "v1beta1/Cluster", "a", { configuration: [{}] }, { metadata });
    await apply("flux", "v1beta1/Cluster", "b", {}, { metadata });
    await apply("flux", "v1beta1/Cluster", "twice", { configuration: [{}, {}] });

    expect(await check("crds,sharing")).toMatchObject([
      { check: "crds", objects: [{ name: "twice", detail: expect.stringContaining("takes at most one") }] },
      { check: "sharing", objects: [{ name: "b" }] },
      { check: "sharing", severity: "unchecked" },
    ]);
  });

  test("blocks on other names only where Crossplane cannot change them", async () => {
    const { check } = await ecsCluster();
    await put(crd(GROUP, "Cluster", { v1beta2: schema() }, { ...ours("Cluster").spec.names, shortNames: ["ecsc"] }));
    expect(await check()).toMatchObject([{ severity: "blocker", message: expect.stringContaining("short names") }]);
    await put(core({ tag: "v1.20.11" }));
    expect(await check()).toEqual([]);
  });
});
