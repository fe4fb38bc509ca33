import { compareVersions, nameOf, type ResourceContext, type UpdateContext } from "@hawser/binding";
import { AwaitingDeletions, type Fields, InProgress } from "@hawser/runtime";
import type { GlobalClusterTypes as Types } from "../../../generated/global-cluster.types.ts";
import { isMajorUpgrade } from "../../database/engine.ts";
import { mustLiftProtection } from "../../database/safeguards.ts";

/** The writer comes last, which is the order AWS wants for both upgrading and leaving. */
const membersOf = ({ GlobalClusterMembers = [] }: Types["resource"]): { arn: string; region?: string }[] =>
  GlobalClusterMembers.toSorted((a, b) => Number(a.IsWriter ?? false) - Number(b.IsWriter ?? false)).map(
    ({ DBClusterArn: arn = "" }) => ({ arn, region: arn.split(":")[3] }),
  );

/** A major upgrade is made on the global cluster, and a minor one on each member in turn. */
export async function upgradeEngine({ call, request, resource, want }: UpdateContext<Types>): Promise<void> {
  const { engineVersion: EngineVersion = "" } = want;
  const members = membersOf(resource);
  if (members.length === 0 || isMajorUpgrade(resource.Engine, resource.EngineVersion ?? "", EngineVersion)) {
    Object.assign(request, { EngineVersion, AllowMajorVersionUpgrade: true });
    return;
  }
  for (const { arn, region } of members) {
    const DBClusterIdentifier = nameOf(arn);
    const [cluster = {}] = (await call("DescribeDBClusters", { DBClusterIdentifier }, { region })).DBClusters ?? [];
    if (compareVersions(EngineVersion, cluster.EngineVersion ?? "") <= 0) continue;
    if (cluster.Status === "available" && cluster.PendingModifiedValues?.EngineVersion === undefined) {
      await call("ModifyDBCluster", { DBClusterIdentifier, EngineVersion, ApplyImmediately: true }, { region });
    }
    throw new InProgress(`${arn} to be upgraded to ${EngineVersion}`);
  }
}

/** AWS deletes only an empty global cluster. */
export async function detachMembers(context: ResourceContext<Types>): Promise<Fields> {
  const { call, resource, spec } = context;
  const { GlobalClusterIdentifier } = resource;
  const isProtected = mustLiftProtection(context);
  const [next] = membersOf(resource);
  if (next) {
    const { arn, region } = next;
    if (spec.forceDestroy !== true) {
      const members = membersOf(resource).map((member) => ({ kind: "Cluster", name: member.arn }));
      throw new AwaitingDeletions(`${arn} to leave; set forceDestroy to true to detach it`, members);
    }
    await call("RemoveFromGlobalCluster", { GlobalClusterIdentifier, DbClusterIdentifier: arn }, { region });
    throw new InProgress(`${arn} to be detached`);
  }
  if (isProtected) await call("ModifyGlobalCluster", { GlobalClusterIdentifier, DeletionProtection: false });
  return {};
}
