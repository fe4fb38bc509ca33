import { randomUUID } from "node:crypto";
import type { IAM, Tag } from "@aws-sdk/client-iam";
import { AwsError, type Context, type Inventory, type Mends } from "@hawser/stand-in";

/** What moto does not keep, by ARN. */
export class Providers {
  readonly clientIds = new Map<string | undefined, Set<string>>();
  readonly saml = new Map<string | undefined, { uuid: string; tags: Tag[] }>();
}

interface State {
  providers: Providers;
}

function kept<T>(map: Map<string | undefined, T>, arn: string | undefined): T {
  const value = map.get(arn);
  if (value === undefined) throw new AwsError("NoSuchEntityException", `Provider ${arn ?? ""} was not found.`);
  return value;
}

function retag({ state }: Context<IAM, State>, arn: string | undefined, keys: unknown[], added: Tag[]): object {
  const provider = kept(state.providers.saml, arn);
  provider.tags = [...provider.tags.filter(({ Key }) => !keys.includes(Key)), ...added];
  return {};
}

export const providerInventory: Inventory<IAM, State> = {
  OpenIDConnectProvider: {
    operations: /OpenIDConnectProvider/,
    list: async ({ all }) =>
      (await all("ListOpenIDConnectProviders", "OpenIDConnectProviderList")).map(({ Arn }) => ({ id: Arn })),
    describe: async ({ all }, { id }) => ({
      tags: await all("ListOpenIDConnectProviderTags", "Tags", { OpenIDConnectProviderArn: id }),
    }),
  },
  SAMLProvider: {
    operations: /SAMLProvider/,
    list: ({ state }) => [...state.providers.saml].map(([arn, { tags }]) => ({ id: arn?.split("/").pop(), tags })),
  },
};

export const providerMends: Mends<IAM, State> = {
  // moto cannot add or remove a client id, and answers with no thumbprint where AWS fetches one.
  async CreateOpenIDConnectProvider(input, { moto, state }) {
    const ThumbprintList = input.ThumbprintList?.map((each) => each.toLowerCase()) ?? ["0".repeat(40)];
    const made = await moto.createOpenIDConnectProvider({ ...input, ThumbprintList });
    state.providers.clientIds.set(made.OpenIDConnectProviderArn, new Set(input.ClientIDList));
    return made;
  },
  GetOpenIDConnectProvider: async (input, { moto, state }) => ({
    ...(await moto.getOpenIDConnectProvider(input)),
    ClientIDList: [...kept(state.providers.clientIds, input.OpenIDConnectProviderArn)],
  }),
  AddClientIDToOpenIDConnectProvider({ OpenIDConnectProviderArn, ClientID = "" }, { state }) {
    kept(state.providers.clientIds, OpenIDConnectProviderArn).add(ClientID);
    return {};
  },
  RemoveClientIDFromOpenIDConnectProvider({ OpenIDConnectProviderArn, ClientID = "" }, { state }) {
    kept(state.providers.clientIds, OpenIDConnectProviderArn).delete(ClientID);
    return {};
  },
  DeleteOpenIDConnectProvider(input, { moto, state }) {
    state.providers.clientIds.delete(input.OpenIDConnectProviderArn);
    return moto.deleteOpenIDConnectProvider(input);
  },

  // moto overwrites a SAML provider's namesake, and has no tags or UUID for one.
  async CreateSAMLProvider(input, { moto, state, arn }) {
    const { Name = "", Tags = [] } = input;
    if (state.providers.saml.has(arn(`saml-provider/${Name}`)))
      throw new AwsError("EntityAlreadyExistsException", `SAMLProvider ${Name} already exists.`);
    const made = await moto.createSAMLProvider(input);
    state.providers.saml.set(made.SAMLProviderArn, { uuid: randomUUID(), tags: Tags });
    return { ...made, Tags };
  },
  async GetSAMLProvider(input, { moto, state }) {
    const { uuid, tags } = kept(state.providers.saml, input.SAMLProviderArn);
    return { ...(await moto.getSAMLProvider(input)), SAMLProviderUUID: uuid, Tags: tags };
  },
  ListSAMLProviderTags: ({ SAMLProviderArn }, { state }) => ({
    Tags: kept(state.providers.saml, SAMLProviderArn).tags,
  }),
  TagSAMLProvider: ({ SAMLProviderArn, Tags = [] }, context) =>
    retag(
      context,
      SAMLProviderArn,
      Tags.map(({ Key }) => Key),
      Tags,
    ),
  UntagSAMLProvider: ({ SAMLProviderArn, TagKeys = [] }, context) => retag(context, SAMLProviderArn, TagKeys, []),
  DeleteSAMLProvider(input, { moto, state }) {
    kept(state.providers.saml, input.SAMLProviderArn);
    state.providers.saml.delete(input.SAMLProviderArn);
    return moto.deleteSAMLProvider(input);
  },
};
