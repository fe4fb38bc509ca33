import type { DescribeSecretResponse, SecretsManager } from "@aws-sdk/client-secrets-manager";
import { AwsError, type Context } from "@hawser/stand-in";

/** What moto keeps wrongly, or not at all, of one secret. */
export interface Kept {
  /** Members that replace moto's in a description. */
  shown: DescribeSecretResponse;
  /** The version that has each label. */
  stages: Map<string, string>;
  /** When each version was made. */
  versions: Map<string, Date>;
  replicaKeys: Map<string | undefined, string | undefined>;
}

export class State {
  /** By the last part of the ARN, which a replica shares with its primary. */
  readonly secrets = new Map<string | undefined, Kept>();
}

export type Here = Context<SecretsManager, State>;

export function keptOf(here: Here, { ARN, PrimaryRegion, VersionIdsToStages = {} }: DescribeSecretResponse): Kept {
  const { secrets } = (PrimaryRegion ? here.inRegion(PrimaryRegion) : here).state;
  const key = ARN?.split(":").at(-1);
  const first = Object.entries(VersionIdsToStages);
  const kept: Kept = secrets.get(key) ?? {
    shown: {},
    stages: new Map(first.flatMap(([id, stages]) => stages.map((stage) => [stage, id] as const))),
    versions: new Map(first.map(([id]) => [id, new Date()])),
    replicaKeys: new Map(),
  };
  secrets.set(key, kept);
  return kept;
}

export const stagesOf = ({ stages }: Kept, version: string | undefined): string[] =>
  [...stages].flatMap(([stage, id]) => (id === version ? stage : []));

export async function find(here: Here, SecretId: string | undefined): Promise<[DescribeSecretResponse, Kept]> {
  const secret = await here.moto.describeSecret({ SecretId });
  // moto goes by the name alone, so the ARN of a deleted secret would find its successor.
  if (SecretId?.startsWith("arn:") && ![secret.ARN, secret.ARN?.slice(0, -7)].includes(SecretId))
    throw new AwsError("ResourceNotFoundException", "There is no such secret.");
  return [secret, keptOf(here, secret)];
}

/** moto lets most calls through to a secret that is scheduled for deletion. */
export async function findLive(here: Here, SecretId: string | undefined): Promise<[DescribeSecretResponse, Kept]> {
  const found = await find(here, SecretId);
  if (found[0].DeletedDate) throw new AwsError("InvalidRequestException", "The secret was marked for deletion.");
  return found;
}
