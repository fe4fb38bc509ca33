/** Reads a version without its value. */
import type { DescribeSecretResponse, SecretVersionsListEntry } from "@aws-sdk/client-secrets-manager";
import type { Context } from "@hawser/binding";
import type { SecretVersionTypes } from "../../../generated/secret-version.types.ts";
import { unlessGone } from "../../secrets.ts";

export interface Version extends SecretVersionsListEntry {
  Secret?: DescribeSecretResponse;
  /** The labels of the versions that were made before it. Known only if it lacks a label of the spec. */
  StagesOfOlder?: string[];
}

export const secretOf = ({ Secret = {} }: Version): DescribeSecretResponse => Secret;

export async function readVersion(
  { call, list, place: { secretId: SecretId }, spec }: Context<SecretVersionTypes>,
  VersionId: string,
): Promise<Version | undefined> {
  const Secret = await unlessGone(call("DescribeSecret", { SecretId }));
  if (!Secret) return undefined;
  const VersionStages = Secret.VersionIdsToStages?.[VersionId];
  const hasAll = (spec.versionStages ?? []).every((stage) => VersionStages?.includes(stage));
  if (VersionStages && hasAll) return { VersionId, VersionStages, Secret };

  // Only the listing has ages, and the versions that have no label left.
  const versions = await unlessGone(list("ListSecretVersionIds", "Versions", { SecretId, IncludeDeprecated: true }));
  const own = versions?.find((each) => each.VersionId === VersionId);
  if (!versions || !own) return VersionStages && { VersionId, VersionStages, Secret };
  const older = versions.filter(({ CreatedDate }) => Number(CreatedDate) < Number(own.CreatedDate));
  const StagesOfOlder = older.flatMap((each) => each.VersionStages ?? []);
  return { VersionId, VersionStages: own.VersionStages ?? [], Secret, StagesOfOlder };
}
