/** Drafts a family's part of the AWS stand-in, with no mends: each request is checked, logged and left to moto. */
import type { Client } from "./client.ts";
import { type Tree, writeFormatted } from "./tree.ts";

/** Resolves to a warning if the stand-in cannot serve the service. */
export async function addToStandIn(tree: Tree, name: string, client: Client): Promise<string | undefined> {
  const { sdkName, className, signingName, protocol, notFound = "ResourceNotFoundException" } = client;
  const folder = `packages/families/${name}/stand-in`;
  if (tree.exists(`${folder}/index.ts`)) return undefined;

  const service = `import * as sdk from "@aws-sdk/client-${sdkName}";
    import { motoService } from "@hawser/stand-in";

    export default motoService({
      name: "${name}",
      sdk,
      Client: sdk.${className.replace(/Client$/, "")},
      notFound: "${notFound}",
      // Each kind needs an entry here. See docs/contributing/aws-stand-in.md.
      inventory: {},
      mends: {},
    });`;
  await writeFormatted(tree, `${folder}/index.ts`, service);
  await writeFormatted(tree, `${folder}/service.json`, JSON.stringify({ name, signingName, motoKinds: [] }, null, 2));
  return protocol.includes("RpcV2")
    ? `The AWS stand-in cannot serve ${name} until packages/stand-in/src/wire has ${protocol}.`
    : undefined;
}
