/** moto keeps the values. It puts one label on two versions and gives every version the same age, so those are here. */
import type { PutSecretValueRequest, PutSecretValueResponse, SecretsManager } from "@aws-sdk/client-secrets-manager";
import { AwsError, type Mends, Replay } from "@hawser/stand-in";
import { find, findLive, type Here, type Kept, stagesOf, type State } from "./state.ts";

const invalid = (message: string): AwsError => new AwsError("InvalidParameterException", message);

function move({ stages }: Kept, stage: string, to: string): void {
  const from = stages.get(stage);
  if (stage === "AWSCURRENT" && from !== undefined && from !== to) stages.set("AWSPREVIOUS", from);
  stages.set(stage, to);
}

export async function putValue(
  input: PutSecretValueRequest,
  here: Here,
): Promise<PutSecretValueResponse | Replay<PutSecretValueResponse>> {
  const [, kept] = await findLive(here, input.SecretId);
  if ((input.SecretString === undefined) === (input.SecretBinary === undefined))
    throw new AwsError("InvalidRequestException", "Give either SecretString or SecretBinary.");
  const { ARN, Name, VersionId = "" } = await here.moto.putSecretValue({ ...input, VersionStages: ["AWSCURRENT"] });
  const answer = (): PutSecretValueResponse => ({ ARN, Name, VersionId, VersionStages: stagesOf(kept, VersionId) });
  if (kept.versions.has(VersionId)) return new Replay(answer());
  kept.versions.set(VersionId, new Date(Math.max(Date.now(), ...[...kept.versions.values()].map((at) => +at + 1))));
  if (!kept.stages.has("AWSCURRENT")) move(kept, "AWSCURRENT", VersionId);
  for (const stage of input.VersionStages ?? ["AWSCURRENT"]) move(kept, stage, VersionId);
  return answer();
}

export const versionMends: Mends<SecretsManager, State> = {
  PutSecretValue: putValue,
  async GetSecretValue({ SecretId, VersionId, VersionStage }, here) {
    const [, kept] = await findLive(here, SecretId);
    const id = VersionId ?? kept.stages.get(VersionStage ?? "AWSCURRENT");
    if (id === undefined) throw new AwsError("ResourceNotFoundException", "No version has that label.");
    return { ...(await here.moto.getSecretValue({ SecretId, VersionId: id })), VersionStages: stagesOf(kept, id) };
  },
  async ListSecretVersionIds({ SecretId, IncludeDeprecated }, here) {
    const [{ ARN, Name }, kept] = await find(here, SecretId);
    const Versions = [...kept.versions].flatMap(([VersionId, CreatedDate]) => {
      const VersionStages = stagesOf(kept, VersionId);
      if (VersionStages.length > 0) return { VersionId, CreatedDate, VersionStages };
      return IncludeDeprecated ? { VersionId, CreatedDate } : [];
    });
    return { ARN, Name, Versions };
  },
  async UpdateSecretVersionStage({ SecretId, VersionStage = "", RemoveFromVersionId, MoveToVersionId }, here) {
    const [{ ARN, Name }, kept] = await findLive(here, SecretId);
    const holder = kept.stages.get(VersionStage);
    if (holder !== RemoveFromVersionId && (RemoveFromVersionId ?? holder !== MoveToVersionId))
      throw invalid(`RemoveFromVersionId must be the version that has ${VersionStage}.`);
    if (MoveToVersionId === undefined) {
      if (VersionStage === "AWSCURRENT") throw invalid("AWSCURRENT can be moved, and not removed.");
      kept.stages.delete(VersionStage);
    } else if (kept.versions.has(MoveToVersionId)) move(kept, VersionStage, MoveToVersionId);
    else throw new AwsError("ResourceNotFoundException", "There is no such version.");
    return { ARN, Name };
  },
};
