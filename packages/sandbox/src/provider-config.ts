import { devNull } from "node:os";
import { FAMILIES, familyOfGroup, splitApiVersion } from "@hawser/catalog";
import type { AnyObject } from "./apply.ts";
import { standInServices } from "./aws/services.ts";

/** Where the providers would run: it holds their leases and the dummy credentials. */
export const PROVIDER_NAMESPACE = "crossplane-system";

const dummyKey = "test";
const secretName = "hawser-sandbox-credentials";
// An endpoint may go by the service's name and not the family's: cloudwatchlogs is `logs`.
const signingNames = standInServices.map(({ signingName }) => signingName);
const services = [...new Set([...FAMILIES.filter((family) => family !== "config"), "sts", ...signingNames])];

/** Variables that send any AWS client to the stand-in, and hide the user's own profiles from it. */
export function standInEnvironment(endpoint: string): Record<string, string> {
  return {
    AWS_ENDPOINT_URL: endpoint,
    AWS_ACCESS_KEY_ID: dummyKey,
    AWS_SECRET_ACCESS_KEY: dummyKey,
    AWS_CONFIG_FILE: devNull,
    AWS_SHARED_CREDENTIALS_FILE: devNull,
    AWS_EC2_METADATA_DISABLED: "true",
  };
}

export function isProviderConfig({ apiVersion, kind }: AnyObject): boolean {
  const inConfigGroup = familyOfGroup(splitApiVersion(apiVersion).group) === "config";
  return inConfigGroup && (kind === "ProviderConfig" || kind === "ClusterProviderConfig");
}

/**
 * The config with its credentials, roles and endpoint replaced by the stand-in's, after the Secret that it needs. It
 * acts in the stand-in's default account unless another is given.
 */
export function pointAtStandIn(config: AnyObject, endpoint: string, account?: string): AnyObject[] {
  // A namespaced ProviderConfig can read Secrets only beside itself.
  const namespaced = config.kind === "ProviderConfig" && config.apiVersion.startsWith("aws.m.");
  const namespace = namespaced ? config.metadata.namespace || "default" : PROVIDER_NAMESPACE;
  const { assumeRoleChain, ...kept } = (config.spec ?? {}) as Record<string, unknown>;
  const name = account === undefined ? secretName : `${secretName}-${account}`;
  const credentials = `[default]\naws_access_key_id = ${dummyKey}${account ?? ""}\naws_secret_access_key = ${dummyKey}\n`;
  return [
    { apiVersion: "v1", kind: "Secret", metadata: { namespace, name }, stringData: { credentials } },
    {
      ...config,
      spec: {
        ...kept,
        credentials: { source: "Secret", secretRef: { namespace, name, key: "credentials" } },
        endpoint: { url: { type: "Static", static: endpoint }, services, hostnameImmutable: true },
      },
    },
  ];
}

/** The configs that a managed resource of either scope uses when it names none. */
export function defaultProviderConfigs(endpoint: string): AnyObject[] {
  return [
    { apiVersion: "aws.upbound.io/v1beta1", kind: "ProviderConfig", metadata: { name: "default" } },
    { apiVersion: "aws.m.upbound.io/v1beta1", kind: "ClusterProviderConfig", metadata: { name: "default" } },
  ].flatMap((config) => pointAtStandIn(config, endpoint));
}
