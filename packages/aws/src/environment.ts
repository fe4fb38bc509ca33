import type { AwsCredentialIdentity } from "@smithy/types";
import { messageOf } from "@hawser/runtime";
import { untilAborted } from "./caller.ts";
import { credentialsError } from "./errors.ts";
import { scrub } from "./scrub.ts";

export interface EnvironmentOptions {
  instanceMetadata: boolean;
  /** For the role that a shared profile may name. */
  sts: { region: string; endpoint: string | undefined };
  timeoutMs: number;
}

/** The SDK's default chain: variables, shared files, the EKS Pod Identity agent, then instance metadata. */
export async function fromEnvironment(options: EnvironmentOptions): Promise<AwsCredentialIdentity> {
  try {
    return await untilAborted(runChain(options), AbortSignal.timeout(options.timeoutMs));
  } catch (error) {
    const detail = `the provider's environment gave no AWS credentials (is its service account bound to a role?)`;
    throw credentialsError("NoCredentials", `${detail}: ${scrub(messageOf(error), [])}`);
  }
}

/** Each fetch builds a new chain, since an old one would answer from a cache of its own. */
async function runChain({ instanceMetadata, sts }: EnvironmentOptions): Promise<AwsCredentialIdentity> {
  const init = { clientConfig: { region: sts.region, ...(sts.endpoint !== undefined && { endpoint: sts.endpoint }) } };
  if (instanceMetadata || endsBeforeInstanceMetadata(process.env)) {
    const { defaultProvider } = await import("@aws-sdk/credential-provider-node");
    return defaultProvider(init)();
  }
  // The chain has no switch for instance metadata, and shared files are all else that it would try.
  const { fromIni } = await import("@aws-sdk/credential-provider-ini");
  return fromIni(init)();
}

function endsBeforeInstanceMetadata(env: NodeJS.ProcessEnv): boolean {
  const keys = !env.AWS_PROFILE && env.AWS_ACCESS_KEY_ID && env.AWS_SECRET_ACCESS_KEY;
  return Boolean(keys || env.AWS_CONTAINER_CREDENTIALS_FULL_URI || env.AWS_CONTAINER_CREDENTIALS_RELATIVE_URI);
}
