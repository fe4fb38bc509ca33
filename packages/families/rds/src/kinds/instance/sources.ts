/** What a replica or a restore must be told, and what it must not be told until it exists. */
import { type Context, heldBack } from "@hawser/binding";
import { asText, type Fields } from "@hawser/runtime";
import type { InstanceParameters as Spec, InstanceTypes as Types } from "../../../generated/instance.types.ts";
import { isSqlServer } from "../../database/engine.ts";
import { instanceAt } from "./deployments.ts";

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

export const ifSqlServer = heldBack<Types>(mayBeSqlServer);
export const unlessOracle = heldBack<Types>(mayNotBeOracle);
export const unlessReplicaTakesGroup = heldBack<Types>((spec) => !replicaTakesGroup(spec));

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
