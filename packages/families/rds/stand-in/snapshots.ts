import type * as sdk from "@aws-sdk/client-rds";
import { type Checked, fromMoto, type Mend, pick } from "@hawser/stand-in";
import { upgradedVersion } from "./engines.ts";
import { checkedIdentifier, invalidValue } from "./errors.ts";
import { requireOptionGroup } from "./group-use.ts";
import { optionGroupOf } from "./instance-view.ts";
import { withShorthands } from "./listing.ts";
import { keyArn } from "./settings.ts";
import { copySnapshot, share, type Shareable, viewSharing } from "./snapshot-sharing.ts";
import { type Instance, type RdsState, requireAvailable } from "./state.ts";
import { statusOr } from "./store.ts";
import { defaultVpc } from "./subnet-groups.ts";
import { tagList, withTagList } from "./tag-list.ts";

export interface Snapshot extends Shareable {
  base: sdk.DBSnapshot;
  source: Pick<Instance, "resourceId" | "settings" | "password" | "tags">;
}

interface Named {
  DBSnapshotIdentifier: string;
}

function view(rds: RdsState, snapshot: Snapshot): sdk.DBSnapshot {
  const { base, copyOf, source } = snapshot;
  const { settings } = source;
  const sourceRegion = copyOf?.split(":")[3];
  const crossing = snapshot.operation !== undefined && (sourceRegion ?? rds.scope.region) !== rds.scope.region;
  return {
    ...base,
    ...settings,
    DBSnapshotIdentifier: snapshot.name,
    DBSnapshotArn: rds.snapshots.arn(snapshot),
    DbiResourceId: source.resourceId,
    Encrypted: settings.StorageEncrypted,
    KmsKeyId: settings.StorageEncrypted ? (settings.KmsKeyId ?? keyArn(rds.scope, "default-rds")) : undefined,
    IAMDatabaseAuthenticationEnabled: settings.EnableIAMDatabaseAuthentication,
    OptionGroupName: optionGroupOf(settings),
    SourceDBSnapshotIdentifier: copyOf,
    SourceRegion: sourceRegion,
    Status: crossing ? "pending" : statusOr(snapshot),
    PercentProgress: snapshot.operation === undefined ? 100 : 0,
    TagList: tagList(snapshot.tags),
    VpcId: defaultVpc,
  };
}

export async function takeSnapshot(
  rds: RdsState,
  instance: Instance,
  identifier: string,
  own: sdk.Tag[] = [],
): Promise<Snapshot> {
  const name = checkedIdentifier(identifier, 255);
  if (instance.cluster !== undefined)
    throw invalidValue("A member has no snapshots of its own; take one of its cluster.");
  if (instance.operation !== undefined) requireAvailable(instance);
  rds.snapshots.requireFree(name);
  const tags = withTagList(own.length === 0 && instance.settings.CopyTagsToSnapshot ? instance.tags : {}, own);
  const created = await rds.moto.createDBSnapshot({
    DBInstanceIdentifier: instance.base.DBInstanceIdentifier,
    DBSnapshotIdentifier: name,
  });
  const { resourceId, settings, password } = instance;
  const source = { resourceId, settings, password, tags: instance.tags };
  const snapshot = rds.snapshots.add({ name, base: fromMoto(created.DBSnapshot), tags, sharedWith: [], source });
  return rds.snapshots.begin(snapshot, "creating", "snapshotCreating");
}

function describe(rds: RdsState, input: sdk.DescribeDBSnapshotsMessage): sdk.DBSnapshotMessage {
  const listing = withShorthands(input, {
    "db-instance-id": input.DBInstanceIdentifier,
    "dbi-resource-id": input.DbiResourceId,
    "snapshot-type": input.SnapshotType,
  });
  const { items, next } = rds.snapshots.page(input.DBSnapshotIdentifier, listing, {
    "db-instance-id": ({ source }) => [source.settings.DBInstanceIdentifier],
    "db-snapshot-id": (snapshot) => [snapshot.name, rds.snapshots.arn(snapshot)],
    "dbi-resource-id": ({ source }) => [source.resourceId],
    "snapshot-type": ({ base }) => [base.SnapshotType],
    engine: ({ source }) => [source.settings.Engine],
  });
  return { DBSnapshots: items.map((snapshot) => view(rds, snapshot)), Marker: next };
}

function change(snapshot: Snapshot, { EngineVersion, OptionGroupName }: Partial<sdk.ModifyDBSnapshotMessage>): void {
  const { settings } = snapshot.source;
  snapshot.source.settings = {
    ...settings,
    EngineVersion: upgradedVersion(
      settings.Engine,
      settings.EngineVersion,
      EngineVersion ?? settings.EngineVersion,
      true,
    ),
    OptionGroupName: OptionGroupName?.toLowerCase() ?? settings.OptionGroupName,
  };
}

function attributes(snapshot: Snapshot): sdk.DescribeDBSnapshotAttributesResult {
  return {
    DBSnapshotAttributesResult: { DBSnapshotIdentifier: snapshot.name, DBSnapshotAttributes: viewSharing(snapshot) },
  };
}

export const snapshotMends: Record<string, Mend<RdsState>> = {
  CreateDBSnapshot: async (rds, input: Checked<sdk.CreateDBSnapshotMessage, "DBInstanceIdentifier"> & Named) => {
    const instance = rds.instance(input.DBInstanceIdentifier);
    return { DBSnapshot: view(rds, await takeSnapshot(rds, instance, input.DBSnapshotIdentifier, input.Tags)) };
  },
  CopyDBSnapshot: (
    rds,
    input: Checked<sdk.CopyDBSnapshotMessage, "SourceDBSnapshotIdentifier" | "TargetDBSnapshotIdentifier">,
  ) => {
    requireOptionGroup(rds, input.OptionGroupName);
    const copy = copySnapshot(
      rds,
      (home) => home.snapshots,
      [input.SourceDBSnapshotIdentifier, input.TargetDBSnapshotIdentifier],
      input,
    );
    copy.base = {
      ...copy.base,
      ...pick(input, ["SnapshotAvailabilityZone", "SnapshotTarget"]),
      SnapshotCreateTime: copy.created,
    };
    change(copy, input);
    return { DBSnapshot: view(rds, copy) };
  },
  DescribeDBSnapshots: describe,
  ModifyDBSnapshot: (rds, input: sdk.ModifyDBSnapshotMessage & Named) => {
    const snapshot = rds.snapshots.idle(input.DBSnapshotIdentifier);
    requireOptionGroup(rds, input.OptionGroupName);
    change(snapshot, input);
    return { DBSnapshot: view(rds, snapshot) };
  },
  DescribeDBSnapshotAttributes: (rds, input: Named) =>
    attributes(rds.snapshots.find(input.DBSnapshotIdentifier, "read")),
  ModifyDBSnapshotAttribute: (rds, input: sdk.ModifyDBSnapshotAttributeMessage & Named) => {
    const snapshot = rds.snapshots.idle(input.DBSnapshotIdentifier);
    share(snapshot, input);
    return attributes(snapshot);
  },
  DeleteDBSnapshot: async (rds, input: Named) => {
    const snapshot = rds.snapshots.idle(input.DBSnapshotIdentifier);
    if (snapshot.copyOf === undefined) await rds.moto.deleteDBSnapshot({ DBSnapshotIdentifier: snapshot.name });
    rds.snapshots.remove(snapshot);
    return { DBSnapshot: { ...view(rds, snapshot), Status: "deleted" } };
  },
};
