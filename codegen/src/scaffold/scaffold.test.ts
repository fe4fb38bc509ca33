import { join } from "node:path";
import { FsTree } from "nx/src/generators/tree";
import { expect, test } from "vitest";
import { sdkFolder } from "../load/declarations.ts";
import { loadFacts, loadFamilies } from "../load/families.ts";
import { ROOT } from "../paths.ts";
import { inspectClient } from "./client.ts";
import generateFamily, { addFamily } from "./family.ts";
import { guessKind } from "./guess.ts";
import generateKind from "./kind.ts";
import { readText } from "./tree.ts";

const ecs = (await loadFamilies()).find(({ name }) => name === "ecs")!;
/** Its changes stay in memory. */
const newTree = () => new FsTree(ROOT, false);

test("a family gets its packages, its settings and a place in the stand-in", async () => {
  const tree = newTree();
  const client = inspectClient("ecs", sdkFolder(ecs));
  expect(await addFamily(tree, "boxes", client)).toBeUndefined();

  const manifest = (folder: string) => JSON.parse(readText(tree, join(folder, "package.json")));
  expect(manifest("packages/boxes")).toMatchObject({
    name: "@hawser/boxes",
    dependencies: { "@aws-sdk/client-ecs": client.version },
  });
  expect(manifest("apps/provider-boxes").dependencies).toHaveProperty("@hawser/boxes");
  expect(readText(tree, "packages/boxes/src/family.ts")).toBe(
    readText(tree, "packages/families/ecs/src/family.ts")
      .replace('"ecs"', '"boxes"')
      .replace(/(?<=remove: "UntagResource").* }/, ', list: "ListTagsForResource" }'),
  );
  expect(readText(tree, "packages/boxes/src/tools/discovery.ts")).toContain('page: "nextToken"');
  expect(readText(tree, "packages/families/boxes/stand-in/index.ts")).toMatch(
    /name: "boxes",\s+sdk,\s+Client: sdk.ECS,/,
  );
  expect(JSON.parse(readText(tree, "packages/families/boxes/stand-in/service.json")).signingName).toBe("ecs");
  const created = tree.listChanges().filter(({ type }) => type === "CREATE");
  expect(created.filter(({ content }) => /\bmq\b/i.test(String(content))).map(({ path }) => path)).toEqual([]);
});

test("a kind gets a first draft from the SDK's names", async () => {
  const tree = newTree();
  await generateKind(tree, { family: "mq", name: "SpareBroker", noun: "Broker" });
  const config = readText(tree, "packages/families/mq/src/kinds/spare-broker/config.ts");
  expect(config).toContain('terraform: "aws_mq_spare_broker",\n  externalName: identifierFromProvider("BrokerId"),');
  expect(config).toContain('token: "tag",\n  create: "CreateBroker",\n  read: "DescribeBroker",');
  expect(config).toContain('notFound: ["NotFoundException"],');
  expect(readText(tree, "packages/families/mq/src/kinds/spare-broker/example.yaml")).toContain("kind: SpareBroker");
});

test("a resource whose create takes its id is named by the user", () => {
  expect(guessKind(loadFacts("rds").sdk, "DBSubnetGroup")).toMatchObject({
    operations: { read: "DescribeDBSubnetGroups", update: "ModifyDBSubnetGroup" },
    id: "DBSubnetGroupName",
    named: true,
    readLacksId: false,
  });
});

test("nothing is written over what exists, or for what does not", async () => {
  const tree = newTree();
  await expect(generateFamily(tree, { name: "runtime" })).rejects.toThrow("packages/runtime already exists");
  await expect(generateKind(tree, { family: "mq", name: "Broker" })).rejects.toThrow("already exists");
  await expect(generateKind(tree, { family: "none", name: "Thing" })).rejects.toThrow("There is no family none");
  await expect(generateKind(tree, { family: "mq", name: "Thing" })).rejects.toThrow("--noun: Broker, Configuration");
  expect(tree.listChanges()).toEqual([]);
});
