export { buildPackages, MAX_IMAGE_BYTES, type BuildOptions, type BuiltPackage } from "./build.ts";
export * from "./container.ts";
export * from "./names.ts";
export { crane } from "./oci/crane.ts";
export { HOST_ARCHITECTURE } from "./oci/types.ts";
export { pushPackages, type PushOptions } from "./push.ts";
export { startRegistry, type LoopbackRegistry } from "./registry.ts";
export { ensureTool } from "./tools.ts";
