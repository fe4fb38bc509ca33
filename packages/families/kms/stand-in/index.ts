import * as sdk from "@aws-sdk/client-kms";
import { type Inventory, motoService } from "@hawser/stand-in";
import { aliasesIn, aliasMends, grantMends } from "./aliases-and-grants.ts";
import { keyMends } from "./keys.ts";
import { materialMends } from "./material.ts";
import { isScheduled, type KeyExtras, keyOf, State } from "./state.ts";

const keysOf = (kind: KeyExtras["kind"]): Inventory<sdk.KMS, State>[string] => ({
  list: ({ state }) => [...state.keys].flatMap(([id, extras]) => (extras.kind === kind ? { id } : [])),
  async describe(context, { id: KeyId }) {
    if (isScheduled((await keyOf(context, KeyId)).metadata)) return undefined;
    return { tags: (await context.moto.listResourceTags({ KeyId })).Tags };
  },
});

export default motoService({
  name: "kms",
  sdk,
  Client: sdk.KMS,
  notFound: "NotFoundException",
  reads: ["Decrypt"],
  State,
  inventory: {
    Key: keysOf("Key"),
    ExternalKey: keysOf("ExternalKey"),
    ReplicaKey: keysOf("ReplicaKey"),
    ReplicaExternalKey: keysOf("ReplicaExternalKey"),
    Alias: {
      operations: /Alias/,
      list: async (context) =>
        (await aliasesIn(context))
          .map(({ AliasName = "" }) => ({ id: AliasName.slice("alias/".length) }))
          .filter(({ id }) => !id.startsWith("aws/")),
    },
    Grant: { list: ({ state }) => [...state.grants].map(([id = "", { key }]) => ({ id: `${key}:${id}`, name: id })) },
  },
  mends: { ...keyMends, ...materialMends, ...aliasMends, ...grantMends },
});
