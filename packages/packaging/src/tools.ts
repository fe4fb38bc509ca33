import { join } from "node:path";
import { ensureEnvironment, type InstallOptions } from "@hawser/toolchain";

/** Each has an environment of its own, since bubblewrap exists only for Linux. */
const TOOLS = {
  crane: { name: "registry-tools", packages: ["crane==0.21.6"], size: "15 MB" },
  bwrap: { name: "container-tools", packages: ["bubblewrap==0.11.1"], size: "10 MB" },
};

/** The path of a program, which is installed from conda-forge on first use. */
export async function ensureTool(tool: keyof typeof TOOLS, options?: InstallOptions): Promise<string> {
  const pathIn = (prefix: string): string => join(prefix, "bin", tool);
  return pathIn(await ensureEnvironment({ ...TOOLS[tool], programs: (prefix) => [pathIn(prefix)] }, options));
}
