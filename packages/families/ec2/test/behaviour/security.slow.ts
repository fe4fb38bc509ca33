/** Objects that share a security group, a network ACL, a prefix list or a resource's tags. */
import { effects } from "@hawser/sandbox";
import { exampleOf, externalNameOf, importing, lookAgain, recordOf, Tenant, until, World } from "@hawser/testkit";
import { afterAll, beforeAll, expect, test } from "vitest";

let world: World;
beforeAll(async () => {
  world = await World.inMemory({ families: ["ec2"] });
});
afterAll(() => world.stop());

const manifest = (kind: string, name: string, forProvider: object, externalName?: string) => ({
  ...{ apiVersion: "ec2.aws.upbound.io/v1beta1", kind },
  metadata: { name, ...(externalName && { annotations: importing(externalName) }) },
  spec: { forProvider: { region: "us-east-1", ...forProvider } },
});

const [A, B, C] = ["10.0.0.0/16", "10.1.0.0/16", "10.2.0.0/16"];
const ports = { fromPort: 443, toPort: 443 };
const inWeb = { securityGroupIdRef: { name: "web" } };
const group = manifest("SecurityGroup", "web", { name: "web" });
const https = (name: string, cidrBlocks: string[], more = {}, externalName?: string) =>
  manifest(
    "SecurityGroupRule",
    name,
    { ...inWeb, type: "ingress", protocol: "tcp", ...ports, cidrBlocks, ...more },
    externalName,
  );

async function open(...manifests) {
  const tenant = await Tenant.open(world);
  const ec2 = (operation: string, input: object) => tenant.outside("ec2", operation, input);
  const rules = async (GroupId: string) =>
    (await ec2("DescribeSecurityGroupRules", { Filters: [{ Name: "group-id", Values: [GroupId] }] }))
      .SecurityGroupRules;
  return {
    ...{ tenant, ec2, rules, objects: await tenant.launch(...manifests) },
    sources: async (id: string) => (await rules(id)).map((rule) => rule.CidrIpv4 ?? rule.CidrIpv6 ?? "group").sort(),
    byHand: (verb: string, GroupId: string, ...cidrs: string[]) =>
      ec2(`${verb}SecurityGroupIngress`, {
        GroupId,
        IpPermissions: [
          { IpProtocol: "tcp", FromPort: 443, ToPort: 443, IpRanges: cidrs.map((CidrIp) => ({ CidrIp })) },
        ],
      }),
    /** Resolves to what was written while each object was looked at twice. */
    writesOver: async (...objects) => {
      const from = tenant.writes.length;
      for (const object of [...objects, ...objects]) await lookAgain(tenant, object);
      return tenant.writes.slice(from).map(({ operation }) => operation);
    },
  };
}

test.concurrent("a new group loses both default rules, and an imported one keeps them", async () => {
  const vpc = manifest("VPC", "shop", { cidrBlock: A, assignGeneratedIpv6CidrBlock: true });
  const { tenant, ec2, sources, objects } = await open(vpc);
  const VpcId = externalNameOf(objects[0]);
  const { GroupId } = await ec2("CreateSecurityGroup", { GroupName: "old", Description: "old", VpcId });
  const [made] = await tenant.launch(
    manifest("SecurityGroup", "web", { vpcId: VpcId }),
    manifest("SecurityGroup", "old", {}, GroupId),
  );
  expect([await sources(externalNameOf(made)), await sources(GroupId)]).toEqual([[], ["0.0.0.0/0", "::/0"]]);
});

test.concurrent.each([
  ["SecurityGroupRule", { type: "egress", protocol: "-1", fromPort: 0, toPort: 0, cidrBlocks: ["0.0.0.0/0"] }],
  ["SecurityGroupEgressRule", { ipProtocol: "-1", cidrIpv4: "0.0.0.0/0" }],
])("a %s waits for the default rule to go, and outlasts a repeat of that step", async (kind, forProvider) => {
  const { tenant, sources } = await open();
  const failing = (match) =>
    world.aws.inject({
      ...{ account: tenant.account, operation: "RevokeSecurityGroupEgress", times: Infinity, match },
      effect: effects.serverError("before"),
    });
  const [ipv4, ipv6] = ["IpRanges", "Ipv6Ranges"].map((list) => failing(({ input }) => list in input.IpPermissions[0]));
  const [web, rule] = [tenant.own(group), tenant.own(manifest(kind, "out", { ...inWeb, ...forProvider }))];
  await tenant.create(web, rule);
  await tenant.says(rule, "Ready", /default egress rule/);
  ipv4!.remove();
  await tenant.ready(rule);
  ipv6!.remove();
  const id = externalNameOf(await tenant.ready(web));
  expect([await sources(id), tenant.accepted("AuthorizeSecurityGroupEgress").length]).toEqual([["0.0.0.0/0"], 1]);
});

test.concurrent("a group's delete names the rule that blocks it, and revokes that only if asked", async () => {
  const naming = {
    securityGroupIdRef: { name: "db" },
    cidrBlocks: undefined,
    sourceSecurityGroupIdRef: { name: "web" },
  };
  const { tenant, rules, byHand, sources, objects } = await open(
    group,
    manifest("SecurityGroup", "db", {}),
    https("in", [], naming),
  );
  const [web, db, rule] = objects;
  const [{ SecurityGroupRuleId }] = await rules(externalNameOf(db));
  await byHand("Authorize", externalNameOf(db), A);
  await tenant.orphan(rule);
  await tenant.delete(web);
  await tenant.says(web, "Ready", new RegExp(SecurityGroupRuleId));
  await tenant.edit(web, { revokeRulesOnDelete: true });
  await tenant.gone(web);
  expect(await sources(externalNameOf(db))).toEqual([A]);
});

test.concurrent("a rule repairs one of its sources, edits them in place, and never takes a stranger's", async () => {
  const { tenant, sources, byHand, objects } = await open(group, https("in", [A, B]));
  const [id, rule] = [externalNameOf(objects[0]), objects[1]];
  await byHand("Revoke", id, B);
  await until("the source to be back", async () => (await sources(id)).includes(B));
  await tenant.ready(rule);

  await tenant.edit(rule, { cidrBlocks: [C] });
  expect([externalNameOf(await tenant.ready(rule)), await sources(id)]).toEqual([externalNameOf(rule), [C]]);

  await byHand("Authorize", id, A);
  await tenant.edit(rule, { cidrBlocks: [A, C] });
  await tenant.says(rule, "Synced", /10.0.0.0\/16, and this object did not create it/);
  await tenant.remove(rule);
  expect(await sources(id)).toEqual([A]);
});

test.concurrent(
  "an edit of a rule's ports holds back that of its sources, and the delete takes what it made",
  async () => {
    const { tenant, sources, objects } = await open(group, https("in", [A]));
    const [id, rule] = [externalNameOf(objects[0]), objects[1]];
    await tenant.edit(rule, { toPort: 444, cidrBlocks: [B] });
    await tenant.says(rule, "Synced", /toPort cannot be changed/);
    await lookAgain(tenant, rule);
    expect(await sources(id)).toEqual([A]);
    await tenant.remove(rule);
    expect(await sources(id)).toEqual([]);
  },
);

test.concurrent("a create that overlaps another object's rule names it, and makes and revokes nothing", async () => {
  const { tenant, sources, objects } = await open(group, https("first", [A, B]));
  const single = manifest("SecurityGroupIngressRule", "single", { ...inWeb, ipProtocol: "6", ...ports, cidrIpv4: A });
  for (const rival of [https("second", [B, C]), single].map((each) => tenant.own(each))) {
    await tenant.create(rival);
    await tenant.says(rival, "Synced", /is held by SecurityGroupRule "first/);
    await tenant.remove(rival);
  }
  expect(await sources(externalNameOf(objects[0]))).toEqual([A, B]);
});

test.concurrent("imports that overlap agree on a description, and the last to leave revokes", async ({ expect }) => {
  const { tenant, rules, sources, byHand, writesOver, objects } = await open(group);
  const id = externalNameOf(objects[0]);
  await byHand("Authorize", id, A, B, C);
  const { SecurityGroupRuleId } = (await rules(id)).find(({ CidrIpv4 }) => CidrIpv4 === A);
  const spec = { ipProtocol: "tcp", ...ports, cidrIpv4: A, description: "single" };
  const [single, first, second] = await tenant.launch(
    manifest("SecurityGroupIngressRule", "single", spec, SecurityGroupRuleId),
    https("first", [A, B], { description: "first" }, "sgrule-1"),
    https("second", [B, C], { description: "second" }, "sgrule-2"),
  );
  const described = async () => Object.fromEntries((await rules(id)).map((rule) => [rule.CidrIpv4, rule.Description]));
  await expect.poll(described, { timeout: 60_000 }).toEqual({ [A]: "single", [B]: "first", [C]: "second" });
  expect(await writesOver(single, first, second)).toEqual([]);

  await tenant.remove(single);
  expect(await sources(id)).toEqual([A, B, C]);
  await tenant.remove(first);
  expect(await sources(id)).toEqual([B, C]);
});

test.concurrent("a default group loses the rules that it had, and leaves those of rule objects", async () => {
  const { needs, subject } = exampleOf("ec2/DefaultSecurityGroup");
  const bare = { ...subject, spec: { forProvider: { ...subject.spec.forProvider, egress: undefined } } };
  const { tenant, sources, byHand, writesOver, objects } = await open(...needs, bare);
  const [id, defaults] = [externalNameOf(objects[1]), objects[1]];
  expect(await sources(id)).toEqual([A]);
  const [rule] = await tenant.launch(https("in", [B], { securityGroupIdRef: undefined, securityGroupId: id }));
  await byHand("Authorize", id, C);
  await until("the stranger's rule to go", async () => !(await sources(id)).includes(C));
  await tenant.ready(defaults);
  expect([await writesOver(defaults, rule), await sources(id)]).toEqual([[], [A, B]]);
});

test.concurrent("an import of a default group that is not there leaves the default VPC's alone", async () => {
  const { tenant } = await open();
  const typo = await tenant.create(tenant.own(manifest("DefaultSecurityGroup", "typo", {}, "sg-0123456789abcdef0")));
  await tenant.says(typo, "Synced", /is no VPC's default group/);
  expect(tenant.writes).toEqual([]);
});

test.concurrent("a default ACL loses the entries that it had, and leaves those of rule objects", async () => {
  const { needs, subject } = exampleOf("ec2/DefaultNetworkACL");
  const bare = { ...subject, spec: { forProvider: { ...subject.spec.forProvider, egress: undefined } } };
  const { tenant, ec2, writesOver, objects } = await open(...needs, bare);
  const networkAclId = externalNameOf(objects[1]);
  const entry = { networkAclId, ruleNumber: 300, ruleAction: "DENY", protocol: "all", cidrBlock: B };
  const [rule] = await tenant.launch(manifest("NetworkACLRule", "deny", entry));
  expect(await writesOver(objects[1], rule)).toEqual([]);
  const [{ Entries }] = (await ec2("DescribeNetworkAcls", { NetworkAclIds: [networkAclId] })).NetworkAcls;
  expect(Entries.map(({ RuleNumber }) => RuleNumber)).toEqual([32767, 200, 300, 32767]);
});

test.concurrent("an ACL takes no subnet that another lists, until that lets it go", async () => {
  const { needs, subject } = exampleOf("ec2/NetworkACL");
  const { tenant, objects } = await open(...needs, subject);
  const second = await tenant.create(tenant.own({ ...subject, metadata: { name: "second" } }));
  await tenant.says(second, "Synced", /is held by NetworkACL "shop/);
  expect(tenant.accepted("ReplaceNetworkAclAssociation")).toHaveLength(1);
  await tenant.remove(objects[2]);
  expect((await tenant.ready(second)).status.atProvider.subnetIds).toEqual([externalNameOf(objects[1])]);
});

test.concurrent("a prefix list grows, takes over a hundred entries, and leaves that of an entry object", async () => {
  const blocks = (count: number, description?: string) =>
    Array.from({ length: count }, (_, at) => ({ cidr: `172.16.${at}.0/24`, description }));
  const { tenant, writesOver, objects } = await open(
    manifest("ManagedPrefixList", "offices", {
      name: "offices",
      addressFamily: "IPv4",
      maxEntries: 102,
      entry: blocks(101),
    }),
    manifest("ManagedPrefixListEntry", "leeds", { prefixListIdRef: { name: "offices" }, cidr: A }),
  );
  const [list, entry] = objects;
  for (const [maxEntries, listed] of [
    [111, blocks(110, "new")],
    [2, blocks(1)],
  ] as const) {
    await tenant.edit(list, { maxEntries, entry: listed });
    const shown = (await tenant.ready(list)).status.atProvider;
    expect(shown).toMatchObject({ maxEntries, entry: expect.arrayContaining([{ cidr: A }, ...listed]) });
    expect(shown.entry).toHaveLength(maxEntries);
  }
  expect(await writesOver(list, entry)).toEqual([]);
});

test.concurrent("a resource leaves alone the tag of a Tag object", async () => {
  const { tenant, writesOver, objects } = await open(group);
  const [tag] = await tenant.launch(
    manifest("Tag", "owner", { resourceId: externalNameOf(objects[0]), key: "a,*", value: "" }),
  );
  expect(await writesOver(objects[0], tag)).toEqual([]);
  expect([tenant.inventory(objects[0])[0]!.tags["a,*"], recordOf(await tenant.get(tag)).recreated]).toEqual([
    "",
    undefined,
  ]);
});

test.concurrent("the rules of several groups are polled in one call", async () => {
  const inDb = { securityGroupIdRef: { name: "db" } };
  const { tenant } = await open(group, manifest("SecurityGroup", "db", {}), https("a", [A]), https("b", [B], inDb));
  const isShared = ({ operation, input }) =>
    operation === "DescribeSecurityGroupRules" && input.Filters[0].Values.length === 2;
  await until("a shared poll", () => tenant.calls.some(isShared));
  const from = tenant.calls.length;
  const polls = () => tenant.calls.slice(from).filter(({ operation }) => operation === "DescribeSecurityGroupRules");
  await until("three in a row", () => polls().length >= 3 && polls().slice(-3).every(isShared));
});
