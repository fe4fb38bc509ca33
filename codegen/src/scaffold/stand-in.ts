/** Adds a service to the sandbox's AWS stand-in, with no mends: each request is checked, logged and left to moto. */
import type { Client } from "./client.ts";
import { addDependency, readText, type Tree, withLine, writeFormatted } from "./tree.ts";

const FOLDER = "packages/sandbox/src/aws";

/** By the SDK's class: the stand-in's function for the protocol, and its file. */
const PROTOCOLS: Record<string, [string, string] | undefined> = {
  AwsJson1_0Protocol: ["jsonRpcProtocol", "json"],
  AwsJson1_1Protocol: ["jsonRpcProtocol", "json"],
  AwsRestJsonProtocol: ["restJsonProtocol", "json"],
  AwsQueryProtocol: ["queryProtocol", "query"],
};

/** Resolves to a warning if the stand-in cannot serve the service. */
export async function addToStandIn(tree: Tree, name: string, client: Client): Promise<string | undefined> {
  const { sdkName, version, signingName } = client;
  const [protocol, file] = PROTOCOLS[client.protocol] ?? [];
  if (tree.exists(`${FOLDER}/${name}/index.ts`)) return undefined;
  if (!protocol || !file) return `The AWS stand-in cannot serve ${name} until ${FOLDER}/wire has ${client.protocol}.`;

  const service = `import * as sdk from "@aws-sdk/client-${sdkName}";
    import type { Service } from "../service.ts";
    import { ${protocol} } from "../wire/${file}.ts";

    export const ${name}: Service = {
      name: "${name}",${sdkName === name ? "" : `\nsdkName: "${sdkName}",`}
      signingName: "${signingName}",
      protocol: ${protocol}(sdk),
      errors: {
        throttling: { code: "ThrottlingException", status: 400 },
        serverError: { code: "InternalFailure", status: 500 },
        expiredToken: { code: "ExpiredTokenException", status: 403 },
        invalidInput: { code: "ValidationError", status: 400 },
      },
      mends: {},
    };`;
  await writeFormatted(tree, `${FOLDER}/${name}/index.ts`, service);

  const list = `${FOLDER}/services.ts`;
  const imported = withLine(readText(tree, list), /^import \{/, `import { ${name} } from "./${name}/index.ts";`);
  const listed = imported.replace(/(?<=services: Service\[\] = \[)[^\]]*/, (names) =>
    [...(names.match(/\w+/g) ?? []), name].sort().join(", "),
  );
  await writeFormatted(tree, list, listed);
  await addDependency(tree, "packages/sandbox", `@aws-sdk/client-${sdkName}`, version);
  return undefined;
}
