import { configError } from "./errors.ts";
import type { ProviderConfigSpec } from "./provider-config.ts";
import type { Source } from "./source.ts";

/** Refuses what would let a config's author use the provider's files, or get hold of its tokens. */
export function checkUntrusted({ credentials, endpoint }: ProviderConfigSpec, source: Source): void {
  const refuse = (what: string): never => {
    const advice = "use a Secret, or a ClusterProviderConfig";
    throw configError("InvalidProviderConfig", `this ProviderConfig may not ${what}; ${advice}`);
  };
  const tokenFile = source.type === "webIdentity" && "path" in source.token ? source.token.path : undefined;
  const own = source.type === "environment" || tokenFile !== undefined;
  if (own && endpoint !== undefined && endpoint.url.type !== "Auto") {
    refuse("send the provider's own token or credentials to a custom endpoint");
  }
  // Any other file may be a mounted Secret of the provider's namespace.
  if (credentials.source === "WebIdentity" && own && tokenFile !== process.env.AWS_WEB_IDENTITY_TOKEN_FILE) {
    refuse("name a token file other than the provider's AWS_WEB_IDENTITY_TOKEN_FILE");
  }
}
