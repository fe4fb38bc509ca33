/** What a replica or a restore must be told, and what it must not be told until it exists. */
import type { Context } from "@hawser/binding";
import { asText, type Fields } from "@hawser/runtime";
import type { InstanceTypes as Types } from "../../generated/instance.types.ts";
import { instanceAt } from "./deployments.ts";

/** A replica takes a subnet group only if its source is an ARN. It is read, since a config may hide the account. */
export async function nameSourceByArn(context: Context<Types> & { request: Fields }): Promise<void> {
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
