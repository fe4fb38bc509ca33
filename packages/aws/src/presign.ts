/**
 * RDS copies across regions in China by following a signed URL to the source's region. The SDK makes that URL, but
 * always on amazonaws.com, and leaves alone one that is already there.
 */
import { partition } from "@aws-sdk/core/client";
import { formatUrl } from "@aws-sdk/core/util";
import type { InitializeMiddleware, MiddlewareStack, RequestPresigner } from "@smithy/types";

type Input = Record<string, unknown>;

export interface PresigningClient {
  config: { signer: () => Promise<RequestPresigner> };
  middlewareStack: MiddlewareStack<Input, object>;
}

/** The member that names the source, by operation. */
const SOURCE_MEMBERS: Record<string, string | undefined> = {
  CopyDBSnapshot: "SourceDBSnapshotIdentifier",
  CreateDBCluster: "ReplicationSourceIdentifier",
  CreateDBInstanceReadReplica: "SourceDBInstanceIdentifier",
  StartDBInstanceAutomatedBackupsReplication: "SourceDBInstanceArn",
};

const API_VERSION = "2014-10-31";
const VALID_FOR_SECONDS = 3600;

export function presignInPartition(client: PresigningClient, region: string): void {
  const { dnsSuffix } = partition(region);
  if (dnsSuffix === "amazonaws.com") return;

  async function urlFor(Action: string, input: Input): Promise<string | undefined> {
    const member = SOURCE_MEMBERS[Action];
    const source = member === undefined ? undefined : input[member];
    if (member === undefined || typeof source !== "string" || input.PreSignedUrl) return undefined;
    const signingRegion = /^arn:[^:]+:rds:([a-z0-9-]+):/.exec(source)?.[1];
    if (signingRegion === undefined || signingRegion === region) return undefined;
    const hostname = `rds.${signingRegion}.${dnsSuffix}`;
    const key = typeof input.KmsKeyId === "string" && { KmsKeyId: input.KmsKeyId };
    const query = { Action, Version: API_VERSION, DestinationRegion: region, [member]: source, ...key };
    const request = { method: "GET", protocol: "https:", hostname, path: "/", headers: { host: hostname }, query };
    const signer = await client.config.signer();
    return formatUrl(await signer.presign(request, { signingRegion, expiresIn: VALID_FOR_SECONDS }));
  }

  const addUrl: InitializeMiddleware<Input, object> = (next, context) => async (args) => {
    const PreSignedUrl = await urlFor(context.commandName?.replace(/Command$/, "") ?? "", args.input);
    return next(PreSignedUrl === undefined ? args : { ...args, input: { ...args.input, PreSignedUrl } });
  };
  client.middlewareStack.add(addUrl, { step: "initialize" });
}
