import { ANNOTATIONS } from "@hawser/runtime";
import { describe, expect, test } from "vitest";
import { MINUTE, PAST_A_POLL, READY, refusal, Scripted, timeout } from "../mapper/scripted.ts";
import { bindDraft } from "./bind.ts";
import { ec2, kinds as ec2Kinds } from "./ec2.ts";
import { elbv2, kinds as elbv2Kinds } from "./elbv2.ts";
import { s3, kinds as s3Kinds } from "./s3.ts";

const ofEc2 = (name: string, changes = {}) => bindDraft(ec2, ec2Kinds, name, changes);
const named = (name: string) => ({ annotations: { [ANNOTATIONS.externalName]: name } });
const keysOf = (tags) => tags.map(({ Key }) => Key);

/** EC2's tag calls, on the one resource that a test has. */
const tagging = (resource: () => any) => ({
  CreateTags: ({ Tags }) =>
    void (resource().Tags = [...resource().Tags.filter(({ Key }) => !keysOf(Tags).includes(Key)), ...Tags]),
  DeleteTags: ({ Tags }) => void (resource().Tags = resource().Tags.filter(({ Key }) => !keysOf(Tags).includes(Key))),
});

describe("a VPC", () => {
  function vpcs() {
    let vpc: any;
    const attributes = { EnableDnsSupport: { Value: true }, EnableDnsHostnames: { Value: false } };
    return new Scripted(ofEc2("VPC"), {
      ...tagging(() => vpc),
      CreateVpc({ TagSpecifications, ...input }) {
        vpc = { ...input, VpcId: "vpc-1", OwnerId: "1", State: "available", Tags: TagSpecifications[0].Tags };
        return { Vpc: vpc };
      },
      DescribeVpcs: () => ({ Vpcs: vpc ? [vpc] : [] }),
      DescribeVpcAttribute: () => attributes,
      ModifyVpcAttribute: ({ VpcId, ...changed }) => void Object.assign(attributes, changed),
      DescribeRouteTables: ({ Filters }) => ({ RouteTables: [{ RouteTableId: `main-of-${Filters[0].Values[0]}` }] }),
      DeleteVpc: () => void (vpc = undefined),
    });
  }

  test("is tagged in its create, takes one attribute a call, and reports its side reads", async () => {
    const s = vpcs();
    await s.apply({ cidrBlock: "10.0.0.0/16", enableDnsSupport: false, enableDnsHostnames: true, tags: { a: "b" } });
    const Tags = expect.arrayContaining([{ Key: "a", Value: "b" }]);
    expect(s.writes).toEqual([
      {
        CreateVpc: {
          CidrBlock: "10.0.0.0/16",
          InstanceTenancy: "default",
          TagSpecifications: [{ ResourceType: "vpc", Tags }],
        },
      },
      { ModifyVpcAttribute: { VpcId: "vpc-1", EnableDnsHostnames: { Value: true } } },
      { ModifyVpcAttribute: { VpcId: "vpc-1", EnableDnsSupport: { Value: false } } },
      { DeleteTags: { Resources: ["vpc-1"], Tags: [{ Key: "hawser.dev/create-token" }] } },
    ]);
    expect([s.conditions, s.status]).toMatchObject([
      READY,
      { mainRouteTableId: "main-of-vpc-1", arn: "arn:aws:ec2:us-east-1:1:vpc/vpc-1" },
    ]);
    await s.wait(PAST_A_POLL);
    expect(s.writes).toHaveLength(4);
  });

  test("waits for its dependants to go, for longer than a role takes to propagate", async () => {
    const s = vpcs();
    await s.given({ cidrBlock: "10.0.0.0/16" });
    const { DeleteVpc } = s.script;
    s.script.DeleteVpc = () => {
      throw refusal("DependencyViolation");
    };
    await s.remove(10 * MINUTE);
    expect(s.conditions).toMatchObject({
      Synced: READY.Synced,
      Ready: expect.stringContaining("Waiting for what depends on it"),
    });
    s.script.DeleteVpc = DeleteVpc!;
    await s.wait();
    expect(s.peek(s.key)).toBeUndefined();
  });
});

describe("a security group's default egress", () => {
  function groups(group?: any) {
    const rules = new Set(["0.0.0.0/0"]);
    const s = new Scripted(ofEc2("SecurityGroup"), {
      ...tagging(() => group),
      CreateSecurityGroup: ({ TagSpecifications, ...input }) =>
        (group = { ...input, GroupId: "sg-1", Tags: TagSpecifications[0].Tags }),
      DescribeSecurityGroups: () => ({ SecurityGroups: group ? [group] : [] }),
      RevokeSecurityGroupEgress({ IpPermissions: [{ IpRanges }] }) {
        if (!rules.delete(IpRanges?.[0].CidrIp)) throw refusal("InvalidPermission.NotFound");
      },
    });
    return { s, rules };
  }
  const spec = { name: "web", description: "web" };

  test("is revoked once, so that a rule added later stays", async () => {
    const { s, rules } = groups();
    await s.given(spec);
    expect([s.conditions, rules.size]).toMatchObject([READY, 0]);
    rules.add("0.0.0.0/0");
    s.restart();
    await s.wait(PAST_A_POLL);
    expect([s.writes, rules.size]).toEqual([[], 1]);
  });

  test.each(["CreateSecurityGroup", "RevokeSecurityGroupEgress"])(
    "is revoked after a crash in %s",
    async (operation) => {
      const { s, rules } = groups();
      const usual = s.script[operation]!;
      s.script[operation] = (input) => {
        s.script[operation] = usual;
        if (operation === "CreateSecurityGroup") usual(input);
        s.restart();
        throw timeout();
      };
      await s.apply(spec);
      expect([s.conditions, rules.size]).toMatchObject([READY, 0]);
      expect(s.operations.filter((name) => name === "CreateSecurityGroup")).toHaveLength(1);
    },
  );

  test("keeps the group from being Ready while it stands", async () => {
    const { s } = groups();
    s.script.RevokeSecurityGroupEgress = () => {
      throw refusal("AccessDenied");
    };
    await s.apply(spec);
    expect(s.conditions).toMatchObject({ Ready: "Creating", Synced: expect.stringContaining("defaultEgress") });
  });

  test("is left alone on import", async () => {
    const { s, rules } = groups({ GroupId: "sg-1", GroupName: "web", Description: "web", Tags: [] });
    await s.apply(spec, named("sg-1"));
    expect([s.conditions, s.writes, rules.size]).toMatchObject([READY, [], 1]);
  });
});

test("a rule is keyed by numbers and a list, and its type chooses the calls", async () => {
  let rules: any[] = [];
  const s = new Scripted(ofEc2("SecurityGroupRule"), {
    AuthorizeSecurityGroupEgress({ IpPermissions: [{ IpRanges, ...rest }] }) {
      rules = IpRanges.map(({ CidrIp }) => ({ ...rest, IsEgress: true, CidrIpv4: CidrIp }));
    },
    // A rule a page.
    DescribeSecurityGroupRules: ({ NextToken = "0" }) => ({
      SecurityGroupRules: rules.slice(+NextToken, +NextToken + 1),
      NextToken: +NextToken + 1 < rules.length ? String(+NextToken + 1) : undefined,
    }),
    RevokeSecurityGroupEgress: () => void (rules = []),
  });
  const spec = { type: "egress", protocol: "tcp", fromPort: 0, toPort: 443, cidrBlocks: ["10.0.0.0/8", "10.1.0.0/16"] };
  await s.apply({ securityGroupId: "sg-1", ...spec });
  expect([s.conditions, s.status]).toMatchObject([READY, spec]);
  await s.edit({ toPort: 80 });
  expect(s.conditions.Synced).toContain("toPort cannot be changed after creation");
  await s.remove();
  expect([s.operations, rules]).toEqual([["AuthorizeSecurityGroupEgress", "RevokeSecurityGroupEgress"], []]);
});

describe("a route", () => {
  const address = { RouteTableId: "rtb-1", DestinationCidrBlock: "0.0.0.0/0" };
  const spec = { routeTableId: "rtb-1", destinationCidrBlock: "0.0.0.0/0", gatewayId: "igw-1" };
  function routes(...own: any[]) {
    const put = ({ RouteTableId, ...route }) => void (own = [route]);
    const others = [{ DestinationCidrBlock: "10.0.0.0/16", GatewayId: "local" }, { DestinationIpv6CidrBlock: "::/0" }];
    return new Scripted(ofEc2("Route"), {
      CreateRoute: put,
      ReplaceRoute: put,
      DescribeRouteTables: ({ RouteTableIds }) => ({
        RouteTables: RouteTableIds[0] === "rtb-1" ? [{ Routes: [...others, ...own] }] : [],
      }),
    });
  }

  test("is picked from its own table, and a new target replaces the old", async () => {
    const s = routes();
    await s.apply(spec);
    await s.edit({ gatewayId: null, natGatewayId: "nat-1" });
    expect(s.writes).toEqual([
      { CreateRoute: { ...address, GatewayId: "igw-1" } },
      { ReplaceRoute: { ...address, NatGatewayId: "nat-1" } },
    ]);
    expect(s.conditions).toMatchObject(READY);
  });

  test("is adopted by a name that AWS does not know, with no write", async () => {
    const s = routes({ DestinationCidrBlock: "0.0.0.0/0", GatewayId: "igw-1" });
    await s.apply(spec, named("r-rtb-11080289494"));
    expect([s.conditions, s.writes, s.record.name]).toMatchObject([READY, [], "r-rtb-11080289494"]);
  });

  test("fails the build if its read is not told the table", () => {
    const { fields } = ec2Kinds.find(({ kind }) => kind === "Route")!;
    expect(() => ofEc2("Route", { fields: { ...fields, routeTableId: {} } })).toThrow(
      "DescribeRouteTables has no member for routeTableId",
    );
  });
});

test("a bucket's tags are replaced as a set, which keeps AWS's own", async () => {
  let exists = false;
  let tags: any[] | undefined;
  const or = (value: unknown, code: string) => {
    if (!value) throw refusal(code);
    return value;
  };
  const s = new Scripted(bindDraft(s3, s3Kinds, "Bucket"), {
    CreateBucket: () => void (exists = true),
    HeadBucket: () => or(exists && {}, "NotFound"),
    GetBucketPolicy: () => or(undefined, "NoSuchBucketPolicy"),
    GetBucketTagging: () => ({ TagSet: or(tags, "NoSuchTagSet") }),
    PutBucketTagging: ({ Tagging }) => void (tags = Tagging.TagSet),
  });
  await s.given({ tags: { a: "1", b: "2" } });
  tags!.push({ Key: "aws:cloudformation:stack-name", Value: "old" });
  await s.edit({ tags: { a: null } });
  expect([s.conditions, s.operations]).toMatchObject([READY, ["PutBucketTagging"]]);
  expect(keysOf(tags).filter((key) => !key.startsWith("crossplane-"))).toEqual(["b", "aws:cloudformation:stack-name"]);
});

test("a load balancer's attributes go in one list, and a call gets what it requires beside a change", async () => {
  let balancer: any;
  let Tags: any[] = [];
  let Attributes: any[] = [];
  const s = new Scripted(bindDraft(elbv2, elbv2Kinds, "LB"), {
    CreateLoadBalancer({ Name, Tags: given, ...input }) {
      balancer = { ...input, LoadBalancerName: Name, LoadBalancerArn: "arn", State: { Code: "active" } };
      Tags = given;
      return { LoadBalancers: [balancer] };
    },
    DescribeLoadBalancers: () => ({ LoadBalancers: balancer ? [balancer] : [] }),
    DescribeTags: ({ ResourceArns: [ResourceArn] }) => ({ TagDescriptions: [{ ResourceArn, Tags }] }),
    RemoveTags: ({ TagKeys }) => void (Tags = Tags.filter(({ Key }) => !TagKeys.includes(Key))),
    DescribeLoadBalancerAttributes: () => ({ Attributes }),
    ModifyLoadBalancerAttributes: (input) => void (Attributes = input.Attributes),
    SetSecurityGroups: (input) => void Object.assign(balancer, input),
  });
  await s.given({
    name: "web",
    internal: true,
    securityGroups: ["sg-1"],
    idleTimeout: 90,
    accessLogs: { bucket: "logs", enabled: true },
  });
  expect([s.conditions, balancer.Scheme]).toMatchObject([READY, "internal"]);
  expect(Object.fromEntries(Attributes.map(({ Key, Value }) => [Key, Value]))).toEqual({
    "access_logs.s3.bucket": "logs",
    "access_logs.s3.enabled": "true",
    "idle_timeout.timeout_seconds": "90",
  });
  await s.edit({ enforceSecurityGroupInboundRulesOnPrivateLinkTraffic: "on" });
  expect(s.writes).toEqual([
    {
      SetSecurityGroups: {
        LoadBalancerArn: "arn",
        SecurityGroups: ["sg-1"],
        EnforceSecurityGroupInboundRulesOnPrivateLinkTraffic: "on",
      },
    },
  ]);
});
