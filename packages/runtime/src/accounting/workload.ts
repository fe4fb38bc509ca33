import type { Host, Workload } from "../host/index.ts";
import { ConfigController } from "./controller.ts";
import { CONFIG_KINDS } from "./kinds.ts";

/** The controllers of the three config kinds. They share nothing. */
export function configWorkload(host: Host): Workload {
  return {
    controllers: CONFIG_KINDS.map((kind) => ({
      resource: kind.config,
      create: () => new ConfigController(host, kind),
    })),
    health: () => undefined,
    stop: () => undefined,
  };
}
