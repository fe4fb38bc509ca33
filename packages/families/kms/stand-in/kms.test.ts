import { KMS } from "@aws-sdk/client-kms";
import { serviceIn } from "@hawser/stand-in";
import { startForTests } from "@hawser/stand-in/testing";
import { expect, test } from "vitest";

const { newAccount } = await startForTests([serviceIn(import.meta.dirname)], (config) => ({ kms: new KMS(config) }));

const codeOf = (call: Promise<unknown>) =>
  call.then(
    () => "accepted",
    (error: unknown) => (error as Error).name,
  );

async function withKey(input = {}) {
  const account = newAccount();
  const { KeyId } = (await account.kms.createKey(input)).KeyMetadata!;
  const described = async (kms = account.kms) => (await kms.describeKey({ KeyId })).KeyMetadata!;
  return { account, kms: account.kms, KeyId, described };
}

test("a key takes only the writes that suit its state", async () => {
  const { account, kms, KeyId, described } = await withKey();
  await kms.disableKey({ KeyId });
  expect(await codeOf(kms.enableKeyRotation({ KeyId }))).toBe("DisabledException");
  await kms.scheduleKeyDeletion({ KeyId });
  expect([await codeOf(kms.scheduleKeyDeletion({ KeyId })), account.names()]).toEqual(["KMSInvalidStateException", []]);
  await kms.cancelKeyDeletion({ KeyId });
  expect((await described()).KeyState).toBe("Disabled");
});

test("an external key waits for its material, and has no rotation to read", async () => {
  const { kms, KeyId, described } = await withKey({ Origin: "EXTERNAL" });
  expect(await described()).toMatchObject({ KeyState: "PendingImport", Enabled: false });
  expect(await codeOf(kms.enableKey({ KeyId }))).toBe("KMSInvalidStateException");
  expect(await codeOf(kms.getKeyRotationStatus({ KeyId }))).toBe("UnsupportedOperationException");
});

test("a primary stays one, keeps its aliases to itself, and waits for its replica to go", async () => {
  const { account, kms, KeyId, described } = await withKey({ MultiRegion: true, Description: "primary" });
  const west = account.inRegion("us-west-2").kms;
  await kms.createAlias({ AliasName: "alias/east", TargetKeyId: KeyId });
  await kms.replicateKey({ KeyId, ReplicaRegion: "us-west-2" });
  expect(await codeOf(kms.replicateKey({ KeyId, ReplicaRegion: "us-west-2" }))).toBe("AlreadyExistsException");
  expect(await described(west)).toMatchObject({
    Description: "",
    MultiRegionConfiguration: { MultiRegionKeyType: "REPLICA" },
  });
  expect((await west.listAliases({ KeyId })).Aliases).toEqual([]);
  await kms.scheduleKeyDeletion({ KeyId });
  expect(await described()).toMatchObject({
    KeyState: "PendingReplicaDeletion",
    MultiRegionConfiguration: { MultiRegionKeyType: "PRIMARY" },
  });
});

test("a grant is made once if it has a name, and each time if it has none", async () => {
  const { kms, KeyId } = await withKey();
  const grant = async (Name?: string) =>
    (
      await kms.createGrant({
        KeyId,
        Name,
        GranteePrincipal: "arn:aws:iam::123456789012:root",
        Operations: ["Decrypt"],
      })
    ).GrantId;
  expect(await grant("named")).toBe(await grant("named"));
  expect(await grant()).not.toBe(await grant());
});
