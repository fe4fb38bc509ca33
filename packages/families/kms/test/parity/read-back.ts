import { KMS } from "@aws-sdk/client-kms";
import type { ReadBack } from "@hawser/testkit";

const readBack: ReadBack = async ({ config, add }) => {
  const kms = new KMS(config);
  for (const { KeyId } of (await kms.listKeys({})).Keys ?? []) {
    const { KeyMetadata } = await kms.describeKey({ KeyId });
    const { Policy } = await kms.getKeyPolicy({ KeyId });
    const { Tags } = await kms.listResourceTags({ KeyId });
    const rotation = KeyMetadata?.Origin === "AWS_KMS" ? await kms.getKeyRotationStatus({ KeyId }) : undefined;
    const { KeyRotationEnabled, RotationPeriodInDays } = rotation ?? {};
    add("Key", { ...KeyMetadata, Policy, Tags, KeyRotationEnabled, RotationPeriodInDays });
    for (const grant of (await kms.listGrants({ KeyId })).Grants ?? []) add("Grant", grant);
  }
  for (const alias of (await kms.listAliases({})).Aliases ?? []) {
    if (!alias.AliasName?.startsWith("alias/aws/")) add("Alias", alias);
  }
};

export default readBack;
