import {
  CopyDBSnapshotCommand,
  CreateDBClusterCommand,
  RDSClient,
  StartDBInstanceAutomatedBackupsReplicationCommand,
} from "@aws-sdk/client-rds";
import { expect, it } from "vitest";
import { setUp } from "../test/stand-in.ts";

const commands = {
  CopyDBSnapshot: CopyDBSnapshotCommand,
  CreateDBCluster: CreateDBClusterCommand,
  StartDBInstanceAutomatedBackupsReplication: StartDBInstanceAutomatedBackupsReplicationCommand,
};
const BEIJING = "arn:aws-cn:rds:cn-north-1:123456789012:db:source";

async function urlSent(region: string, operation: string, input: object): Promise<string | undefined> {
  const { aws, connect } = await setUp({ sdk: { Client: RDSClient, commands } });
  await (await connect({}, { region })).call(operation, input, { repeatable: false });
  return aws.of(operation)[0]!.params.PreSignedUrl;
}

it.each([
  ["CopyDBSnapshot", "SourceDBSnapshotIdentifier"],
  ["CreateDBCluster", "ReplicationSourceIdentifier"],
  ["StartDBInstanceAutomatedBackupsReplication", "SourceDBInstanceArn"],
])("signs %s across China for the source's host there", async (Action, member) => {
  const url = new URL((await urlSent("cn-northwest-1", Action, { [member]: BEIJING }))!);
  expect(url.host).toBe("rds.cn-north-1.amazonaws.com.cn");
  expect(Object.fromEntries(url.searchParams)).toMatchObject({ Action, [member]: BEIJING });
  expect(url.searchParams.get("X-Amz-Signature")).toMatch(/^[0-9a-f]{64}$/);
});

it("adds no URL within a region, and keeps one that is given", async () => {
  const input = { SourceDBSnapshotIdentifier: BEIJING };
  expect(await urlSent("cn-north-1", "CopyDBSnapshot", input)).toBeUndefined();
  expect(await urlSent("cn-northwest-1", "CopyDBSnapshot", { ...input, PreSignedUrl: "given" })).toBe("given");
});
