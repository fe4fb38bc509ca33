import { isTrue } from "@hawser/runtime";
import { recordModel } from "../model.ts";
import { Profiler } from "../profile/profiler.ts";
import { withProvider } from "../provider.ts";
import type { Rig } from "../rig.ts";
import { measurePolls } from "../sections/polls.ts";
import { identityAt, manifestOf } from "../subjects.ts";
import type { Contestant } from "./contestant.ts";

/** With a `namespace`, its Instances are the namespaced ones, which have one version as ACK's do. */
export function hawser(rig: Rig, namespace?: string): Contestant {
  const { options } = rig;
  const manifestFor = (name: string) => ({
    ...manifestOf("Instance", name, false),
    ...(namespace && { apiVersion: "rds.aws.m.upbound.io/v1beta1", metadata: { name, namespace } }),
  });
  const profiler = options.profile
    ? new Profiler(options.out, "rds", namespace ? "namespaced-creates" : "creates")
    : undefined;
  return {
    unpaced: (use) => withProvider(rig, "rds", ["--aws-rate-scale", "0"], use, profiler?.nodeFlags),
    profiler,
    manifestFor,
    isReady: (object) => isTrue(object, "Ready"),
    async grow(_from, size) {
      const first = manifestFor(identityAt("Instance", 0).name);
      rig.models.set("Instance", await recordModel(rig.sandbox, "Instance", first, rig.endpoint));
      await rig.grow("Instance", size);
    },
    polls(objects, intervalMs, rounds) {
      rig.holds("Instance", objects);
      return measurePolls(rig, "Instance", intervalMs, rounds);
    },
  };
}
