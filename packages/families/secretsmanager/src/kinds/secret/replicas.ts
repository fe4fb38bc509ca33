import type { ReplicationStatusType } from "@aws-sdk/client-secrets-manager";
import { type Comparator, exact, type ResourceContext, type Sides, type UpdateContext } from "@hawser/binding";
import { asList, asText, Refusal } from "@hawser/runtime";
import type { SecretTypes } from "../../../generated/secret.types.ts";

type Replica = NonNullable<SecretTypes["parameters"]["replica"]>[number];

/** An id and its ARN are one key, as are an alias and its ARN. No key means AWS's own. */
export const sameKey = exact((want: unknown, have: unknown): boolean => {
  const [a = "", b = ""] = [want, have].map((key) => asText(key) ?? "alias/aws/secretsmanager");
  const short = (key: string): string => key.replace(/^arn:.*:(key\/)?/, "");
  return a.startsWith("arn:") && b.startsWith("arn:") ? a === b : short(a) === short(b);
});

type Match = (want: Replica, have: ReplicationStatusType) => boolean;

const equals: Match = (want, have) => want.region === have.Region && sameKey(want.kmsKeyId, have.KmsKeyId);

/** A replica that names no key is content with any, as upstream's is. Changing a key deletes the replica first. */
const fits: Match = (want, have) => (want.kmsKeyId ? equals(want, have) : want.region === have.Region);

function differences(
  want: unknown,
  live: ReplicationStatusType[] = [],
  match: Match = fits,
): { add: Replica[]; remove: ReplicationStatusType[] } {
  const wanted = asList(want) as Replica[];
  return {
    add: wanted.filter((each) => !live.some((have) => match(each, have))),
    remove: live.filter((have) => !wanted.some((each) => match(each, have))),
  };
}

const comparing =
  (match: Match): Comparator<SecretTypes> =>
  (want, _have, { resource }) =>
    Object.values(differences(want, resource.ReplicationStatus, match)).flat().length === 0;

export const sameReplicas = Object.assign(comparing(fits), { surely: comparing(equals) });

export async function removeReplicas(
  { call, resource }: ResourceContext<SecretTypes>,
  replicas: ReplicationStatusType[],
): Promise<void> {
  const RemoveReplicaRegions = replicas.flatMap(({ Region }) => Region ?? []);
  if (replicas.length > 0) await call("RemoveRegionsFromReplication", { SecretId: resource.ARN, RemoveReplicaRegions });
}

export async function updateReplicas(context: UpdateContext<SecretTypes>): Promise<void> {
  const { call, spec, want, resource } = context;
  const { add, remove } = differences(want.replica, resource.ReplicationStatus);
  if (add.some(({ region }) => !region)) throw new Refusal("each replica needs a region");
  await removeReplicas(context, remove);
  if (add.length === 0) return;
  await call("ReplicateSecretToRegions", {
    SecretId: resource.ARN,
    AddReplicaRegions: add.map(({ region, kmsKeyId }) => ({ Region: region, KmsKeyId: asText(kmsKeyId) })),
    ...(spec.forceOverwriteReplicaSecret && { ForceOverwriteReplicaSecret: true }),
  });
}

/** AWS accepts a replica that it cannot make, and says so only here. */
export const failedReplicas = ({ resource }: Sides<SecretTypes>): string[] =>
  (resource.ReplicationStatus ?? [])
    .filter(({ Status }) => Status === "Failed")
    .map(
      ({ Region = "", StatusMessage = "" }) =>
        `the replica in ${Region} failed (${StatusMessage}). To try again, take it out of replica and put it back`,
    );
