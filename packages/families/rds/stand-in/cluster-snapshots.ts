import type * as sdk from "@aws-sdk/client-rds";
import type { Checked, Mend } from "@hawser/stand-in";
import { engineFacts } from "./engines.ts";
import { checkedIdentifier } from "./errors.ts";
import { withShorthands } from "./listing.ts";
import { keyArn } from "./settings.ts";
import { copySnapshot, share, type Shareable, viewSharing } from "./snapshot-sharing.ts";
import type { Cluster, RdsState } from "./state.ts";
import { statusOr } from "./store.ts";
import { defaultVpc } from "./subnet-groups.ts";
import { tagList, withTagList } from "./tag-list.ts";

export interface ClusterSnapshot extends Shareable {
  source: Pick<Cluster, "resourceId" | "settings" | "password" | "created">;
}

interface Named {
  DBClusterSnapshotIdentifier: string;
}

function view(rds: RdsState, snapshot: ClusterSnapshot): sdk.DBClusterSnapshot {
  const { settings, resourceId, created } = snapshot.source;
  return {
    ...settings,
    DBClusterSnapshotIdentifier: snapshot.name,
    DBClusterSnapshotArn: rds.clusterSnapshots.arn(snapshot),
    DbClusterResourceId: resourceId,
    ClusterCreateTime: created,
    SnapshotCreateTime: snapshot.created,
    SnapshotType: "manual",
    SourceDBClusterSnapshotArn: snapshot.copyOf,
    IAMDatabaseAuthenticationEnabled: settings.EnableIAMDatabaseAuthentication,
    KmsKeyId: settings.StorageEncrypted ? (settings.KmsKeyId ?? keyArn(rds.scope, "default-rds")) : undefined,
    LicenseModel: engineFacts(settings.Engine).license,
    Status: statusOr(snapshot),
    PercentProgress: snapshot.operation === undefined ? 100 : 0,
    TagList: tagList(snapshot.tags),
    VpcId: defaultVpc,
  };
}

export function takeClusterSnapshot(
  rds: RdsState,
  clusterName: string,
  name: string,
  own: sdk.Tag[] = [],
): ClusterSnapshot {
  const { resourceId, settings, password, created, tags } = rds.runningCluster(clusterName);
  const snapshot = rds.clusterSnapshots.add({
    name: checkedIdentifier(name),
    sharedWith: [],
    source: { resourceId, settings, password, created },
    tags: withTagList(own.length === 0 && settings.CopyTagsToSnapshot ? tags : {}, own),
  });
  return rds.clusterSnapshots.begin(snapshot, "creating", "snapshotCreating");
}

function describe(rds: RdsState, input: sdk.DescribeDBClusterSnapshotsMessage): sdk.DBClusterSnapshotMessage {
  const listing = withShorthands(input, {
    "db-cluster-id": input.DBClusterIdentifier,
    "db-cluster-resource-id": input.DbClusterResourceId,
    "snapshot-type": input.SnapshotType,
  });
  const { items, next } = rds.clusterSnapshots.page(input.DBClusterSnapshotIdentifier, listing, {
    "db-cluster-id": ({
      source: {
        settings: { DBClusterIdentifier: name },
      },
    }) => [name, rds.clusters.arn({ name })],
    "db-cluster-resource-id": ({ source }) => [source.resourceId],
    "db-cluster-snapshot-id": (snapshot) => [snapshot.name, rds.clusterSnapshots.arn(snapshot)],
    "snapshot-type": () => ["manual"],
    engine: ({ source }) => [source.settings.Engine],
  });
  return { DBClusterSnapshots: items.map((snapshot) => view(rds, snapshot)), Marker: next };
}

function attributes(snapshot: ClusterSnapshot): sdk.DescribeDBClusterSnapshotAttributesResult {
  return {
    DBClusterSnapshotAttributesResult: {
      DBClusterSnapshotIdentifier: snapshot.name,
      DBClusterSnapshotAttributes: viewSharing(snapshot),
    },
  };
}

export const clusterSnapshotMends: Record<string, Mend<RdsState>> = {
  CreateDBClusterSnapshot: (
    rds,
    input: Checked<sdk.CreateDBClusterSnapshotMessage, "DBClusterIdentifier"> & Named,
  ) => ({
    DBClusterSnapshot: view(
      rds,
      takeClusterSnapshot(rds, input.DBClusterIdentifier, input.DBClusterSnapshotIdentifier, input.Tags),
    ),
  }),
  CopyDBClusterSnapshot: (rds, input: sdk.CopyDBClusterSnapshotMessage) => {
    const { SourceDBClusterSnapshotIdentifier: from = "", TargetDBClusterSnapshotIdentifier: to = "" } = input;
    return {
      DBClusterSnapshot: view(
        rds,
        copySnapshot(rds, (home) => home.clusterSnapshots, [from, to], input),
      ),
    };
  },
  DescribeDBClusterSnapshots: describe,
  DescribeDBClusterSnapshotAttributes: (rds, input: Named) =>
    attributes(rds.clusterSnapshots.find(input.DBClusterSnapshotIdentifier, "read")),
  ModifyDBClusterSnapshotAttribute: (rds, input: sdk.ModifyDBClusterSnapshotAttributeMessage & Named) => {
    const snapshot = rds.clusterSnapshots.idle(input.DBClusterSnapshotIdentifier);
    share(snapshot, input);
    return attributes(snapshot);
  },
  DeleteDBClusterSnapshot: (rds, input: Named) => {
    const snapshot = rds.clusterSnapshots.idle(input.DBClusterSnapshotIdentifier);
    rds.clusterSnapshots.remove(snapshot);
    return { DBClusterSnapshot: view(rds, snapshot) };
  },
};
