/** `hawser install`. What Crossplane makes of its output is in `npm run test:crossplane`. */
import { execFile } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { FAMILIES, projectRoot } from "@hawser/catalog";
import { parseRegistry, parseVersion } from "@hawser/packaging/names";
import { describe, expect, test } from "vitest";
import { parseAllDocuments } from "yaml";
import { installManifests } from "../../apps/cli/src/install/manifests.ts";
import { preflightReader, referenceReader } from "../../apps/cli/src/install/rbac.ts";

const registry = "registry.example.com/platform";
const documents = (text: string) => parseAllDocuments(text, { version: "1.1" }).map((document) => document.toJS());
const ofKind = (objects: any[], wanted: string) => objects.filter(({ kind }) => kind === wanted);
const manifests = (request): Promise<any[]> => installManifests({ registry, version: "1.2.3", ...request });

function hawser(line: string) {
  const args = [join(projectRoot(), "apps/cli/dist/hawser.mjs"), "install", ...line.split(" ")];
  return promisify(execFile)(process.execPath, args).catch((error: unknown) => error as any);
}

/** As in `ec2.aws.upbound.io/subnets:get`. */
function grants(roles: any[]): string[] {
  const rules = roles.flatMap(({ rules }) => rules);
  const each = ({ apiGroups, resources, verbs }) =>
    apiGroups.flatMap((group) => resources.flatMap((plural) => verbs.map((verb) => `${group}/${plural}:${verb}`)));
  return [...new Set<string>(rules.flatMap(each))].sort();
}

describe.concurrent("the command", () => {
  test("prints the same objects as YAML and as a JSON List, and warns where a pipe cannot hide it", async () => {
    const line = `rds mq --registry ${registry}/`;
    const [yaml, json] = await Promise.all([hawser(line), hawser(`${line} --output json`)]);
    const { version } = JSON.parse(readFileSync(join(projectRoot(), "package.json"), "utf8"));
    const objects = documents(yaml.stdout);
    expect(JSON.parse(json.stdout)).toEqual({ apiVersion: "v1", kind: "List", items: objects });
    expect(ofKind(objects, "Provider").map(({ metadata, spec }) => [metadata.name, spec.package])).toEqual(
      ["config", "rds", "mq"].map((name) => [
        `platform-provider-hawser-${name}`,
        `${registry}/provider-hawser-${name}:v${version}`,
      ]),
    );
    expect(yaml.stdout).toMatch(/^# Never delete a Provider/);
    for (const { stderr } of [yaml, json]) expect(stderr).toMatch(/Never delete a Provider[^]*no other AWS provider/);
  });

  test("switches a family by editing its Provider, with the options of a private EKS cluster", async () => {
    const role = "arn:aws:iam::123456789012:role/crossplane";
    const { stdout } = await hawser(
      `rds --registry ${registry} --tag 2.0.0 --beside-upstream --replace rds=aws-rds --namespace xp ` +
        `--service-account rds=databases --role-arn ${role} --pull-secret login`,
    );
    const objects = documents(stdout);
    expect(ofKind(objects, "Provider")).toEqual([objects.at(-1)]);
    expect(objects.at(-1).metadata.name).toBe("aws-rds");
    expect(objects.at(-1).spec).toEqual({
      package: `${registry}/provider-hawser-rds-beside-upstream:v2.0.0`,
      packagePullSecrets: [{ name: "login" }],
      runtimeConfigRef: { name: "hawser-rds" },
    });
    expect(ofKind(objects, "DeploymentRuntimeConfig")[0].spec.serviceAccountTemplate.metadata).toEqual({
      name: "databases",
      annotations: { "eks.amazonaws.com/role-arn": role },
    });
    expect(ofKind(objects, "ClusterRoleBinding").flatMap(({ subjects }) => subjects)).toMatchObject([
      { kind: "ServiceAccount", name: "databases", namespace: "xp" },
      { kind: "Group", name: "system:serviceaccounts:xp" },
    ]);
  });

  test.for([
    ["", ["amd64"]],
    [" --arch arm64", ["arm64"]],
    [" --arch arm64 amd64 --arch arm64", ["amd64", "arm64"]],
  ] as const)("keeps every pod, the config package's too, on the nodes pushed for: %j", async ([option, values]) => {
    const objects = documents((await hawser(`rds --registry ${registry}${option}`)).stdout);
    const matchExpressions = [
      { key: "kubernetes.io/os", operator: "In", values: ["linux"] },
      { key: "kubernetes.io/arch", operator: "In", values },
    ];
    const required = ofKind(objects, "Provider").map(({ spec }) => {
      const config = objects.find(({ metadata }) => metadata.name === spec.runtimeConfigRef.name);
      const { nodeAffinity } = config.spec.deploymentTemplate.spec.template.spec.affinity;
      return nodeAffinity.requiredDuringSchedulingIgnoredDuringExecution.nodeSelectorTerms;
    });
    expect(required).toEqual([[{ matchExpressions }], [{ matchExpressions }]]);
  });

  test.for([
    ["rds --arch x86_64", "Allowed choices are amd64, arm64"],
    ["rds --beside-upstream", "--replace rds=<its name>"],
    ["rdss", "Allowed choices are"],
    ["rds --replace rds=Not_A_Name", "A Kubernetes name"],
  ])("refuses %s, and prints nothing to apply", async ([line, reason]) => {
    const result = await hawser(`${line} --registry ${registry}`);
    expect(result).toMatchObject({ code: 1, stdout: "", stderr: expect.stringContaining(reason!) });
  });

  test("has examples in its help", async () => {
    expect((await hawser("--help")).stdout).toMatch(/Examples:[^]*--beside-upstream --replace[^]*Never delete/);
  });
});

test("each Provider has a runtime config of its own, applied before it, with probes and requests", async () => {
  const objects = await manifests({ families: ["ecs", "mq", "ecs"] });
  const providers = ofKind(objects, "Provider");
  expect(objects.map(({ kind }) => kind)).toEqual([
    ...Array(3).fill("DeploymentRuntimeConfig"),
    ...Array(3).fill("Provider"),
  ]);
  for (const [position, { spec, metadata }] of providers.entries()) {
    expect(objects[position].metadata.name).toBe(spec.runtimeConfigRef.name);
    expect(metadata.annotations["argocd.argoproj.io/sync-options"]).toContain("Prune=false");
    expect(objects[position].spec.deploymentTemplate.spec.template.spec.containers).toMatchObject([
      {
        name: "package-runtime",
        readinessProbe: { httpGet: { path: "/readyz" } },
        livenessProbe: { httpGet: { path: "/healthz" } },
        resources: { requests: { cpu: expect.any(String), memory: expect.any(String) } },
        securityContext: { runAsUser: 2000, readOnlyRootFilesystem: true },
      },
    ]);
  }
});

test("a new Provider has the name that Crossplane would give it as a dependency", async () => {
  const objects = await manifests({ families: ["config"], registry: "127.0.0.1:5000/my_org/aws.v2" });
  expect(objects.at(-1).metadata.name).toBe("myorg-aws-v2-provider-hawser-config");
});

test("Crossplane is kept from adding a config Provider while an existing one is switched", async () => {
  const objects = await manifests({ families: ["rds"], replace: { config: "family", rds: "rds" } });
  expect(ofKind(objects, "Provider").map(({ spec }) => spec.skipDependencyResolution)).toEqual([undefined, true]);
});

test.each([
  [{ families: ["rds", "mq"], besideUpstream: true, replace: { rds: "a" } }, "whether a Provider serves mq"],
  [{ families: ["rds"], replace: { rds: "a" } }, "whether a Provider serves config"],
  [{ families: ["rds"], besideUpstream: true, replace: { rds: "a" }, add: ["rds"] }, "both --replace and --add"],
  [{ families: ["rds"], besideUpstream: true, replace: { rds: "a", mq: "b" } }, "names mq"],
  [{ families: ["rds", "mq"], besideUpstream: true, replace: { rds: "a", mq: "a" } }, "cannot share the Provider"],
  [{ families: ["rds", "mq"], serviceAccounts: { rds: "a", mq: "a" } }, "cannot share the service account"],
  [{ families: ["config"], besideUpstream: true }, "Leave config out"],
  [{ families: ["rds"], registry: `${registry}/${"x".repeat(40)}` }, "at most 63 characters"],
  [{ families: ["rds"], registry: "registry.example.com/123" }, "start with a letter"],
])("%j is refused", async (request, reason) => {
  await expect(manifests(request)).rejects.toThrow(reason);
});

describe("RBAC beside upstream", () => {
  const roles = async (families: readonly string[], suffix: string) =>
    ofKind(await manifests({ families, besideUpstream: true, add: families }), "ClusterRole").filter(({ metadata }) =>
      metadata.name.endsWith(suffix),
    );
  const onConfigKinds = (grant: string) => grant.startsWith("aws.");

  test("deploy/reference-reader.yaml grants just what the references of the families that it names need", async () => {
    const reader = ofKind(
      documents(readFileSync(join(projectRoot(), "deploy/reference-reader.yaml"), "utf8")),
      "ClusterRole",
    );
    const needed = grants(await roles(["apigatewayv2", "ecs", "mq", "rds"], ":provider"));
    expect(grants(reader)).toEqual(needed.filter((grant) => !onConfigKinds(grant)));
  });

  test.for(FAMILIES.filter((family) => family !== "config"))("hawser rbac %s grants the same reads", async (family) => {
    const needed = grants(await roles([family], ":provider")).filter((grant) => !onConfigKinds(grant));
    expect(grants(ofKind(await referenceReader(family, "crossplane-system"), "ClusterRole"))).toEqual(needed);
    const reads = [...needed, ...grants(await roles([family], ":siblings"))].filter((each) => !each.endsWith(":watch"));
    expect(grants(await preflightReader(family))).toEqual(reads.sort());
  });

  test("rds reads the kinds that it refers to by upstream's plurals, whether or not Hawser serves them", async () => {
    expect(grants(await roles(["rds"], ":provider"))).toEqual(
      expect.arrayContaining(["iam.aws.upbound.io/roles:get", "kms.aws.m.upbound.io/keys:watch"]),
    );
  });

  test("a family reads only its own targets, and writes only usages", async () => {
    const granted = grants(await roles(["mq"], ":provider"));
    expect(granted).toContain("ec2.aws.m.upbound.io/subnets:watch");
    expect(granted).toContain("aws.m.upbound.io/clusterproviderconfigs:get");
    expect(granted.filter((grant) => !onConfigKinds(grant) && !grant.startsWith("ec2."))).toEqual([]);
    const writes = granted.filter((grant) => !/:(get|list|watch)$/.test(grant)).map((grant) => grant.split("/")[1]);
    expect(new Set(writes)).toEqual(
      new Set(["create", "patch", "update"].map((verb) => `providerconfigusages:${verb}`)),
    );
  });

  test("upstream's providers can read the switched kinds, and no more", async () => {
    expect(grants(await roles(["rds"], ":siblings"))).toEqual(
      ["rds.aws.m.upbound.io", "rds.aws.upbound.io"].flatMap((group) =>
        ["get", "list", "watch"].map((verb) => `${group}/*:${verb}`),
      ),
    );
  });
});

test.each([
  "localhost:5000/a",
  "https://registry.example.com/a",
  "registry.example.com",
  "registry.example.com/A",
  "registry.example.com/a:v1",
  "registry.example.com//a",
  "",
])("the registry %j is refused", (text) => expect(() => parseRegistry(text)).toThrow("registry.example.com/platform"));

test("a version becomes a tag that Crossplane can resolve", () => {
  expect(["1.2.3", "v0.1.0-rc.1"].map(parseVersion)).toEqual(["v1.2.3", "v0.1.0-rc.1"]);
  for (const text of ["latest", "1.2", "01.2.3", "1.2.3+build", "1.2.3-"])
    expect(() => parseVersion(text)).toThrow("semantic");
});
