/** Gives Hawser the steps that Terraform was given, and notes what each writes. */
import { messageOf } from "@hawser/runtime";
import type { AwsStandIn } from "@hawser/sandbox";
import { Driver, Scene } from "./driver.ts";
import { type Life, wasTaken, type Witnessed, type Writes, writesOf } from "./life.ts";

export interface Replayed {
  life: Life<Witnessed>;
  step: Witnessed;
  writes: Writes;
  /** Why Hawser did not complete the step. */
  error?: string;
  /** What it told the user. */
  said: string[];
}

/** Terraform's refusal to change a field in place says something of AWS, and so does any call that AWS accepted. */
const isEvidence = ({ outcome, writes }: Witnessed) =>
  outcome === undefined || outcome === "replaces" || (outcome === "refused" && Object.keys(writes).length > 1);

let lastAccount = 300_000_000_000;

export async function replay(aws: AwsStandIn, life: Life<Witnessed>): Promise<Replayed[]> {
  const steps = life.steps.filter(isEvidence);
  if (steps.length === 0) return [];
  const scene = new Scene(aws.endpoint, String(++lastAccount), life.family);
  const takeCalls = () => aws.calls.filter(({ account }) => account === scene.account);
  const results: Replayed[] = [];
  try {
    await scene.make(life.needs);
    const driver = new Driver(scene, { kind: life.kind, name: life.externalName });
    for (const step of steps) {
      const since = takeCalls().length;
      const result: Replayed = { life, step, writes: {}, said: [] };
      try {
        if (step.spec) result.said = await driver.apply(step.spec);
        else await driver.delete();
      } catch (error) {
        result.error = messageOf(error);
      }
      result.writes = writesOf(takeCalls().slice(since));
      results.push(result);
      // From here on the two would hold different resources.
      if (result.error || (!wasTaken(step) && Object.keys(result.writes).length > 0)) break;
    }
  } finally {
    scene.close();
    aws.forget(scene.account);
  }
  return results;
}
