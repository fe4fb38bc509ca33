import { anyCase, createOnly, defineKind, exact, identifierFromProvider, perItem, via } from "@hawser/binding";
import type { OpenIDConnectProviderTypes } from "../../../generated/open-id-connect-provider.types.ts";
import family from "../../family.ts";
import { tagCallsOf } from "../../tags.ts";
import { withoutScheme, withScheme } from "./url.ts";

export default defineKind<OpenIDConnectProviderTypes>(family, "OpenIDConnectProvider", {
  externalName: identifierFromProvider("OpenIDConnectProviderArn", { uniqueBy: "url" }),
  token: "tag",
  incarnation: "CreateDate",
  create: "CreateOpenIDConnectProvider",
  read: "GetOpenIDConnectProvider",
  item: ".",
  list: "ListOpenIDConnectProviders",
  listedIds: "OpenIDConnectProviderList.*.Arn",
  delete: "DeleteOpenIDConnectProvider",
  tagCalls: tagCallsOf("OpenIDConnectProvider", "arn"),
  createdAt: "CreateDate",
  fields: {
    arn: { read: "OpenIDConnectProviderArn" },
    url: {
      update: createOnly,
      encode: withScheme,
      same: exact((want, have) => withoutScheme(want) === withoutScheme(have)),
    },
    clientIdList: {
      update: perItem({
        add: via("AddClientIDToOpenIDConnectProvider", "ClientID"),
        remove: via("RemoveClientIDFromOpenIDConnectProvider", "ClientID"),
      }),
      neededForReady: true,
    },
    thumbprintList: { update: via("UpdateOpenIDConnectProviderThumbprint"), same: anyCase, zero: "unset" },
  },
  hooks: {
    candidates: async ({ partition, account }, url) => [
      `arn:${partition}:iam::${await account()}:oidc-provider/${withoutScheme(url)}`,
    ],
  },
});
