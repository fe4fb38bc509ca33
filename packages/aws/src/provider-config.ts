export interface SecretKeyRef {
  namespace?: string;
  name: string;
  key: string;
}

/** Gives the decoded value, or rejects. The caller decides which namespaces may be read. */
export type ReadSecret = (ref: SecretKeyRef) => Promise<string>;

export interface WebIdentitySpec {
  roleARN?: string;
  roleSessionName?: string;
  tokenConfig?: { source: "Secret" | "Filesystem"; secretRef?: SecretKeyRef; fs?: { path: string } };
}

export interface CredentialsSpec {
  source: "None" | "Secret" | "IRSA" | "WebIdentity" | "PodIdentity" | "Upbound";
  secretRef?: SecretKeyRef;
  webIdentity?: WebIdentitySpec;
  upbound?: { webIdentity?: WebIdentitySpec };
  /** In the API, but read by no source. */
  env?: { name: string };
  /** In the API, but read by no source. */
  fs?: { path: string };
}

export interface AssumeRoleSpec {
  roleARN?: string;
  externalID?: string;
  tags?: { key: string; value: string }[];
  transitiveTagKeys?: string[];
}

export interface EndpointSpec {
  url: {
    type: "Static" | "Dynamic" | "Auto";
    static?: string;
    dynamic?: { protocol: "http" | "https"; host: string };
  };
  services?: string[];
  partitionId?: string;
  hostnameImmutable?: boolean;
  signingName?: string;
  signingRegion?: string;
  signingMethod?: string;
  source?: "ServiceMetadata" | "Custom";
}

/** The spec that ProviderConfig, in both scopes, and ClusterProviderConfig share. */
export interface ProviderConfigSpec {
  credentials: CredentialsSpec;
  assumeRoleChain?: AssumeRoleSpec[];
  endpoint?: EndpointSpec;
  reconciliationPolicy?: { exponentialFailureRateLimiter?: { baseDelay?: string; maxDelay?: string } };
  s3_use_path_style?: boolean;
  skip_credentials_validation?: boolean;
  skip_metadata_api_check?: boolean;
  skip_region_validation?: boolean;
  skip_requesting_account_id?: boolean;
}
