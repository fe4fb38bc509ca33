import { ProviderBuilds } from "@hawser/catalog";
import {
  baseOf,
  compositionOf,
  definitionOf,
  from,
  manifestsOf,
  patchAndTransform,
  pipelineOf,
  to,
} from "@hawser/testkit/compositions";
import { expect, test } from "vitest";
import { convertManifests } from "../convert.ts";
import type { ConvertOptions } from "../draft.ts";

const builds = new ProviderBuilds();
const P = "spec.forProvider";
const NAME = "metadata.annotations[crossplane.io/external-name]";

async function convertAll(objects: object[], options: ConvertOptions) {
  const before = structuredClone(objects);
  const [result] = await convertManifests(manifestsOf(...objects), options, undefined, builds);
  expect(objects).toEqual(before);
  const open = result!.remarks.flatMap(({ level, message }) => (level === "note" ? [] : `${level}: ${message}`));
  return { ...result!, object: result!.objects[0] as any, open };
}

/** Resolves to the step's new input, with the fields of its first resource. */
async function convert(input: object, options: ConvertOptions = {}, ...others: object[]) {
  const { object, open } = await convertAll([pipelineOf(patchAndTransform(input)), ...others], {
    new: true,
    ...options,
  });
  const converted = object.spec.pipeline[0].input;
  return { ...converted, ...converted.resources[0], open };
}

const one = (base: object, patches: object[] = [], more = {}) => ({
  resources: [{ name: "one", base, patches, ...more }],
});

const community = (type: string, forProvider = {}, spec = {}) =>
  baseOf(type.replace(" ", ".aws.crossplane.io/v1alpha1 "), forProvider, spec);
const secret = { namespace: "shop", name: "a", key: "b" };
const small = { engine: "postgres", allocatedStorage: 20, skipFinalSnapshot: true };
const database = (forProvider = {}) =>
  community("rds DBInstance", {
    ...{ ...small, dbInstanceClass: "db.t3.micro", masterUsername: "app", masterUserPasswordSecretRef: secret },
    ...forProvider,
  });
const upbound = (version = "v1beta3", spec = {}) =>
  baseOf(
    `rds.aws.upbound.io/${version} Instance`,
    { ...small, instanceClass: "db.t3.micro", username: "app", manageMasterUserPassword: true },
    spec,
  );
const service = community("ecs Service", { cluster: "shop", taskDefinition: "web" });
const broker = community("mq Broker", {
  ...{ engineType: "ActiveMQ", engineVersion: "5.18", hostInstanceType: "mq.m5.large" },
  users: [{ username: "ann", passwordSecretRef: secret }],
});
const stage = community("apigatewayv2 Stage", { apiId: "a1" });
const jet = baseOf("rds.aws.jet.crossplane.io/v1alpha2 Instance", upbound().spec.forProvider);

test.each<[object, string, string[]]>([
  [database(), `${P}.dbInstanceClass`, [`${P}.instanceClass`]],
  [database(), `${P}.vpcSecurityGroupIDs[2]`, [`${P}.vpcSecurityGroupIds[2]`]],
  [database(), `${P}.vpcSecurityGroupIDSelector`, [`${P}.vpcSecurityGroupIdSelector`]],
  [database(), `${P}.masterUserPasswordSecretRef.name`, [`${P}.passwordSecretRef.name`]],
  [database(), NAME, [NAME, `${P}.identifier`]],
  [database(), `metadata.labels["a.b"]`, [`metadata.labels["a.b"]`]],
  [database({ tags: [{ key: "a" }, { key: "b.c/d" }] }), `${P}.tags[1].value`, [`${P}.tags[b.c/d]`]],
  [service, `${P}.deploymentConfiguration.maximumPercent`, [`${P}.deploymentMaximumPercent`]],
  [service, `${P}.networkConfiguration.awsvpcConfiguration.subnets`, [`${P}.networkConfiguration.subnets`]],
  [community("ecs Cluster"), `${P}.clusterName`, [NAME]],
  [jet, `${P}.name`, [`${P}.dbName`]],
  [jet, `${P}.restoreToPointInTime[0].sourceDbiResourceId`, [`${P}.restoreToPointInTime.sourceDbiResourceId`]],
])("patch %# is rewritten", async (base, path, paths) => {
  const { patches, open } = await convert(one(base, [to(path)]));
  expect({ patches, open }).toEqual({ patches: paths.map((each) => to(each)), open: [] });
});

test.each<[object, string, string]>([
  [database(), "status.atProvider.endpoint.address", "status.atProvider.address"],
  [database(), "status.atProvider.dbInstanceARN", "status.atProvider.arn"],
  [database(), "status.atProvider.masterUserSecret.secretARN", "status.atProvider.masterUserSecret[0].secretArn"],
  [database(), NAME, "status.atProvider.identifier"],
  [database(), `${P}.masterUsername`, `${P}.username`],
  [database(), "status.conditions[0].status", "status.conditions[0].status"],
  [jet, "status.atProvider.id", "status.atProvider.identifier"],
  [
    community("apigatewayv2 API", { name: "a", protocolType: "HTTP" }),
    "status.atProvider.apiID",
    "status.atProvider.id",
  ],
])("read %# is rewritten wherever it stands", async (base, path, now) => {
  const reading = (text: string) => ({
    patches: [
      from(text),
      { type: "CombineToComposite", combine: { variables: [{ fromFieldPath: text }] }, toFieldPath: "a" },
    ],
    readinessChecks: [{ type: "NonEmpty", fieldPath: text }],
    connectionDetails: [{ type: "FromFieldPath", name: "a", fromFieldPath: text }],
  });
  expect(await convert(one(base, [], reading(path)))).toMatchObject({ ...reading(now), open: [] });
});

test("every status field that a recipe names is there", async () => {
  const cases: [string, object, string[]][] = [
    ["rds DBInstance", {}, ["dbiResourceID", "dbInstanceStatus", "dbInstanceIdentifier", "endpoint.port"]],
    ["rds DBInstance", { dbClusterIdentifier: "a" }, ["dbiResourceID", "dbInstanceARN", "endpoint.address"]],
    ["database RDSInstance", {}, ["dbResourceId", "dbInstanceArn"]],
    ["rds DBCluster", {}, ["dbClusterARN", "dbClusterIdentifier", "dbClusterResourceID", "readerEndpoint"]],
    ["rds DBClusterParameterGroup", {}, ["dbClusterParameterGroupARN", "dbClusterParameterGroupName"]],
    ["rds OptionGroup", {}, ["optionGroupARN", "optionGroupName"]],
    ["ecs Cluster", {}, ["clusterARN"]],
    ["ecs TaskDefinitionFamily", {}, ["taskDefinition.taskDefinitionARN", "taskDefinition.revision"]],
    ["mq Broker", {}, ["brokerARN", "brokerID", "brokerInstances[1].endpoints[0]"]],
  ];
  for (const [type, forProvider, fields] of cases) {
    const patches = [NAME, ...fields.map((field) => `status.atProvider.${field}`)].map((path) => from(path));
    const { open } = await convert(one(community(type, forProvider), patches));
    expect(open.filter((remark) => remark.includes("status.atProvider"))).toEqual([]);
  }
});

test("the composite's endpoint stays a host, though the instance's now ends in a port", async () => {
  const given = [{ fromConnectionSecretKey: "endpoint" }, { fromConnectionSecretKey: "port" }];
  const { connectionDetails } = await convert(one(database(), [], { connectionDetails: given }));
  expect(connectionDetails).toEqual([{ fromConnectionSecretKey: "address", name: "endpoint" }, given[1]]);
});

test("a key that the connection secret no longer has is named", async () => {
  const connectionDetails = [{ fromConnectionSecretKey: "BrokerID" }];
  const { open } = await convert(one(broker, [], { connectionDetails }));
  expect(open).toContain("not carried: resource one: the connection secret of Hawser's Broker has no key BrokerID");
});

test("a default toFieldPath keeps naming the composite's field", async () => {
  const type = "ToCompositeFieldPath";
  const [old, now] = [`${P}.dbInstanceClass`, `${P}.instanceClass`];
  const { patches } = await convert(one(database(), [{ fromFieldPath: old }, { type, fromFieldPath: old }]));
  expect(patches).toEqual([
    { fromFieldPath: old, toFieldPath: now },
    { type, fromFieldPath: now, toFieldPath: old },
  ]);
});

test.each<[object, string[], string]>([
  [database(), [`${P}.tags`], "has it in another form, as a map"],
  [database(), [`${P}.tags[0].key`, `${P}.tags[0].value`], "has no such field, or has it in another form"],
  [database(), [`${P}.promotionTier`], "has no such field"],
  [service, [`${P}.networkConfiguration.awsvpcConfiguration.assignPublicIP`], "in another form"],
  [
    community("ecs TaskDefinitionFamily", { family: "web", containerDefinitions: [{ name: "web", image: "web" }] }),
    [`${P}.containerDefinitions[0].image`],
    "in another form",
  ],
])("patch %# cannot be rewritten, so it stays and is named once", async (base, paths, reason) => {
  const given = paths.map((path) => to(path));
  const { patches, open } = await convert(one(base, given));
  expect(patches).toEqual(given);
  expect(open).toEqual(paths.map(() => expect.stringContaining(reason)));
});

test("a block that a patch copies whole is named, since its fields keep their old names", async () => {
  const { patches, open } = await convert(one(service, [to(`${P}.loadBalancers`)]));
  expect(patches).toEqual([to(`${P}.loadBalancer`)]);
  expect(open).toEqual([expect.stringContaining("whole block")]);
});

test("a key in a path becomes a field of the base's item", async () => {
  const { base, patches } = await convert(one(stage, [to(`${P}.routeSettings[GET /a].throttlingBurstLimit`)]));
  expect(base.spec.forProvider.routeSettings).toEqual([{ routeKey: "GET /a" }]);
  expect(patches).toEqual([to(`${P}.routeSettings[0].throttlingBurstLimit`)]);
});

test("a wildcard stays one, and a broker's name is asked for", async () => {
  const { patches, open } = await convert(one(broker, [to(`${P}.users[*].username`)]));
  expect(patches).toEqual([to(`${P}.user[*].username`)]);
  expect(open).toEqual(["invalid: resource one: spec.forProvider.brokerName is a required parameter"]);
});

test("what a patch supplies decides the kind, and settles a remark", async () => {
  const member = await convert(one(community("rds DBInstance"), [to(`${P}.dbClusterIdentifier`)]));
  expect(member.base.kind).toBe("ClusterInstance");

  const base = community("database RDSInstance", { ...small, dbInstanceClass: "db.t3.micro" });
  expect((await convert(one(base))).open).toContainEqual(expect.stringContaining("the password that the old provider"));
  const patched = await convert(one(base, [to(`${P}.masterPasswordSecretRef`), to(`${P}.backupRetentionPeriod`)]));
  expect(patched.open).toEqual([]);
  expect(patched.base.spec.initProvider, "for when the patch is skipped").toEqual({ backupRetentionPeriod: 1 });
});

test("a patch set is rewritten in place where its users agree, and copied into them where they do not", async () => {
  const use = (patchSetName: string) => ({ type: "PatchSet", patchSetName });
  const patchSets = [
    { name: "ours", patches: [to(`${P}.masterUsername`)] },
    { name: "shared", patches: [to(`${P}.region`), to(`${P}.dbInstanceClass`)] },
  ];
  const resources = [
    { name: "a", base: database(), patches: [use("ours"), use("shared"), to(`${P}.port`)] },
    { name: "b", base: database(), patches: [use("ours")] },
    { name: "c", base: baseOf("example.org/v1 Other"), patches: [use("shared")] },
  ];
  const converted = await convert({ patchSets, resources });
  expect(converted.patchSets).toEqual([{ name: "ours", patches: [to(`${P}.username`)] }, patchSets[1]]);
  expect(converted.resources.map(({ patches }) => patches)).toEqual([
    [use("ours"), to(`${P}.region`), to(`${P}.instanceClass`), to(`${P}.port`)],
    [use("ours")],
    [use("shared")],
  ]);
  expect(converted.resources[2]).toEqual(resources[2]);
});

test("in a namespace, policies, the config and Secrets take their new forms", async () => {
  const given = [
    ...["spec.deletionPolicy", "spec.providerConfigRef.name", "spec.writeConnectionSecretToRef.namespace"],
    ...["spec.writeConnectionSecretToRef.name", `${P}.tags`, `${P}.blueGreenUpdate[0].enabled`],
  ].map((path) => to(path));
  const { base, patches, open } = await convert(one(upbound("v1beta1"), given), { namespace: "shop" });
  expect(base).toMatchObject({
    apiVersion: "rds.aws.m.upbound.io/v1beta1",
    metadata: { namespace: "shop" },
    spec: { providerConfigRef: { kind: "ClusterProviderConfig", name: "default" } },
  });
  const map = { Delete: ["*"], Orphan: ["Observe", "Create", "Update", "LateInitialize"] };
  expect(patches).toEqual([
    to("spec.managementPolicies", { transforms: [{ type: "map", map }] }),
    ...[given[1], given[3], given[4], to(`${P}.blueGreenUpdate.enabled`)],
  ]);
  expect(open).toEqual([expect.stringContaining("writeConnectionSecretToRef.namespace: the Secret is now in")]);
});

test.each([
  [{}, `${P}.passwordSecretRef`, "whole block"],
  [{}, "spec.providerConfigRef", "in another form"],
  [{ deletionPolicy: "Orphan" }, "spec.managementPolicies", "must now leave out Delete"],
])("in a namespace, a base with %j and a patch to %s is named", async (spec, path, reason) => {
  const { open } = await convert(one(upbound("v1beta3", spec), [to(path)]), { namespace: "shop" });
  expect(open).toEqual([expect.stringContaining(reason)]);
});

test("a misspelt deletionPolicy in a base does not become a delete in a namespace", async () => {
  const { base, open } = await convert(one(upbound("v1beta3", { deletionPolicy: "orphan" })), { namespace: "shop" });
  expect(base.spec.managementPolicies).toEqual(["Observe"]);
  expect(open).toEqual([expect.stringMatching(/^held: /)]);
});

test("a namespaced composite chooses the namespace, and a classic Composition cannot have one", async () => {
  const options = { namespace: "shop", new: true };
  expect((await convert(one(upbound()), options, definitionOf({}, {}, "Namespaced"))).base.metadata).toBeUndefined();
  expect((await convertAll([compositionOf(one(upbound()))], options)).open).toEqual([
    expect.stringContaining("need Crossplane 2"),
  ]);
});

test("without --new its objects only observe, whatever the patches say, and the remark is loud", async () => {
  const patches = [to("spec.deletionPolicy"), to(`${P}.port`)];
  const held = await convert(one(upbound(), patches), { namespace: "shop", new: false });
  expect(held.base.spec.managementPolicies).toEqual(["Observe"]);
  expect(held.patches).toEqual([patches[1]]);
  expect(held.open).toEqual([expect.stringMatching(/^DANGER: DO NOT APPLY .* second, empty resources/)]);
  expect((await convert(one(database()))).base.spec.managementPolicies).toBeUndefined();
});

test("what names an old group and cannot be rewritten is named", async () => {
  const usage = { apiVersion: "protection.crossplane.io/v1beta1", kind: "Usage", spec: { of: database() } };
  const template = { step: "render", functionRef: { name: "function-go-templating" }, input: JSON.stringify(service) };
  const composition = pipelineOf(patchAndTransform(one(usage)), template);
  expect(await convertAll([composition], {})).toMatchObject({
    converted: false,
    objects: [composition],
    open: [
      "not carried: resource one names rds.aws.crossplane.io; rewrite that by hand",
      "not carried: step render names ecs.aws.crossplane.io; rewrite that by hand",
    ],
  });
});

test("a Composition of Hawser's own kinds passes through without a word", async () => {
  const composition = compositionOf(one(upbound()));
  expect(await convertAll([composition], {})).toMatchObject({ converted: false, objects: [composition], remarks: [] });
});
