import { until } from "@hawser/testkit";
import { describe, expect, test } from "vitest";
import { clusterTenant, world } from "../../e2e/contract/support/world.ts";
import { fromYaml, hawser } from "../operator.ts";
import { core, grant, node, OLD, parameterGroup, pkg, preflight, preflightText, PROVIDER } from "./cluster.ts";
import { provider, put, readerRoles, readyCluster, REGISTRY, remove, runtimeConfig } from "./cluster.ts";

describe("preflight of a cluster that is ready", () => {
  test("exits with 0, and prints an install line that edits the Provider, whatever that is called", async () => {
    const image = "registry.example.com/mirror/databases";
    await put(
      core(),
      node("a", "arm64"),
      ...provider({ name: "dbs", image, spec: { packagePullSecrets: [{ name: "login" }] } }),
    );
    const tenant = await clusterTenant();
    const { code, stdout } = await preflightText(tenant, `rds --registry ${REGISTRY} --tag 1.2.3 --arch arm64`);
    expect(stdout).toContain("Ready to switch: 0 blockers, 0 warnings.");
    expect(code).toBe(0);

    const line = /^ +hawser (install .*)$/m.exec(stdout)![1]!;
    const printed = fromYaml((await hawser(tenant, line.split(" "))).stdout);
    expect(JSON.stringify(printed)).toContain('"values":["arm64"]');
    expect(printed.at(-1)).toMatchObject({
      metadata: { name: "dbs" },
      spec: {
        package: `${REGISTRY}/provider-hawser-rds-beside-upstream:v1.2.3`,
        packagePullSecrets: [{ name: "login" }],
      },
    });
  });

  test("adds a family that no Provider serves, in the flavour that suits the others", async () => {
    const tenant = await readyCluster();
    const beside = await preflight(tenant, "apigatewayv2");
    expect(beside.outline).toEqual(["provider warning"]);
    expect(beside.report.install).toMatch(/--registry "\$REGISTRY" .* --beside-upstream --add apigatewayv2$/);

    await put(...provider({ name: "config", image: `${REGISTRY}/provider-hawser-config`, groups: [] }));
    const { report } = await preflight(tenant, "apigatewayv2");
    expect(report.install).toMatch(/--tag \S+ --replace config=config --add apigatewayv2$/);
  });
});

describe("preflight of Crossplane", () => {
  test.for([
    [{ tag: "v1.19.3" }, 2, "need 1.20"],
    [{ tag: "v1.20.1-up.1" }, 0, "Ready"],
    [{ tag: "v2.0.5" }, 2, "2.0.6 or later"],
    [{ tag: `v2.1.2@sha256:${"0".repeat(64)}` }, 2, "2.1.3 or later"],
    [{ tag: "stable", labels: { "app.kubernetes.io/version": "2.1.3" } }, 0, "Ready"],
    [{ tag: "stable" }, 3, "--skip crossplane"],
    [{ args: ["--enable-deployment-runtime-configs=false"] }, 2, "ignores runtime configs"],
  ] as [object, number, string][])("%j exits with %i", async ([settings, code, text]) => {
    const tenant = await readyCluster();
    await put(core(settings));
    expect(await preflightText(tenant)).toMatchObject({ code, stdout: expect.stringContaining(text) });
  });

  test("in another namespace is not a pass", async () => {
    const { code, outline, report } = await preflight(await readyCluster(), "rds --namespace other");
    expect([code, outline, report.install]).toEqual([3, ["crossplane unchecked", "packages unchecked"], undefined]);
  });
});

describe("preflight of packages", () => {
  test("names what depends on the old package and the chart's entry, and not their likes", async () => {
    const tenant = await readyCluster();
    const entry = (name: string, on: string) => {
      return {
        name: `${name}-9f`,
        source: `example.com/acme/${name}`,
        version: "v1.0.0",
        dependencies: [{ package: on }],
      };
    };
    const packages = [
      entry("platform", "upbound/provider-aws-rds"),
      entry("data", `${OLD}data`),
      { ...entry("bare", ""), dependencies: null },
    ];
    await put(
      pkg("Lock", "lock", { packages }),
      pkg("Configuration", "acme", { spec: { package: "example.com/acme/platform:v1.0.0" } }),
      core({ initArgs: ["--provider", `${OLD}data:v2.6.0`, "--provider", `${OLD}:v2.6.0`] }),
    );
    const { code, findings, report } = await preflight(tenant);
    expect([code, report.verdict, report.install]).toEqual([2, "blocked", undefined]);
    expect(findings).toMatchObject([
      { check: "packages", objects: [{ name: "acme", command: "kubectl edit configuration.pkg.crossplane.io/acme" }] },
      {
        message: expect.stringContaining(`${OLD}:v2.6.0 in provider.packages`),
        commands: ["helm get values xp -n crossplane-system"],
      },
    ]);
  });

  test.for([
    [
      { labels: { "kustomize.toolkit.fluxcd.io/name": "infra", "kustomize.toolkit.fluxcd.io/namespace": "flux" } },
      "flux suspend kustomization infra -n flux",
    ],
    [
      { annotations: { "argocd.argoproj.io/tracking-id": "team_infra:pkg.crossplane.io/Provider:/rds" } },
      "argocd app set team/infra --sync-policy none",
    ],
    [
      { annotations: { "meta.helm.sh/release-name": "aws" }, labels: { "app.kubernetes.io/instance": "aws" } },
      "The Helm release aws manages",
    ],
  ] as [object, string][])("warns of a Provider with the marks %j", async ([metadata, text]) => {
    const tenant = await readyCluster();
    await put(...provider({ metadata }));
    expect(await preflightText(tenant)).toMatchObject({ code: 0, stdout: expect.stringContaining(text) });
  });

  test("refuses a Provider that an edit would not switch, a monolith and a second Provider", async () => {
    const tenant = await readyCluster();
    const spec = { revisionActivationPolicy: "Manual", packagePullPolicy: "Never" };
    await put(
      ...provider({ spec, metadata: { annotations: { "crossplane.io/paused": "true" } }, groups: ["rds", "ec2"] }),
      ...provider({ name: "a-second", image: `${REGISTRY}/provider-hawser-rds`, groups: [] }),
    );
    const { findings, report } = await preflight(tenant, "rds --context hawser-sandbox");
    expect(report.provider.name).toBe(PROVIDER);
    expect(findings.map(({ severity, message }) => `${severity}: ${message}`)).toEqual(
      ["ec2.aws.upbound.io", "other Providers", "is paused", "by hand", "never pulls"].map((text) =>
        expect.stringMatching(`^blocker: .*${text}`),
      ),
    );
    expect(findings[2].commands).toEqual([
      `kubectl --context=hawser-sandbox annotate provider.pkg.crossplane.io/${PROVIDER} crossplane.io/paused-`,
    ]);
  });

  test("does not take CRDs that no Provider serves for a family to add", async () => {
    await put(core(), node("a", "amd64"));
    expect((await preflight(await clusterTenant())).outline).toEqual(["provider blocker"]);
  });

  test("follows ImageConfigs as Crossplane does: the longest prefix, and the rest after the rewrite", async () => {
    const tenant = await readyCluster();
    const config = (name: string, prefix: string, spec: object) =>
      pkg("ImageConfig", name, { spec: { matchImages: [{ prefix }], ...spec } });
    const ecr = "123456789012.dkr.ecr.eu-west-1.amazonaws.com/cache";
    await put(
      config("all", "registry.example.com", { rewriteImage: { prefix: "other.example.com" } }),
      config("cache", REGISTRY, { rewriteImage: { prefix: ecr } }),
      config("before", REGISTRY, { runtime: { configRef: { name: "unused" } } }),
      config("after", ecr, { runtime: { configRef: { name: "irsa" } }, verification: {} }),
      core({ args: ["--enable-signature-verification"] }),
    );
    expect((await preflight(tenant)).findings).toMatchObject([{ severity: "unchecked", fix: "Pass --registry." }]);
    expect((await preflight(tenant, `rds --registry ${REGISTRY}`)).findings).toMatchObject([
      { severity: "blocker", message: expect.stringContaining("after gives Hawser the runtime config irsa") },
      { message: expect.stringContaining(`pull ${ecr}/provider-hawser-rds-beside-upstream:`) },
      { message: expect.stringContaining("asks for a signature") },
      { message: expect.stringContaining("from ECR, as the service account crossplane-system/crossplane") },
    ]);
  });
});

describe("preflight of nodes", () => {
  test("counts only those that take the provider's pod", async () => {
    const tenant = await readyCluster();
    await put(node("b", "arm64", { labels: { pool: "system" }, taints: [{ key: "system", effect: "NoSchedule" }] }));
    expect((await preflight(tenant)).outline).toEqual([]);
    expect((await preflight(tenant, "rds --arch arm64")).outline).toEqual(["nodes blocker"]);

    await put(
      runtimeConfig({
        pod: { nodeSelector: { pool: "system" }, tolerations: [{ key: "system", operator: "Exists" }] },
      }),
    );
    const { findings } = await preflight(tenant, `rds --registry ${REGISTRY}`);
    expect(findings[0]).toMatchObject({
      severity: "blocker",
      commands: [`npm run push -- --registry ${REGISTRY} --arch arm64`],
    });
    expect((await preflight(tenant, "rds --arch amd64 arm64")).outline).toEqual(["runtime warning"]);
  });

  test("that do not show is not a pass, unless it is skipped", async () => {
    const tenant = await readyCluster();
    await remove(node("a", "amd64"));
    expect(await preflight(tenant)).toMatchObject({ code: 3, outline: ["nodes unchecked"] });
    expect(await preflightText(tenant, "rds --skip nodes")).toMatchObject({
      code: 0,
      stdout: expect.stringContaining("Skipped: nodes."),
    });
  });
});

describe("preflight without access", () => {
  test.for([
    ["nodes", ["nodes"]],
    ["locks", ["packages"]],
    ["customresourcedefinitions", ["identity", "configs", "crds", "activity", "sharing", "aws"]],
    ["*", ["identity", "configs", "crds", "activity", "sharing", "aws"]],
  ] as [string, string[]][])("to %s says so, and makes the other checks", async ([resource, checks]) => {
    const tenant = await readyCluster();
    await put(parameterGroup(tenant, "idle", { spec: { managementPolicies: [] } }));
    const user = `without-${resource.replace("*", "objects")}`;
    const [role] = readerRoles();
    const rules = role.rules.map((rule) => ({
      ...rule,
      resources: rule.resources.map((each) => (each === resource ? "none" : each)),
    }));
    await put(...grant(user, { ...role, metadata: { name: user }, rules }));
    // A new binding takes a moment to reach the authoriser.
    const { code, report, findings } = await until("the role", async () => {
      const result = await preflight(tenant, "rds", { user });
      return result.report.provider && result;
    });
    expect([code, report.install]).toEqual([3, undefined]);
    expect(report.checks.filter(({ status }) => status === "unchecked").map(({ name }) => name)).toEqual(checks);
    expect(findings.find(({ severity }) => severity === "unchecked").message).toContain("forbidden");
  });

  test("to any cluster, or with a bad option, exits with 1", async () => {
    const tenant = await clusterTenant();
    const KUBECONFIG = await world.sandbox.controlPlane.kubeconfigFor("checker", {
      server: tenant.world.aws.endpoint.replace("http:", "https:"),
    });
    expect(await hawser(tenant, ["preflight", "rds"], { env: { KUBECONFIG } })).toMatchObject({ code: 1, stdout: "" });
    expect(await hawser(tenant, ["preflight", "rds", "--skip", "node"])).toMatchObject({
      code: 1,
      stderr: expect.stringContaining("The checks are"),
    });
  });
});
