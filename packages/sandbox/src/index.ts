export { Applier, UnservedKindError, type AnyObject } from "./apply.ts";
export * from "./aws/index.ts";
export { createCertificateAuthority, type KeyPair } from "./certificates.ts";
export { startControlPlane, type ControlPlane, type ControlPlaneOptions } from "./control-plane.ts";
export {
  defaultProviderConfigs,
  isProviderConfig,
  pointAtStandIn,
  PROVIDER_NAMESPACE,
  standInEnvironment,
} from "./provider-config.ts";
export type { Provider, ProviderStartOptions } from "./provider.ts";
export { providerUser } from "./provider.ts";
export { startSandbox, type Sandbox, type SandboxOptions } from "./sandbox.ts";
export { ensureServers, type Servers } from "./servers.ts";

// These have moved, and were released from here.
export {
  type Crd,
  FAMILIES,
  type Family,
  familyOfGroup,
  groupsOf,
  projectRoot,
  ProviderBuilds,
  type Schema,
  splitApiVersion,
} from "@hawser/catalog";
export {
  answersOk,
  cacheFolder,
  type CondaEnvironment,
  ensureEnvironment,
  type Exit,
  freePort,
  type InstallOptions,
  makeTempFolder,
  ProcessError,
  type ProcessOptions,
  retryOnPortClash,
  type RunningProcess,
  startOrUndo,
  startProcess,
  type TempFolder,
} from "@hawser/toolchain";
