/** Gives Hawser the steps that Terraform was given, and notes what each writes. */
import { messageOf } from "@hawser/runtime";
import type { Cloud } from "./cloud.ts";
import { Driver, Scene } from "./driver.ts";
import { type Life, wasTaken, type Witnessed, type Writes, writesOf } from "./life.ts";

export interface Replayed {
  life: Life<Witnessed>;
  step: Witnessed;
  writes: Writes;
  /** Why Hawser did not complete the step. */
  error?: string;
}

/** Terraform's refusal to change a field in place says something of AWS, and so does any call that AWS accepted. */
const isEvidence = ({ outcome, writes }: Witnessed) =>
  outcome === undefined || outcome === "replaces" || (outcome === "refused" && Object.keys(writes).length > 1);

export async function replay(cloud: Cloud, life: Life<Witnessed>): Promise<Replayed[]> {
  const steps = life.steps.filter(isEvidence);
  if (steps.length === 0) return [];
  const tenancy = cloud.open(life.family);
  const scene = new Scene(life.family, tenancy);
  const results: Replayed[] = [];
  try {
    await scene.make(life.needs);
    const driver = new Driver(scene, { kind: life.kind, name: life.externalName });
    for (const step of steps) {
      const since = tenancy.calls().length;
      const result: Replayed = { life, step, writes: {} };
      try {
        if (step.spec) await driver.apply(step.spec);
        else await driver.delete();
      } catch (error) {
        result.error = messageOf(error);
      }
      result.writes = writesOf(tenancy.calls().slice(since));
      results.push(result);
      // From here on the two would hold different resources.
      if (result.error || (!wasTaken(step) && Object.keys(result.writes).length > 0)) break;
    }
  } finally {
    tenancy.close();
  }
  return results;
}
