import { isDeepStrictEqual } from "node:util";
import type { GrantListEntry } from "@aws-sdk/client-kms";
import { undefinedOn } from "@hawser/aws";
import type { Context, Hooks, Template } from "@hawser/binding";
import { ANNOTATIONS, Refusal } from "@hawser/runtime";
import type { GrantTypes } from "../../../generated/grant.types.ts";

/** The key may be given by its ARN, which has colons of its own. */
export const keyAndGrant: Template = {
  render: ({ keyId = "", id = "" }) => `${keyId}:${id}`,
  parse: (name) => /^(?<keyId>.+):(?<id>[^:/]+)$/.exec(name)?.groups,
};

const termsOf = ({ Name, GranteePrincipal, RetiringPrincipal, Operations, Constraints }: GrantListEntry): unknown[] => [
  [Name, GranteePrincipal, RetiringPrincipal].map((text) => text ?? ""),
  new Set(Operations),
  [Constraints?.EncryptionContextEquals, Constraints?.EncryptionContextSubset].map((context) => ({ ...context })),
];

/** Newest first. RDS, EBS and others add grants to a key at any time, and revoking one would cut off their data. */
async function grantsLikeSpec({ list, place, spec }: Context<GrantTypes>): Promise<string[]> {
  const [constraint] = spec.constraints ?? [];
  const wanted = termsOf({
    Name: spec.name,
    GranteePrincipal: spec.granteePrincipal,
    RetiringPrincipal: spec.retiringPrincipal,
    Operations: spec.operations as GrantListEntry["Operations"],
    Constraints: {
      EncryptionContextEquals: constraint?.encryptionContextEquals,
      EncryptionContextSubset: constraint?.encryptionContextSubset,
    },
  });
  const grants = (await unlessGone(list("ListGrants", "Grants", { KeyId: place.keyId, Limit: 100 }))) ?? [];
  return grants
    .filter((grant) => isDeepStrictEqual(termsOf(grant), wanted))
    .sort((a, b) => Number(b.CreationDate) - Number(a.CreationDate))
    .flatMap(({ GrantId }) => GrantId ?? []);
}

const unlessGone = <T>(work: Promise<T>): Promise<T | undefined> => undefinedOn("NotFoundException", work);

export const hooks: Hooks<GrantTypes> = {
  candidates: grantsLikeSpec,
  beforeCreate(parameters) {
    // Sending only one of several would grant more than was meant.
    if ((parameters.constraints ?? []).flatMap((constraint) => Object.keys(constraint)).length > 1)
      throw new Refusal("constraints can have one encryptionContextEquals or one encryptionContextSubset, and no more");
    return parameters;
  },
  /** KMS answers a named grant that it already has with that one's id, and this object's delete would revoke it. */
  async create(context, standard) {
    const [id] = context.spec.name === undefined ? [] : await grantsLikeSpec(context);
    if (id === undefined) return standard();
    throw new Refusal(
      "the key already has a grant with this name and these terms. Choose another name, or take it over by setting " +
        `${ANNOTATIONS.externalName} to ${keyAndGrant.render({ ...context.place, id })}`,
    );
  },
  async delete({ call, spec, resource: { KeyId, GrantId } }, standard) {
    // RetireGrant takes the key only by its ARN, which is how the listing has it.
    await (spec.retireOnDelete ? unlessGone(call("RetireGrant", { KeyId, GrantId })) : standard());
  },
};
