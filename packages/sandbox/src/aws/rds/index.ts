import * as sdk from "@aws-sdk/client-rds";
import { type Resource, type Service, withState } from "../service.ts";
import { queryProtocol } from "../wire/query.ts";
import { createReplica, restoreFromSnapshot, restoreToPointInTime } from "./instance-copy.ts";
import { createInstance, restoreFromS3 } from "./instance-create.ts";
import { deleteInstance, describeInstances, promoteReplica, rebootInstance } from "./instance-lifecycle.ts";
import { applyDeferredChanges, modifyInstance } from "./instance-modify.ts";
import { createSnapshot, deleteSnapshot, describeSnapshots } from "./snapshots.ts";
import { RdsState } from "./state.ts";
import { createSubnetGroup, deleteSubnetGroup, describeSubnetGroups, modifySubnetGroup } from "./subnet-groups.ts";
import { tagMends } from "./tagging.ts";

export const rds: Service = {
  name: "rds",
  signingName: "rds",
  protocol: queryProtocol(sdk),
  errors: {
    throttling: { code: "Throttling", status: 400 },
    serverError: { code: "InternalFailure", status: 500 },
    expiredToken: { code: "ExpiredToken", status: 403 },
    invalidInput: { code: "MissingParameter", status: 400 },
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
    CreateDBSnapshot: createSnapshot,
    DescribeDBSnapshots: describeSnapshots,
    DeleteDBSnapshot: deleteSnapshot,
    CreateDBSubnetGroup: createSubnetGroup,
    DescribeDBSubnetGroups: describeSubnetGroups,
    ModifyDBSubnetGroup: modifySubnetGroup,
    DeleteDBSubnetGroup: deleteSubnetGroup,
    ...tagMends,
  }),
  inventory: ({ account, region }) => {
    const state = account.state(RdsState, region);
    return [
      ...state.instances().map(({ resourceId: id, settings, tags }): Resource => {
        return { service: "rds", kind: "Instance", id, name: settings.DBInstanceIdentifier, tags };
      }),
      ...[...state.subnetGroups.values()].map(({ name, tags }): Resource => {
        return { service: "rds", kind: "SubnetGroup", id: name, name, tags };
      }),
    ];
  },
  password: ({ account, region }, name) =>
    account
      .state(RdsState, region)
      .instances()
      .find(({ resourceId, settings }) => resourceId === name || settings.DBInstanceIdentifier === name.toLowerCase())
      ?.password,
  maintain: ({ account, region }) => applyDeferredChanges(account.state(RdsState, region)),
};
