import { copyFileSync, mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { FAMILIES } from "@hawser/catalog";
import { stringify } from "yaml";

const text = { type: "string" };
const anyObject = { type: "object", "x-kubernetes-preserve-unknown-fields": true };

const widgetSpec = {
  type: "object",
  required: ["forProvider", "deletionPolicy"],
  properties: {
    deletionPolicy: { ...text, default: "Delete" },
    writeConnectionSecretToRef: { type: "object", properties: { name: text, namespace: text } },
    forProvider: {
      type: "object",
      required: ["region"],
      properties: {
        region: text,
        engineVersion: text,
        mood: { ...text, enum: ["Fine", "Stuck", "Fatal"] },
        multiAz: { type: "boolean" },
        size: { type: "integer", "x-kubernetes-validations": [{ rule: "self < 100", message: "size is too big" }] },
        tags: { type: "object", additionalProperties: text },
        user: { type: "array", items: { type: "object", properties: { username: text } } },
      },
    },
  },
};

function crd(group, kind, scope, { spec = anyObject as object, versions = ["v1beta1"], categories = [] as string[] }) {
  const plural = `${kind.toLowerCase()}s`;
  const webhook = { conversionReviewVersions: ["v1"], clientConfig: { service: { path: "/convert" } } };
  return {
    apiVersion: "apiextensions.k8s.io/v1",
    kind: "CustomResourceDefinition",
    metadata: { name: `${plural}.${group}` },
    spec: {
      group,
      scope,
      names: { kind, plural, categories },
      conversion: versions.length > 1 ? { strategy: "Webhook", webhook } : undefined,
      versions: versions.map((name) => ({
        name,
        served: true,
        storage: name === versions.at(-1),
        subresources: { status: {} },
        schema: { openAPIV3Schema: { type: "object", properties: { spec, status: anyObject } } },
      })),
    },
  };
}

const widget = { spec: widgetSpec, categories: ["managed"] };
const crds: Record<string, any[] | undefined> = {
  mq: [
    crd("mq.aws.upbound.io", "Widget", "Cluster", { ...widget, versions: ["v1beta1", "v1beta2"] }),
    crd("mq.aws.m.upbound.io", "Widget", "Namespaced", widget),
  ],
  config: [
    crd("aws.upbound.io", "ProviderConfig", "Cluster", {}),
    crd("aws.m.upbound.io", "ProviderConfig", "Namespaced", {}),
    crd("aws.m.upbound.io", "ClusterProviderConfig", "Cluster", {}),
  ],
};

/** Lays out fake providers under `folder` as the build does. mq has one kind, Widget. */
export function writeFakeBuilds(folder: string) {
  for (const family of FAMILIES) {
    const definitions = crds[family] ?? [];
    const dist = join(folder, `provider-${family}`, "dist");
    mkdirSync(join(dist, "crds"), { recursive: true });
    copyFileSync(new URL("fake-provider.mjs", import.meta.url), join(dist, "provider.mjs"));
    for (const each of definitions) writeFileSync(join(dist, "crds", `${each.metadata.name}.yaml`), stringify(each));
  }
  return folder;
}
