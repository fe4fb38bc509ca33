export type { KeyPair } from "./certificates.ts";
export { startControlPlane, type ControlPlane, type ControlPlaneOptions } from "./control-plane.ts";
export {
  freePort,
  ProcessError,
  retryOnPortClash,
  startProcess,
  type Exit,
  type ProcessOptions,
  type RunningProcess,
} from "./process.ts";
export { makeTempFolder, type TempFolder } from "./reaper.ts";
export { ensureServers, type EnsureServersOptions, type Servers } from "./servers.ts";
