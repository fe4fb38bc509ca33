/** Most polls find everything as the last one left it, and need not work out again that there is nothing to do. */
import { hash } from "node:crypto";
import { serialize } from "node:v8";
import type { KubeObject } from "@hawser/kube";
import { confine, readSecret } from "../inputs/secret-access.ts";
import { inputSecretsOf } from "../inputs/secret-inputs.ts";
import type { External, Observation } from "../kind.ts";
import { owesVolatileFields } from "../status/status.ts";
import type { Pass } from "./pass.ts";

/**
 * A digest of all that the rest of a poll depends on, or undefined if that is more than a digest can hold. Each input is
 * read afresh, so nothing rests on our having been told of a change. `observed` must come from a batch: only then is
 * it known that the status, and so the object's version, stands for `atProvider`.
 */
export async function inputsOf(
  pass: Pass,
  external: External,
  observed: Observation,
  notices: string[],
): Promise<string | undefined> {
  const { draft, memory } = pass;
  if (!external.essenceOf || draft.edits !== undefined || owesVolatileFields(pass, observed)) return undefined;
  try {
    const output = draft.object.spec.writeConnectionSecretToRef;
    const refs = [...inputSecretsOf(pass), ...(output ? [confine(pass, output)] : [])];
    const objects: KubeObject[] = [draft.stored];
    for (const ref of refs) {
      const secret = await readSecret(pass, ref);
      // A version never comes back, but absence can, after this very pass has made the Secret.
      if (!secret) return undefined;
      objects.push(secret);
    }
    const versions = objects.map(({ metadata }) => [metadata.uid, metadata.resourceVersion]);
    // JSON would lose what a hook keeps in a Set or a Map.
    const digest = hash("sha256", serialize([versions, notices, external.essenceOf(observed)]), "base64url");
    // Of two equal strings we keep the old, or each poll would leave one for the old generation to collect.
    return digest === memory.idleInputs ? memory.idleInputs : digest;
  } catch {
    // The rest of the pass meets the same fault, and reports it in its place.
    return undefined;
  }
}
