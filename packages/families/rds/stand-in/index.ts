import * as sdk from "@aws-sdk/client-rds";
import { fromSdk, type Service, withState } from "@hawser/stand-in";
import { activityStreamMends } from "./activity-streams.ts";
import { backupReplicationMends } from "./backup-replication.ts";
import { blueGreenMends } from "./blue-green.ts";
import {
  createCluster,
  restoreClusterFromS3,
  restoreClusterFromSnapshot,
  restoreClusterToPointInTime,
} from "./cluster-create.ts";
import { clusterEndpointMends } from "./cluster-endpoints.ts";
import { clusterLifecycleMends } from "./cluster-lifecycle.ts";
import { applyDeferredClusterChanges, modifyCluster } from "./cluster-modify.ts";
import { clusterSnapshotMends } from "./cluster-snapshots.ts";
import { checkPresignedUrl } from "./copy-rules.ts";
import { describeEngineVersions } from "./engine-versions.ts";
import { subscriptionMends } from "./event-subscriptions.ts";
import { globalClusterMends } from "./global-clusters.ts";
import { createReplica, restoreFromSnapshot, restoreToPointInTime } from "./instance-copy.ts";
import { createInstance, restoreFromS3 } from "./instance-create.ts";
import {
  deleteInstance,
  describeInstances,
  promoteReplica,
  rebootInstance,
  startInstance,
  stopInstance,
} from "./instance-lifecycle.ts";
import { applyDeferredChanges, modifyInstance } from "./instance-modify.ts";
import { inventory } from "./inventory.ts";
import { optionGroupMends } from "./option-groups.ts";
import { parameterGroupMends } from "./parameter-groups.ts";
import { proxyMends } from "./proxies.ts";
import { proxyEndpointMends } from "./proxy-endpoints.ts";
import { proxyTargetMends } from "./proxy-targets.ts";
import { roleMends } from "./roles.ts";
import { snapshotMends } from "./snapshots.ts";
import { RdsState } from "./state.ts";
import { createSubnetGroup, deleteSubnetGroup, describeSubnetGroups, modifySubnetGroup } from "./subnet-groups.ts";
import { tagMends } from "./tagging.ts";

export default {
  name: "rds",
  ...fromSdk(sdk, sdk.RDS),
  errors: {
    throttling: { code: "Throttling", status: 400 },
    serverError: { code: "InternalFailure", status: 500 },
    expiredToken: { code: "ExpiredToken", status: 403 },
    invalidInput: { code: "MissingParameter", status: 400 },
  },
  claim: (_scope, call) => {
    checkPresignedUrl(call);
    return undefined;
  },
  mends: withState(RdsState, {
    CreateDBInstance: createInstance,
    CreateDBInstanceReadReplica: createReplica,
    RestoreDBInstanceFromDBSnapshot: restoreFromSnapshot,
    RestoreDBInstanceFromS3: restoreFromS3,
    RestoreDBInstanceToPointInTime: restoreToPointInTime,
    DescribeDBInstances: describeInstances,
    ModifyDBInstance: modifyInstance,
    PromoteReadReplica: promoteReplica,
    RebootDBInstance: rebootInstance,
    DeleteDBInstance: deleteInstance,
    StartDBInstance: startInstance,
    StopDBInstance: stopInstance,
    CreateDBCluster: createCluster,
    RestoreDBClusterFromS3: restoreClusterFromS3,
    RestoreDBClusterFromSnapshot: restoreClusterFromSnapshot,
    RestoreDBClusterToPointInTime: restoreClusterToPointInTime,
    ModifyDBCluster: modifyCluster,
    DescribeDBEngineVersions: describeEngineVersions,
    CreateDBSubnetGroup: createSubnetGroup,
    DescribeDBSubnetGroups: describeSubnetGroups,
    ModifyDBSubnetGroup: modifySubnetGroup,
    DeleteDBSubnetGroup: deleteSubnetGroup,
    ...activityStreamMends,
    ...backupReplicationMends,
    ...blueGreenMends,
    ...clusterEndpointMends,
    ...clusterLifecycleMends,
    ...clusterSnapshotMends,
    ...subscriptionMends,
    ...globalClusterMends,
    ...optionGroupMends,
    ...parameterGroupMends,
    ...proxyMends,
    ...proxyEndpointMends,
    ...proxyTargetMends,
    ...roleMends,
    ...snapshotMends,
    ...tagMends,
  }),
  inventory: ({ account, region }) => inventory(account.state(RdsState, region)),
  maintain: ({ account, region }) => {
    const state = account.state(RdsState, region);
    applyDeferredClusterChanges(state);
    return applyDeferredChanges(state);
  },
} satisfies Service;
