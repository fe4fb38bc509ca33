/** Which schedules run: all of them, or the slice that the slow tests can afford. */
import type { Example } from "../support/examples.ts";
import { keepsTwins, onlyWaits } from "../support/traits.ts";
import { combinations, randomFrom, sample } from "./schedules.ts";
import type { Job } from "./suite.ts";

const MIN_SCHEDULES = 2000;

export function killJobs(examples: Example[], seed: number, count: number, each: number): Job[] {
  const random = randomFrom(seed, "built");
  return sample(examples, count, random).map((example) => ({
    example,
    namespaced: random() < 0.5,
    built: true,
    schedules(strikes) {
      const crashes = strikes.filter(({ fault }) => fault.startsWith("crash-"));
      return sample(crashes, each, randomFrom(seed, `built ${example.title}`)).map((strike) => [strike]);
    },
  }));
}

/** Every fault at every write of every example, shared between the two scopes, and seeded combinations. */
export function fullPlan(examples: Example[], seed: number): Job[] {
  const combined = Math.ceil(MIN_SCHEDULES / examples.length / 4);
  const local = examples.flatMap((example) =>
    [false, true].map((namespaced): Job => ({
      example,
      namespaced,
      schedules(strikes) {
        // By name, since the two scopes need not count the same number of writes.
        const isOurs = ({ fault, phase, index }) =>
          randomFrom(seed, `${example.title} ${phase} ${fault} ${index}`)() < 0.5 === namespaced;
        const random = randomFrom(seed, `${example.title} ${namespaced}`);
        return [
          ...strikes.filter(isOurs).map((strike) => [strike]),
          ...combinations(strikes, Math.ceil(combined / 2), random),
        ];
      },
    })),
  );
  return [...local, ...killJobs(examples, seed, 20, 3)];
}

/** Each kind of fault once for every example, at a write chosen by lot: for trying a new kind. */
export function quickPlan(examples: Example[], seed: number): Job[] {
  return examples.map((example) => ({
    example,
    namespaced: true,
    schedules(strikes) {
      const shuffled = sample(strikes, Infinity, randomFrom(seed, example.title));
      return [...new Map(shuffled.map((strike) => [strike.fault, [strike]])).values()];
    },
  }));
}

/**
 * A crash just after the create call, a twin if it would be kept, a shared poll if the kind has them, and for half of
 * all examples one schedule by lot.
 */
export function sliceJob(example: Example, seed: number): Job {
  const random = randomFrom(seed, example.title);
  return {
    example,
    namespaced: random() < 0.5,
    schedules: (strikes) => [
      [{ phase: "create", fault: onlyWaits(example.bound) ? "crash-after-kube" : "crash-after-aws", index: 0 }],
      ...(keepsTwins(example.bound) ? [[{ phase: "create", fault: "lands-after-settling", index: 0 } as const]] : []),
      // A bulk read that never holds the resource is easily missed, since a direct read then stands in for it.
      ...strikes.filter(({ fault, phase }) => fault === "polled-in-rounds" && phase === "delete").map((each) => [each]),
      ...sample(strikes, Math.round(random()), random).map((strike) => [strike]),
    ],
  };
}
