export type { CaBundle } from "@hawser/network";
export type { CallInfo, CallOptions, CommandConstructor, Sdk } from "./caller.ts";
export {
  AwsConnector,
  type AwsConnectorOptions,
  type AwsSession,
  type ConnectOptions,
  type SecondService,
  UNVALIDATED_ACCOUNT,
} from "./connector.ts";
export { AwsError, type AwsErrorClass, type AwsErrorFields, type AwsOutcome, undefinedOn } from "./errors.ts";
export { isRead } from "./operations.ts";
export type {
  AssumeRoleSpec,
  CredentialsSpec,
  EndpointSpec,
  ProviderConfigSpec,
  ReadSecret,
  SecretKeyRef,
  WebIdentitySpec,
} from "./provider-config.ts";
export { type Admission, Deferred, Deferred as PutOff, type RateLimit, scaleLimits } from "./rate-limiter.ts";
export { homeRegionOf, partitionOf } from "./region.ts";
