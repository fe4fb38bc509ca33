import type { Context, Template } from "@hawser/binding";
import { type Place, Refusal } from "@hawser/runtime";
import type { ProxyTargetTypes as Types } from "../../../generated/proxy-target.types.ts";

/** The target's type and id as AWS reports them. */
const databaseOf = ({ dbInstanceIdentifier, dbClusterIdentifier = "" }: Place): [type: string, id: string] => [
  dbInstanceIdentifier === undefined ? "TRACKED_CLUSTER" : "RDS_INSTANCE",
  (dbInstanceIdentifier ?? dbClusterIdentifier).toLowerCase(),
];

/** `<proxy>/<group>/<type>/<identifier>`, where the type says which of two fields holds the identifier. */
export const targetName: Template = {
  render: (place) => [place.dbProxyName, place.targetGroupName, ...databaseOf(place)].join("/"),
  parse(externalName) {
    const parts = /^([^/]+)\/([^/]+)\/(?:RDS_INSTANCE\/([^/]+)|TRACKED_CLUSTER\/([^/]+))$/.exec(externalName);
    if (!parts) return undefined;
    const [, dbProxyName = "", targetGroupName = "", dbInstanceIdentifier = "", dbClusterIdentifier = ""] = parts;
    return { dbProxyName, targetGroupName, dbInstanceIdentifier, dbClusterIdentifier };
  },
};

/** A cluster is listed along with each of its members. */
export function isTarget({ Type, RdsResourceId }: Types["resource"], { place }: Context<Types>): boolean {
  const [type, id] = databaseOf(place);
  return Type === type && RdsResourceId === id;
}

export function needsOneDatabase(parameters: Types["parameters"]): Types["parameters"] {
  if ((parameters.dbInstanceIdentifier === undefined) === (parameters.dbClusterIdentifier === undefined)) {
    throw new Refusal("set exactly one of dbInstanceIdentifier and dbClusterIdentifier");
  }
  return parameters;
}
