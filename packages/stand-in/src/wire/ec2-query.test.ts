import * as sdk from "@aws-sdk/client-ec2";
import { expect, test } from "vitest";
import { entryOf, refused, startForTests } from "../../test/harness.ts";
import { effects, motoService } from "../index.ts";

const networks = motoService({
  name: "networks",
  sdk,
  Client: sdk.EC2,
  notFound: "InvalidVpcID.NotFound",
  tokenMismatch: "IdempotentParameterMismatch",
  inventory: {
    VPC: {
      list: async ({ all }) =>
        (await all("DescribeVpcs", "Vpcs"))
          .filter((vpc) => !vpc.IsDefault)
          .map(({ VpcId, Tags }) => ({ id: VpcId, tags: Tags })),
    },
  },
});
const { aws, newAccount } = await startForTests([entryOf(networks)], (config) => ({ ec2: new sdk.EC2(config) }));
// moto builds a default network for each account, so the tests share one.
const { account, ec2, calls, accepted } = newAccount();
const CidrBlock = "10.0.0.0/16";

test("nested lists and renamed members cross in both directions", async () => {
  const Tags = [{ Key: "team", Value: "a & b" }];
  const input = { CidrBlock, TagSpecifications: [{ ResourceType: "vpc" as const, Tags }] };
  const { Vpc } = await ec2.createVpc(input);
  expect(calls("CreateVpc").at(-1)?.input).toEqual(input);
  expect(Vpc).toMatchObject({ CidrBlock, Tags, CidrBlockAssociationSet: [{ CidrBlock }] });
  await ec2.createTags({ Resources: [Vpc!.VpcId!], Tags: [{ Key: "tier", Value: "b" }] });
  expect((await ec2.describeVpcs({ Filters: [{ Name: "tag:tier", Values: ["b"] }] })).Vpcs).toHaveLength(1);
  expect(aws.inventory({ account })).toContainEqual(
    expect.objectContaining({ id: Vpc!.VpcId, tags: { team: "a & b", tier: "b" } }),
  );
});

test("errors keep their codes, whether they are moto's or the front's", async () => {
  await refused(ec2.describeVpcs({ VpcIds: ["vpc-1"] }), "InvalidVpcID.NotFound");
  await refused(ec2.deleteVpc({ VpcId: "vpc-1" }), "InvalidVpcID.NotFound", /vpc-1/);
  await refused(ec2.createVpc({ CidrBlock, InstanceTenancy: "mine" as never }), "InvalidParameterValue", /one of/);
  aws.inject({ account, effect: effects.throttling() });
  await refused(ec2.describeVpcs({}), "RequestLimitExceeded");
});

test("a client token, which moto ignores, is replayed", async () => {
  const table = { VpcId: (await ec2.createVpc({ CidrBlock })).Vpc!.VpcId, ClientToken: "once" };
  const { RouteTable } = await ec2.createRouteTable(table);
  expect((await ec2.createRouteTable(table)).RouteTable).toEqual(RouteTable);
  await refused(ec2.createRouteTable({ ...table, VpcId: "vpc-1" }), "IdempotentParameterMismatch");
  expect(accepted("CreateRouteTable")).toEqual([true, false, false]);
});
