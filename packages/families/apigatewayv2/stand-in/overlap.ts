import type { Call, Scope } from "@hawser/stand-in";
import { conflict, GatewayState } from "./state.ts";

/** Holds an API for one write, in the accounts that asked for AWS's concurrent-modification conflicts. */
export function claimApi({ account, region }: Scope, { input: { ApiId } }: Call): (() => void) | undefined {
  if (!account.options.overlappingWritesConflict || typeof ApiId !== "string") return undefined;
  const { apisBeingWritten } = account.state(GatewayState, region);
  if (apisBeingWritten.has(ApiId)) {
    throw conflict("Unable to complete operation due to concurrent modification. Please try again later.");
  }
  apisBeingWritten.add(ApiId);
  return () => void apisBeingWritten.delete(ApiId);
}
