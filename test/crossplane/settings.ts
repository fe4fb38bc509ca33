import { networkInterfaces } from "node:os";
import type { Servers } from "@hawser/sandbox";

/** What main.ts finds out before the suite loses the network. */
export interface Settings {
  binary: string;
  crds: string;
  major: number;
  /** An OCI layout of function-patch-and-transform, if one was given. */
  function: string | undefined;
  architecture: "amd64" | "arm64";
  logs: string;
  servers: Servers;
  bwrap: string;
}

const given = process.env.HAWSER_CROSSPLANE;
// Crossplane listens on every interface, so it must not start outside the namespace that main.ts makes.
const isolated = Object.keys(networkInterfaces()).join() === "lo";
if (given === undefined || !isolated) throw new Error("Run this suite with `npm run test:crossplane`.");

export const settings: Settings = JSON.parse(given);
