import type { ResourceContext } from "@hawser/binding";
import type { DeleteEffects, Fields } from "@hawser/runtime";
import type { InstanceTypes as Types } from "../../../generated/instance.types.ts";
import { effectsOf } from "../../database/delete-effects.ts";
import { mustLiftProtection, whatToKeep } from "../../database/safeguards.ts";
import { clearAway } from "./deployments.ts";

type Read = ResourceContext<Types>;

/** The states in which AWS deletes an instance only without a final snapshot. */
const BEYOND_SNAPSHOT = ["failed", "incompatible-restore", "incompatible-network"];

/** AWS takes no final snapshot of a replica, whose data lives on in its source. */
const requestOf = ({ resource, spec }: Read): Fields =>
  whatToKeep(spec, resource.ReadReplicaSourceDBInstanceIdentifier !== undefined || spec.skipFinalSnapshot === true);

export async function protectData(context: Read): Promise<Fields> {
  await clearAway(context);
  const { DBInstanceIdentifier } = context.resource;
  const request = requestOf(context);
  if (mustLiftProtection(context)) {
    await context.call("ModifyDBInstance", {
      DBInstanceIdentifier,
      DeletionProtection: false,
      ApplyImmediately: false,
    });
  }
  return request;
}

export async function deleteEffects(context: Read): Promise<DeleteEffects> {
  const { call, resource } = context;
  const { DBClusterIdentifier: cluster, ReadReplicaSourceDBInstanceIdentifier: source } = resource;
  if (cluster !== undefined) return { dataStaysIn: { kind: "Cluster", name: cluster } };
  const effects = await effectsOf(requestOf(context), resource, {
    kind: "Snapshot",
    notFound: "DBSnapshotNotFoundFault",
    describe: (DBSnapshotIdentifier) => call("DescribeDBSnapshots", { DBSnapshotIdentifier }),
  });
  if (source !== undefined) return { ...effects, dataStaysIn: { kind: "Instance", name: source } };

  const { DBInstanceStatus: status = "" } = resource;
  if (effects.finalSnapshot !== undefined && BEYOND_SNAPSHOT.includes(status)) {
    effects.obstacle = {
      message: `AWS takes no snapshot of an instance that is "${status}", so it refuses the delete`,
    };
  }
  return { ...effects, loses: "its databases" };
}
