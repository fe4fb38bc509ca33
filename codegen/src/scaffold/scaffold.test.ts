import { join } from "node:path";
import { FsTree } from "nx/src/generators/tree";
import { satisfies } from "semver";
import { describe, expect, test } from "vitest";
import { parse } from "yaml";
import { sdkFolder } from "../load/declarations.ts";
import { loadFacts, loadProfile } from "../load/families.ts";
import { ROOT } from "../paths.ts";
import { inspectClient, sharedRange } from "./client.ts";
import { exampleOf } from "./example.ts";
import generateFamily, { addFamily } from "./family.ts";
import { guessKind, subjectOf } from "./guess.ts";
import generateKind, { configOf } from "./kind.ts";
import { readText } from "./tree.ts";

const mq = await loadProfile("mq");
const facts = Object.fromEntries(["rds", "ecs", "mq", "apigatewayv2"].map((name) => [name, loadFacts(name)]));
/** Its changes stay in memory. */
const newTree = () => new FsTree(ROOT, false);

function guess(title: string) {
  const [family, kind] = title.split("/") as [string, string];
  return guessKind(facts[family]!.sdk, subjectOf(kind, facts[family]!.upstream!.kinds[kind]));
}

describe("a new family", async () => {
  const tree = newTree();
  const client = inspectClient("mq", sdkFolder(mq));
  const warning = await addFamily(tree, "boxes", { ...client, sdkName: "box-office" }, facts.apigatewayv2!.upstream);
  const own = (path: string) => readText(tree, `packages/families/boxes/${path}`);

  test("changes nothing outside its own folders", () => {
    const folders = /^(packages\/families\/boxes|apps\/provider-boxes|schemas\/boxes)\//;
    expect(tree.listChanges().filter(({ path, type }) => type !== "CREATE" || !folders.test(path))).toEqual([]);
  });

  test("gets its packages, with nothing left of the one that they are copied from", () => {
    const manifest = (folder: string) => JSON.parse(readText(tree, join(folder, "package.json")));
    expect(manifest("packages/families/boxes")).toMatchObject({
      name: "@hawser/boxes",
      dependencies: { "@aws-sdk/client-box-office": client.version, "@hawser/aws": "*" },
      devDependencies: { "@hawser/stand-in": "*" },
    });
    expect(manifest("apps/provider-boxes").dependencies).toHaveProperty("@hawser/boxes");
    const copies = tree.listChanges().filter(({ path }) => /^apps\/|package\.json$/.test(path));
    expect(copies.filter(({ content }) => /\bmq\b/i.test(String(content))).map(({ path }) => path)).toEqual([]);
  });

  test("gets a profile from the SDK, and upstream's facts", () => {
    expect(own("src/family.ts")).toContain(`export default defineFamily({
  name: "boxes",
  sdk: { package: "@aws-sdk/client-box-office", client: "MqClient" },
  tags: { add: "CreateTags", remove: "DeleteTags", list: "ListTags" },
  defaults: { notFound: ["NotFoundException"] },
});`);
    expect(readText(tree, "schemas/boxes/upstream.json")).toBe(readText(tree, "schemas/apigatewayv2/upstream.json"));
  });

  test("gets its tools, its tests and a place in the stand-in", () => {
    expect(own("src/tools/discovery.ts")).toContain("discovery: Discovery = { kinds: {} }");
    for (const file of ["kinds.test.ts", "requests.test.ts", "crashes.slow.ts", "fields.slow.ts", "rivals.slow.ts"]) {
      expect(own(`test/${file}`)).toMatch(/await test\w+\("boxes"\)/);
    }
    expect(own("stand-in/index.ts")).toMatch(/name: "boxes",\s+sdk,\s+Client: sdk.Mq,\s+notFound: "NotFoundException"/);
    expect([JSON.parse(own("stand-in/service.json")).signingName, warning]).toEqual(["mq", undefined]);
  });

  test("has no region if upstream's kinds have none", async () => {
    const other = newTree();
    const { upstream } = loadFacts("mq");
    for (const { fields } of Object.values(upstream!.kinds)) delete fields.region;
    await addFamily(other, "boxes", client, upstream);
    expect(readText(other, "packages/families/boxes/src/family.ts")).toContain("regionless: true");
  });

  test("is given no client newer than the one that every provider has", () => {
    const { version } = inspectClient("sts", join(ROOT, "node_modules/@aws-sdk/client-sts"));
    expect([version, "3.99999.0"].map((each) => satisfies(each, sharedRange()))).toEqual([true, false]);
  });
});

test("a kind gets a first draft from the SDK's names", async () => {
  const tree = newTree();
  await generateKind(tree, { family: "mq", name: "SpareBroker", noun: "Broker" });
  const config = readText(tree, "packages/families/mq/src/kinds/spare-broker/config.ts");
  expect(config).toContain('defineKind<SpareBrokerTypes>(family, "SpareBroker", {');
  expect(config).toContain('terraform: "aws_mq_spare_broker",\n  externalName: identifierFromProvider("BrokerId"),');
  expect(config).toContain('token: "tag",\n  idempotencyToken: "CreatorRequestId",\n  create: "CreateBroker",');
  expect(config).toContain('read: "DescribeBroker",\n  list: "ListBrokers",\n  update: "UpdateBroker",');
  expect(readText(tree, "packages/families/mq/src/kinds/spare-broker/example.yaml")).toContain("kind: SpareBroker");
  expect(readText(tree, "packages/families/mq/src/kinds/spare-broker/test-plan.yaml")).not.toContain("uncounted");
});

test("a draft repeats neither upstream's facts nor its family's defaults", () => {
  const draft = (defaults: object) =>
    configOf({ ...mq, defaults }, { name: "User" }, guess("mq/User"), facts.mq!.upstream!.kinds.User);
  expect(draft({})).toContain('"notFound":["NotFoundException"]');
  expect(draft({ notFound: ["NotFoundException"] })).not.toMatch(/terraform|notFound/);
});

test("an example is in the newest version, and has what upstream requires", () => {
  const { apiVersion, spec } = parse(exampleOf(mq, "Broker", facts.mq!.upstream!.kinds.Broker));
  expect(apiVersion).toBe("mq.aws.upbound.io/v1beta2");
  expect(spec.forProvider).toMatchObject({ region: "us-east-1", brokerName: "example", engineType: "example" });
  expect(parse(exampleOf({ ...mq, regionless: true }, "Box", undefined)).spec).toEqual({ forProvider: {} });
});

test("a resource whose create takes its id is named by the user", () => {
  expect(guess("rds/SubnetGroup")).toMatchObject({
    operations: { read: "DescribeDBSubnetGroups", update: "ModifyDBSubnetGroup" },
    id: "DBSubnetGroupName",
    named: true,
    readLacksId: false,
  });
});

test.each([
  ["ecs/TaskDefinition", "RegisterTaskDefinition", "DescribeTaskDefinition"],
  ["ecs/AccountSettingDefault", "PutAccountSettingDefault", "ListAccountSettings"],
  ["rds/ProxyTarget", "RegisterDBProxyTargets", "DescribeDBProxyTargets"],
  ["rds/ClusterRoleAssociation", "AddRoleToDBCluster", "DescribeDBClusters"],
])("%s is drafted without a Create or a Get", (title, create, read) => {
  expect(guess(title).operations).toMatchObject({ create, read });
});

test("a child is within the parents that its calls need", () => {
  expect(guess("apigatewayv2/RouteResponse")).toMatchObject({ id: "RouteResponseId", parents: ["apiId", "routeId"] });
});

test("a kind that the SDK has no word for is drafted all the same", async () => {
  const tree = newTree();
  await generateKind(tree, { family: "mq", name: "Queue" });
  expect(readText(tree, "packages/families/mq/src/kinds/queue/config.ts")).toContain('create: "CreateQueue"');
});

test("nothing is written over what exists, or for what does not", async () => {
  const tree = newTree();
  await expect(generateFamily(tree, { name: "runtime" })).rejects.toThrow("packages/runtime already exists");
  await expect(generateFamily(tree, { name: "boxes", upstream: ROOT })).rejects.toThrow("is no checkout");
  await expect(generateKind(tree, { family: "mq", name: "Broker" })).rejects.toThrow("already exists");
  await expect(generateKind(tree, { family: "boxes", name: "Box" })).rejects.toThrow("There is no family boxes");
  await expect(generateKind(tree, { family: "ecs", name: "Taskdefinition" })).rejects.toThrow("TaskDefinition");
  expect(tree.listChanges()).toEqual([]);
});
