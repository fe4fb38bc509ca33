/** The refusals that Terraform retries while IAM spreads a new role, in the words that it looks for. */
import { family as ecs } from "@hawser/ecs";
import { family as rds } from "@hawser/rds";
import { describe, expect, test } from "vitest";
import { MINUTE, refusal, Scripted } from "./scripted.ts";

const ROLE = "arn:aws:iam::111111111111:role/new";
const UNUSABLE = "IAM role ARN value is invalid or does not include the required permissions";
const BAD_VALUE = "InvalidParameterValue";
const BAD_PARAMETER = "InvalidParameterException";

const database = { engine: "mysql", manageMasterUserPassword: true };
const fromS3 = { ...database, s3Import: { bucketName: "dumps", ingestionRole: ROLE } };
const member = { engine: "aurora-mysql", clusterIdentifier: "orders", monitoringRoleArn: ROLE };

const kindOf = (family, name: string) => family.kinds.find(({ table }) => table.kind === name);

function refusing(bound, operation: string, code: string, detail: string) {
  return new Scripted(bound, {
    [operation]: () => {
      throw refusal(code, detail);
    },
  });
}

describe.each(
  [
    [rds, "Instance", "CreateDBInstance", database, BAD_VALUE, `${UNUSABLE} for: ENHANCED_MONITORING`],
    [
      rds,
      "Instance",
      "CreateDBInstance",
      database,
      "ValidationError",
      "RDS couldn't fetch the role from instance profile",
    ],
    [rds, "Instance", "RestoreDBInstanceFromS3", fromS3, BAD_VALUE, "S3 bucket cannot be found"],
    [rds, "Cluster", "RestoreDBClusterFromS3", fromS3, BAD_VALUE, `${UNUSABLE} for: S3_SNAPSHOT_INGESTION`],
    [
      rds,
      "Cluster",
      "RestoreDBClusterFromS3",
      fromS3,
      BAD_VALUE,
      "Files from the specified Amazon S3 bucket cannot be downloaded",
    ],
    [rds, "ClusterInstance", "CreateDBInstance", member, BAD_VALUE, UNUSABLE],
    [
      rds,
      "ClusterRoleAssociation",
      "AddRoleToDBCluster",
      { dbClusterIdentifier: "orders", roleArn: ROLE },
      BAD_VALUE,
      UNUSABLE,
    ],
    [
      rds,
      "InstanceRoleAssociation",
      "AddRoleToDBInstance",
      { dbInstanceIdentifier: "orders", roleArn: ROLE },
      BAD_VALUE,
      UNUSABLE,
    ],
    [ecs, "Cluster", "CreateCluster", {}, BAD_PARAMETER, "Unable to assume the service linked role"],
    [
      ecs,
      "Service",
      "CreateService",
      {},
      BAD_PARAMETER,
      "verify that the ECS service role being passed has the proper permissions",
    ],
    [ecs, "Service", "CreateService", {}, BAD_PARAMETER, "The target group does not have an associated load balancer"],
  ].map(([family, kind, operation, spec, code, detail]: any[]) => ({
    bound: kindOf(family, kind),
    kind,
    operation,
    spec,
    code,
    detail,
  })),
)("$kind, refused by $operation with $detail,", ({ bound, operation, spec, code, detail }) => {
  test("waits and tries again, and fails only once that has lasted", async () => {
    const s = refusing(bound, operation, code, detail);
    await s.apply(spec, {}, MINUTE);
    expect(s.conditions.Synced).not.toMatch(/^ReconcileError/);
    expect(Object.values(s.conditions).join()).toMatch(new RegExp(`Waiting for .*${detail}`));
    expect(s.operations.filter((each) => each === operation).length).toBeGreaterThan(1);
    await s.wait();
    expect(s.conditions.Synced).toMatch(new RegExp(`^ReconcileError.*${detail}`));
  });

  test("fails at once if the same code has another cause", async () => {
    const s = refusing(bound, operation, code, "the name is too long");
    await s.apply(spec, {}, MINUTE);
    expect(s.conditions.Synced).toMatch(/^ReconcileError.*the name is too long/);
  });
});

test("an option whose role is new is waited for, and applied once RDS takes the role", async () => {
  let group: any;
  let isSpread = false;
  let tags: any[] = [];
  const s = new Scripted(kindOf(rds, "OptionGroup"), {
    CreateOptionGroup({ Tags = [], ...input }) {
      tags = Tags;
      return { OptionGroup: (group = { ...input, OptionGroupArn: "arn", Options: [] }) };
    },
    ListTagsForResource: () => ({ TagList: tags }),
    DescribeOptionGroups: () => ({ OptionGroupsList: group ? [group] : [] }),
    ModifyOptionGroup({ OptionsToInclude }) {
      if (!isSpread) throw refusal(BAD_VALUE, `${UNUSABLE} for: SQLSERVER_BACKUP_RESTORE`);
      group.Options = OptionsToInclude;
    },
  });
  const option = [{ optionName: "SQLSERVER_BACKUP_RESTORE", optionSettings: [{ name: "IAM_ROLE_ARN", value: ROLE }] }];
  await s.apply({ engineName: "sqlserver-ee", majorEngineVersion: "16.00", option }, {}, MINUTE);
  expect(s.conditions.Synced).not.toMatch(/^ReconcileError/);
  expect(Object.values(s.conditions).join()).toMatch(/Waiting for the IAM role/);
  isSpread = true;
  await s.wait();
  expect([s.conditions, s.status.option]).toMatchObject([{ Ready: "Available", Synced: "ReconcileSuccess" }, option]);
});
