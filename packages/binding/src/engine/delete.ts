import { AwsError } from "@hawser/aws";
import { InProgress } from "@hawser/runtime";
import { put } from "../table/codec.ts";
import type { AnyKind, ResourceContext } from "../config/config.ts";
import { addressOfFound, type BoundKind, unlessNotFound } from "./object-session.ts";

export async function deleteResource(
  bound: BoundKind,
  context: ResourceContext<AnyKind>,
): Promise<"requested" | "kept"> {
  const { config, table } = bound;
  try {
    const extra = (await config.hooks?.beforeDelete?.(context)) ?? {};
    if (extra === "keep" || !table.delete) return "kept";
    const { input = {}, members = {}, ...call } = table.delete;
    const request = structuredClone(input);
    for (const [name, member] of Object.entries(members))
      put(request, member, context.spec[name] ?? config.fields?.[name]?.default);
    const standard = async (): Promise<void> => {
      await unlessNotFound(
        bound,
        context.call(call.name, { ...request, ...extra, ...addressOfFound(bound, call, context) }),
      );
    };
    await (config.hooks?.delete?.(context, standard) ?? standard());
    return "requested";
  } catch (error) {
    // What blocks a delete may take long to drain, and the delete's timeout says when that is too long.
    if (error instanceof AwsError && error.awaits !== undefined)
      throw new InProgress(`${error.awaits} (${error.message})`);
    throw error;
  }
}
