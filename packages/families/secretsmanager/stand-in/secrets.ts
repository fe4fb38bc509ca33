import type { DescribeSecretResponse, ReplicaRegionType, SecretsManager } from "@aws-sdk/client-secrets-manager";
import { AwsError, type Mends, respellPolicy } from "@hawser/stand-in";
import { find, findLive, type Here, type Kept, stagesOf, type State } from "./state.ts";
import { putValue } from "./versions.ts";

function described(secret: DescribeSecretResponse, kept: Kept): DescribeSecretResponse {
  const labelled = [...new Set(kept.stages.values())].map((id) => [id, stagesOf(kept, id)] as const);
  return {
    ...secret,
    ...kept.shown,
    VersionIdsToStages: labelled.length > 0 ? Object.fromEntries(labelled) : undefined,
    ReplicationStatus: secret.ReplicationStatus?.map((replica) => ({
      ...replica,
      KmsKeyId: kept.replicaKeys.get(replica.Region) ?? replica.KmsKeyId,
    })),
  };
}

/** moto forgets a replica's key. */
async function keepKeys(here: Here, id: string | undefined, replicas: ReplicaRegionType[] = []): Promise<void> {
  const [, { replicaKeys }] = await find(here, id);
  for (const { Region, KmsKeyId } of replicas) replicaKeys.set(Region, KmsKeyId);
}

export const secretMends: Mends<SecretsManager, State> = {
  DescribeSecret: async ({ SecretId }, here) => described(...(await find(here, SecretId))),
  // moto says of a name in its recovery window only that it exists.
  async CreateSecret(input, here) {
    const namesake = await here.moto.describeSecret({ SecretId: input.Name }).catch(() => undefined);
    if (namesake?.DeletedDate) throw new AwsError("InvalidRequestException", "Its namesake is scheduled for deletion.");
    const created = await here.moto.createSecret(input);
    await keepKeys(here, created.ARN, input.AddReplicaRegions);
    return created;
  },
  async ReplicateSecretToRegions(input, here) {
    await findLive(here, input.SecretId);
    const answer = await here.moto.replicateSecretToRegions(input);
    await keepKeys(here, input.SecretId, input.AddReplicaRegions);
    return answer;
  },
  // moto cannot clear a description or a key.
  async UpdateSecret({ Description, KmsKeyId, ...value }, here) {
    const [{ ARN, Name }, { shown }] = await findLive(here, value.SecretId);
    if (Description !== undefined) shown.Description = Description || undefined;
    if (KmsKeyId !== undefined) shown.KmsKeyId = KmsKeyId || undefined;
    return (value.SecretString ?? value.SecretBinary) ? putValue(value, here) : { ARN, Name };
  },
  async DeleteSecret(input, here) {
    const [, { shown }] = await find(here, input.SecretId);
    const answer = await here.moto.deleteSecret(input);
    // A recording shows that AWS turns rotation off.
    shown.RotationEnabled &&= false;
    return answer;
  },
  // moto hands back the document that it was given.
  async PutResourcePolicy(input, here) {
    await findLive(here, input.SecretId);
    return here.moto.putResourcePolicy({ ...input, ResourcePolicy: respellPolicy(input.ResourcePolicy) });
  },
  // moto refuses to read a replica's.
  async GetResourcePolicy({ SecretId }, here) {
    const [{ ARN, Name, PrimaryRegion = here.region }] = await findLive(here, SecretId);
    const { ResourcePolicy } = await here.inRegion(PrimaryRegion).moto.getResourcePolicy({ SecretId: Name });
    return { ARN, Name, ResourcePolicy };
  },
};
