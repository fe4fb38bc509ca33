/** What a replica or a restore must be told, and what it must not be told until it exists. */
import type { Context, CreatePath } from "@hawser/binding";
import { asText, type Fields } from "@hawser/runtime";
import type { InstanceParameters as Spec, InstanceTypes as Types } from "../../../generated/instance.types.ts";
import { isSqlServer } from "../../database/engine.ts";
import { instanceAt } from "./deployments.ts";

type HeldBack = NonNullable<CreatePath<Types>["holdsBack"]>;
type Create = Context<Types> & { request: Fields };

/** A copy's spec need not name its engine. */
const mayBeSqlServer = ({ engine }: Spec): boolean => engine === undefined || isSqlServer(engine);
const mayNotBeOracle = ({ engine = "" }: Spec): boolean => !/oracle/i.test(engine);

/** Undefined for a source in the replica's own region. */
function foreignRegionOf({ region, replicateSourceDb = "" }: Spec): string | undefined {
  const home = replicateSourceDb.split(":")[3];
  return home === region ? undefined : home;
}

function replicaTakesGroup(spec: Spec): boolean {
  const { engine = "" } = spec;
  return /^(oracle|db2)/i.test(engine) || (/^mysql/i.test(engine) && foreignRegionOf(spec) !== undefined);
}

const STORAGE: HeldBack = { iops: mayBeSqlServer, storageThroughput: mayBeSqlServer, storageType: mayBeSqlServer };
const MANAGED_PASSWORD: HeldBack = {
  manageMasterUserPassword: mayNotBeOracle,
  masterUserSecretKmsKeyId: mayNotBeOracle,
};

/** A live source may have outgrown the size in the spec, and AWS would refuse a smaller copy. */
export const HELD_BACK: Record<"pointInTime" | "replica" | "snapshot", HeldBack> = {
  replica: {
    ...STORAGE,
    allocatedStorage: true,
    maxAllocatedStorage: true,
    databaseInsightsMode: true,
    parameterGroupName: (spec) => !replicaTakesGroup(spec),
  },
  pointInTime: { ...STORAGE, ...MANAGED_PASSWORD, allocatedStorage: true },
  // SQL Server's mirroring needs backups, which the snapshot's source may not have had.
  snapshot: { ...STORAGE, ...MANAGED_PASSWORD, allocatedStorage: mayBeSqlServer, multiAz: mayBeSqlServer },
};

/** In another region a replica may be unable to start on the default group, so an unnamed engine is looked up. */
export async function addGroupIfTaken({ call, request, spec }: Create): Promise<void> {
  const region = foreignRegionOf(spec);
  if (region === undefined || spec.engine !== undefined || spec.parameterGroupName === undefined) return;
  const source = await call("DescribeDBInstances", { DBInstanceIdentifier: spec.replicateSourceDb }, { region });
  const engine = source.DBInstances?.[0]?.Engine;
  if (replicaTakesGroup({ ...spec, engine })) request.DBParameterGroupName = spec.parameterGroupName;
}

/** A replica takes a subnet group only if its source is an ARN. It is read, since a config may hide the account. */
export async function nameSourceByArn(context: Create): Promise<void> {
  const { request } = context;
  const source = asText(request.SourceDBInstanceIdentifier);
  const isReplica = source !== undefined && request.TargetDBInstanceIdentifier === undefined;
  if (!isReplica || source.startsWith("arn:") || request.DBSubnetGroupName === undefined) return;
  request.SourceDBInstanceIdentifier = (await instanceAt(context, source.toLowerCase()))?.DBInstanceArn ?? source;
}

/** The engines for which each restore refuses a database name, and keeps the source's. */
const NAME_IS_INHERITED = /^(custom|db2|mariadb|mysql|postgres)/i;

export const inheritsName = (path: string, engine = ""): boolean =>
  (path === "snapshot" || path === "pointInTime") && NAME_IS_INHERITED.test(engine);
