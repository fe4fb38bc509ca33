/** Replicas, restores and copies: what their create calls take, and what has to follow. */
import { describe, expect, test } from "vitest";
import { copy, expectQuiet, instance, KEY, named, refused, sent, start, useWorld } from "./rds-databases/support.ts";

useWorld();

const REPLICA = { replicateSourceDbRef: { name: "orders" } };

describe.concurrent("a replica", () => {
  test("with a subnet group names its source by ARN", async () => {
    const subnets = named("SubnetGroup", "private");
    const { tenant, objects, db } = await start(
      instance(),
      subnets,
      copy({ ...REPLICA, dbSubnetGroupName: "private" }),
    );
    expect(sent(tenant, "CreateDBInstanceReadReplica")).toMatchObject([
      { SourceDBInstanceIdentifier: objects[0].status.atProvider.arn, DBSubnetGroupName: "private" },
    ]);
    await expectQuiet(tenant, db);
  });

  test("in China's other region is asked for with a URL in that partition", async () => {
    const { tenant, db: source } = await start(instance({ region: "cn-north-1", storageEncrypted: true }));
    const { arn } = source.status.atProvider;
    await tenant.launch(copy({ region: "cn-northwest-1", replicateSourceDb: arn, kmsKeyId: KEY }));
    const url = new URL(String(sent(tenant, "CreateDBInstanceReadReplica")[0]!.PreSignedUrl));
    expect(url.origin).toBe("https://rds.cn-north-1.amazonaws.com.cn");
    expect(Object.fromEntries(url.searchParams)).toMatchObject({
      Action: "CreateDBInstanceReadReplica",
      DestinationRegion: "cn-northwest-1",
      KmsKeyId: KEY,
      SourceDBInstanceIdentifier: arn,
      "X-Amz-Credential": expect.stringMatching(/\/cn-north-1\/rds\/aws4_request$/),
    });
    expect(refused(tenant)).toEqual([]);
  });
});
