import { isRead } from "@hawser/aws";
import { AwaitingDeletions, type DeletePreview, InProgress } from "@hawser/runtime";
import type { AnyKind, ResourceContext } from "../config/config.ts";
import type { BoundKind } from "./object-session.ts";

/** Runs the kind's own preparation for a delete, in which each write is noted and not sent. */
export async function previewDelete(
  { config, table }: BoundKind,
  live: ResourceContext<AnyKind>,
): Promise<DeletePreview> {
  const preparations: string[] = [];
  const context: ResourceContext<AnyKind> = {
    ...live,
    call(operation, input, options) {
      if (isRead(operation)) return live.call(operation, input, options);
      preparations.push(operation);
      return Promise.resolve({});
    },
  };

  let wait: DeletePreview["wait"];
  try {
    if ((await config.hooks?.beforeDelete?.(context)) === "keep") return { kept: "asked", preparations };
  } catch (error) {
    if (!(error instanceof InProgress)) throw error;
    wait = { for: error.message, deletionOf: error instanceof AwaitingDeletions ? error.resources : [] };
  }
  if (!table.delete) return { kept: "no-call", preparations };
  const effects = (await config.hooks?.deleteEffects?.(context)) ?? (config.holdsData && { loses: "its data" });
  return { ...effects, preparations, wait };
}
