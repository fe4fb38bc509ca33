import { join } from "node:path";
import { makeTempFolder, ProcessError, type RunningProcess, startProcess } from "@hawser/toolchain";
import { installTerraform } from "../../codegen/src/extract/terraform.ts";
import { prepareFolder } from "../../packages/testkit/src/parity/tofu.ts";

export type Tofu = (...args: string[]) => Promise<RunningProcess>;

/** Runs OpenTofu in a folder of its own, with Terraform's AWS provider pointed at `endpoint`. */
export async function withTofu<T>(endpoint: string, use: (tofu: Tofu, folder: string) => Promise<T>) {
  const prefix = await installTerraform();
  const folder = makeTempFolder("engine");
  const env = prepareFolder(prefix, endpoint, folder.path);
  const command = join(prefix, "bin", "tofu");
  try {
    return await use((...args) => startProcess({ name: "tofu", command, args, cwd: folder.path, env }), folder.path);
  } finally {
    await folder.remove();
  }
}

export async function succeeded(tofu: RunningProcess) {
  if ((await tofu.exited).code !== 0) throw new ProcessError("tofu failed", tofu.output());
}
