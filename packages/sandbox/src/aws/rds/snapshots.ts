import type {
  CreateDBSnapshotMessage,
  CreateDBSnapshotResult,
  DBSnapshot,
  DBSnapshotMessage,
  DeleteDBSnapshotMessage,
  DeleteDBSnapshotResult,
  DescribeDBSnapshotsMessage,
  Tag,
} from "@aws-sdk/client-rds";
import { AwsError } from "../errors.ts";
import { isVisible } from "../lag.ts";
import { type Checked, fromMoto } from "../members.ts";
import { checkedIdentifier } from "./errors.ts";
import { optionGroupOf } from "./instance-view.ts";
import { list } from "./listing.ts";
import { type Instance, type RdsState, requireAvailable, type Snapshot } from "./state.ts";
import { tagList, withTagList } from "./tag-list.ts";

/** By identifier or ARN. */
export function findSnapshot(rds: RdsState, name: string, purpose: "read" | "write" = "write"): Snapshot {
  const snapshot = rds.snapshots.get(name.replace(/^arn:.*:snapshot:/, "").toLowerCase());
  if (snapshot !== undefined && (purpose === "write" || isVisible(snapshot))) return snapshot;
  throw new AwsError("DBSnapshotNotFoundFault", `DBSnapshot ${name} not found.`);
}

function view({ base, creating, source, tags }: Snapshot): DBSnapshot {
  const done = creating.isOver();
  return {
    ...base,
    ...source.settings,
    DbiResourceId: source.resourceId,
    Encrypted: source.settings.StorageEncrypted,
    IAMDatabaseAuthenticationEnabled: source.settings.EnableIAMDatabaseAuthentication,
    OptionGroupName: optionGroupOf(source.settings),
    Status: done ? "available" : "creating",
    PercentProgress: done ? 100 : 0,
    TagList: tagList(tags),
  };
}

export async function takeSnapshot(
  rds: RdsState,
  instance: Instance,
  name: string,
  own: Tag[] = [],
): Promise<Snapshot> {
  const identifier = checkedIdentifier(name, 255);
  requireAvailable(instance);
  const tags = withTagList(own.length === 0 && instance.settings.CopyTagsToSnapshot ? instance.tags : {}, own);
  const created = await rds.moto.createDBSnapshot({
    DBInstanceIdentifier: instance.base.DBInstanceIdentifier,
    DBSnapshotIdentifier: identifier,
  });
  const { clock } = rds.scope.account;
  const snapshot: Snapshot = {
    identifier,
    base: fromMoto(created.DBSnapshot),
    creating: clock.start("snapshotCreating"),
    lag: clock.start("readLag"),
    tags,
    source: {
      resourceId: instance.resourceId,
      settings: instance.settings,
      password: instance.password,
      tags: instance.tags,
    },
  };
  rds.snapshots.set(identifier, snapshot);
  return snapshot;
}

export async function createSnapshot(
  rds: RdsState,
  input: Checked<CreateDBSnapshotMessage, "DBInstanceIdentifier" | "DBSnapshotIdentifier">,
): Promise<CreateDBSnapshotResult> {
  const instance = rds.instance(input.DBInstanceIdentifier);
  return { DBSnapshot: view(await takeSnapshot(rds, instance, input.DBSnapshotIdentifier, input.Tags)) };
}

export function describeSnapshots(rds: RdsState, input: DescribeDBSnapshotsMessage): DBSnapshotMessage {
  const { DBSnapshotIdentifier: name } = input;
  const shorthands = Object.entries({
    "db-instance-id": input.DBInstanceIdentifier,
    "dbi-resource-id": input.DbiResourceId,
    "snapshot-type": input.SnapshotType,
  }).flatMap(([Name, value]) => (value === undefined ? [] : [{ Name, Values: [value] }]));
  const { items, next } = list(
    name === undefined ? [...rds.snapshots.values()] : [findSnapshot(rds, name, "read")],
    ({ identifier }) => identifier,
    { ...input, Filters: [...(input.Filters ?? []), ...shorthands] },
    {
      "db-instance-id": ({ source }) => [source.settings.DBInstanceIdentifier],
      "db-snapshot-id": ({ identifier, base }) => [identifier, base.DBSnapshotArn],
      "dbi-resource-id": ({ source }) => [source.resourceId],
      "snapshot-type": ({ base }) => [base.SnapshotType],
      engine: ({ source }) => [source.settings.Engine],
    },
  );
  return { DBSnapshots: items.map(view), Marker: next };
}

export async function deleteSnapshot(
  rds: RdsState,
  input: Checked<DeleteDBSnapshotMessage, "DBSnapshotIdentifier">,
): Promise<DeleteDBSnapshotResult> {
  const snapshot = findSnapshot(rds, input.DBSnapshotIdentifier);
  if (!snapshot.creating.isOver()) {
    throw new AwsError("InvalidDBSnapshotStateFault", "The snapshot is still being created.");
  }
  await rds.moto.deleteDBSnapshot({ DBSnapshotIdentifier: snapshot.identifier });
  rds.snapshots.delete(snapshot.identifier);
  return { DBSnapshot: { ...view(snapshot), Status: "deleted" } };
}
