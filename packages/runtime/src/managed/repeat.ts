/** Most polls find everything as the last one left it, and need not work out again that there is nothing to do. */
import { hash } from "node:crypto";
import { serialize } from "node:v8";
import type { KubeObject } from "@hawser/kube";
import type { External, Observation } from "./kind.ts";
import type { Pass } from "./pass.ts";
import { confine, readSecret } from "./secret-access.ts";
import { inputSecretsOf } from "./secret-inputs.ts";
import { owesVolatileFields } from "./status.ts";

/** Notes the pass's inputs, and says whether they are those that left the last pass nothing to do. */
export async function isRepeat(pass: Pass, external: External, observed: Observation): Promise<boolean> {
  const { idleInputs } = pass.memory;
  const inputs = await inputsOf(pass, external, observed);
  // Of two equal strings we keep the old, or each poll would leave one for the old generation to collect.
  pass.inputs = inputs === idleInputs ? idleInputs : inputs;
  return inputs !== undefined && inputs === idleInputs;
}

/**
 * A digest of all that the rest of a poll depends on, or undefined if that is more than a digest can hold. Each input is
 * read afresh, so nothing rests on our having been told of a change.
 */
async function inputsOf(pass: Pass, external: External, observed: Observation): Promise<string | undefined> {
  // Only then is it known that the status, and so the object's version, stands for `atProvider`.
  if (!pass.observedInRound || !external.essenceOf) return undefined;
  if (pass.problems.length > 0 || pass.edits !== undefined || owesVolatileFields(pass, observed)) return undefined;
  try {
    const output = pass.object.spec.writeConnectionSecretToRef;
    const refs = [...inputSecretsOf(pass), ...(output ? [confine(pass, output)] : [])];
    const objects: KubeObject[] = [pass.stored];
    for (const ref of refs) {
      const secret = await readSecret(pass, ref);
      // A version never comes back, but absence can, after this very pass has made the Secret.
      if (!secret) return undefined;
      objects.push(secret);
    }
    const versions = objects.map(({ metadata }) => [metadata.uid, metadata.resourceVersion]);
    // JSON would lose what a hook keeps in a Set or a Map.
    return hash("sha256", serialize([versions, pass.notices, external.essenceOf(observed)]), "base64url");
  } catch {
    // The rest of the pass meets the same fault, and reports it in its place.
    return undefined;
  }
}
