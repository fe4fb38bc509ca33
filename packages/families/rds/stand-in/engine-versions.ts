import type { DBEngineVersionMessage, DescribeDBEngineVersionsMessage } from "@aws-sdk/client-rds";
import { notImplemented } from "@hawser/stand-in";
import { familyOf, fullVersion, majorVersion } from "./engines.ts";
import type { RdsState } from "./state.ts";

/** There is no catalogue, so the answer is the one version that a create with the same input would get. */
export function describeEngineVersions(_rds: RdsState, input: DescribeDBEngineVersionsMessage): DBEngineVersionMessage {
  const { Engine } = input;
  if (Engine === undefined) throw notImplemented("a list of all engines");
  const EngineVersion = fullVersion(Engine, input.EngineVersion);
  const DBParameterGroupFamily = familyOf(Engine, EngineVersion);
  if ((input.DBParameterGroupFamily ?? DBParameterGroupFamily) !== DBParameterGroupFamily)
    return { DBEngineVersions: [] };
  const MajorEngineVersion = majorVersion(Engine, EngineVersion);
  return {
    DBEngineVersions: [{ Engine, EngineVersion, MajorEngineVersion, DBParameterGroupFamily, Status: "available" }],
  };
}
