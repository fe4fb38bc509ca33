import { SecretsManager } from "@aws-sdk/client-secrets-manager";
import type { ReadBack } from "@hawser/testkit";

const readBack: ReadBack = async ({ config, add }) => {
  const client = new SecretsManager(config);
  for (const { ARN: SecretId } of (await client.listSecrets({})).SecretList ?? []) {
    const { VersionIdsToStages = {}, ...secret } = await client.describeSecret({ SecretId });
    const { ResourcePolicy = "{}" } = await client.getResourcePolicy({ SecretId });
    add("Secret", { ...secret, ResourcePolicy: JSON.parse(ResourcePolicy) });
    for (const VersionId of Object.keys(VersionIdsToStages))
      add("Version", await client.getSecretValue({ SecretId, VersionId }));
  }
};

export default readBack;
