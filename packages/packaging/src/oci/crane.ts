import { execFile } from "node:child_process";
import { promisify } from "node:util";
import type { InstallOptions } from "@hawser/toolchain";
import { ensureTool } from "../tools.ts";

/** Resolves to crane's output. It logs in with what `docker login` or `crane auth login` stored. */
export async function crane(args: string[], options?: InstallOptions): Promise<string> {
  const program = await ensureTool("crane", options);
  try {
    return (await promisify(execFile)(program, args, { signal: options?.signal })).stdout.trim();
  } catch (cause) {
    const { stderr = "", message } = cause as Error & { stderr?: string };
    const reason = /^Error: ([^]*)/m.exec(stderr)?.[1] ?? message;
    throw new Error(`crane ${args[0] ?? ""} failed: ${reason.trim()}`, { cause });
  }
}
