import * as sdk from "@aws-sdk/client-secrets-manager";
import { motoService } from "@hawser/stand-in";
import { rotationMends } from "./rotation.ts";
import { secretMends } from "./secrets.ts";
import { find, State } from "./state.ts";
import { versionMends } from "./versions.ts";

export default motoService({
  name: "secretsmanager",
  sdk,
  Client: sdk.SecretsManager,
  notFound: "ResourceNotFoundException",
  reads: ["BatchGetSecretValue", "ValidateResourcePolicy"],
  // The token is a version's id, which the mend replays. With no value there is no version, and so no replay.
  tokens: { CreateSecret: false, PutSecretValue: false, RotateSecret: false, UpdateSecret: false },
  State,
  inventory: {
    Secret: {
      list: async ({ all }) =>
        (await all("ListSecrets", "SecretList"))
          .filter(({ PrimaryRegion }) => PrimaryRegion === undefined)
          .map(({ ARN, Name, Tags }) => ({ id: ARN, name: Name, tags: Tags })),
    },
    SecretPolicy: {
      of: "Secret",
      list: async ({ moto }, { id, name }) =>
        (await moto.getResourcePolicy({ SecretId: id })).ResourcePolicy ? [{ id, name }] : [],
    },
    SecretRotation: {
      of: "Secret",
      list: async (here, { id, name }) => ((await find(here, id))[1].shown.RotationEnabled ? [{ id, name }] : []),
    },
  },
  mends: { ...secretMends, ...versionMends, ...rotationMends },
});
