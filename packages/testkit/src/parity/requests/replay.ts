/** Gives Hawser the steps that Terraform was given, and notes what each writes. */
import { messageOf } from "@hawser/runtime";
import type { Cloud } from "../../driver/cloud.ts";
import { Driver } from "../../driver/driver.ts";
import { Scene } from "../../driver/scene.ts";
import type { Example } from "../../support/examples.ts";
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

export async function replay(cloud: Cloud, example: Example, life: Life<Witnessed>): Promise<Replayed[]> {
  const steps = life.steps.filter(isEvidence);
  if (steps.length === 0) return [];
  const tenancy = cloud.open(life.family);
  const scene = new Scene(example, tenancy);
  const results: Replayed[] = [];
  try {
    await scene.make(life.needs);
    const driver = new Driver(scene, { kind: life.kind, name: life.externalName });
    for (const step of steps) {
      const since = tenancy.calls().length;
      const result: Replayed = { life, step, writes: {} };
      try {
        const problems = step.spec ? (await driver.apply(step.spec)).problems : await driver.delete().then(() => []);
        if (problems.length > 0) result.error = problems.join("; ");
      } catch (error) {
        result.error = messageOf(error);
      }
      result.writes = writesOf(tenancy.calls().slice(since));
      results.push(result);
      // From here on the two would hold different resources.
      if (result.error || (!wasTaken(step) && Object.keys(result.writes).length > 0)) break;
    }
  } finally {
    scene.close();
  }
  return results;
}
