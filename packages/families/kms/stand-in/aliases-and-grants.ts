/** In moto, a replica has its primary's aliases and grants too. */
import type { AliasListEntry, KMS, ListAliasesRequest } from "@aws-sdk/client-kms";
import { AwsError, type Mends, Replay } from "@hawser/stand-in";
import { keyOf, keyToWrite, type Kms, type State } from "./state.ts";

export async function aliasesIn({ all, arn }: Kms, input: ListAliasesRequest = {}): Promise<AliasListEntry[]> {
  return (await all("ListAliases", "Aliases", input)).filter(({ AliasArn }) => AliasArn?.startsWith(arn("")));
}

export const aliasMends: Mends<KMS, State> = {
  ListAliases: async (input, context) => ({ Aliases: await aliasesIn(context, input), Truncated: false }),
  CreateAlias: (input, context) => keyToWrite(context, input.TargetKeyId).then(() => context.moto.createAlias(input)),
  // moto deletes the alias, and then crashes.
  async UpdateAlias(input, context) {
    await keyToWrite(context, input.TargetKeyId);
    await context.moto.deleteAlias({ AliasName: input.AliasName });
    return context.moto.createAlias(input);
  },
};

async function forget({ state }: Kms, id: string | undefined, work: Promise<object>): Promise<object> {
  await work;
  if (!state.grants.delete(id)) throw new AwsError("NotFoundException", "There is no such grant.");
  return {};
}

export const grantMends: Mends<KMS, State> = {
  // moto makes a second grant where KMS answers a named one with the first.
  async CreateGrant({ KeyId: key = "", GrantTokens, ...terms }, context) {
    const { KeyId } = await keyToWrite(context, key, "Disabled", "PendingImport");
    const request = JSON.stringify([KeyId, terms]);
    const same = [...context.state.grants].find(([, grant]) => grant.request === request);
    if (same && terms.Name !== undefined) return new Replay({ GrantId: same[0], GrantToken: same[1].token });
    const { GrantId, GrantToken = "" } = await context.moto.createGrant({ KeyId, ...terms });
    context.state.grants.set(GrantId, { key, request, token: GrantToken, created: new Date() });
    return { GrantId, GrantToken };
  },
  // moto gives no date, and the key's id for its ARN.
  async ListGrants(input, context) {
    const { KeyId, metadata } = await keyOf(context, input.KeyId);
    const Grants = (await context.all("ListGrants", "Grants", { ...input, KeyId })).flatMap((grant) => {
      const known = context.state.grants.get(grant.GrantId);
      return known ? { ...grant, KeyId: metadata.Arn, CreationDate: known.created } : [];
    });
    return { Grants, Truncated: false };
  },
  RevokeGrant: (input, context) => forget(context, input.GrantId, context.moto.revokeGrant(input)),
  RetireGrant(input, context) {
    const byToken = [...context.state.grants].find(([, { token }]) => token === input.GrantToken)?.[0];
    return forget(context, input.GrantId ?? byToken, context.moto.retireGrant(input));
  },
};
