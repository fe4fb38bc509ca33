/** The faults of test/faults, as they look to the reconciler. Each is armed by a step, and strikes a later call. */
import { noAnswer, type Write } from "../world/client.ts";
import { CloudError } from "../world/cloud.ts";
import { type Call, landLate } from "../world/door.ts";
import { SETTLE_MS } from "./limits.ts";
import type { Run } from "./run.ts";

export interface CloudStrike {
  /** How many matching calls go by first, and how many are struck. */
  skip: number;
  times: number;
  matches: (call: Call) => boolean;
  strike: (call: Call, land: () => unknown) => unknown;
}

export interface KubeStrike {
  skip: number;
  strike: (request: Write, send: () => Promise<unknown>, crash: () => void) => Promise<unknown>;
}

type Fault = (run: Run, variant: number) => void;

function fail(code: string, outcome: "none" | "unknown", detail?: string): never {
  throw new CloudError(code, outcome, detail);
}

const onCloud =
  (strike: (run: Run, call: Call, land: () => unknown) => unknown, matches = (call: Call) => call.mutating): Fault =>
  (run, variant) =>
    run.cloudStrikes.push({
      skip: Number(variant % 4 === 3),
      times: 1,
      matches,
      strike: (call, land) => strike(run, call, land),
    });

const onKube =
  (strike: (run: Run, ...args: Parameters<KubeStrike["strike"]>) => Promise<unknown>): Fault =>
  (run, variant) =>
    run.kubeStrikes.push({ skip: variant % 6, strike: (...args) => strike(run, ...args) });

const landsAfter = (ms: number) => onCloud((_run, _call, land) => (landLate(land, ms), fail("Timeout", "unknown")));

const failingAfterwards = (code: string, outcome: "none" | "unknown") =>
  onCloud((run, _call, land) => {
    run.cloudStrikes.push({ skip: 0, times: 4, matches: () => true, strike: () => fail(code, outcome) });
    return land();
  });

const isCreate = ({ operation }: Call) => operation === "create";

export const FAULTS = {
  crash: (run, variant) => run.crash(run.running[variant % run.running.length]?.client.name),
  "crash-before-kube": onKube((_run, _request, send, crash) => (crash(), send())),
  "crash-after-kube": onKube((_run, _request, send, crash) => send().finally(crash)),
  "kube-response-lost": onKube((_run, _request, send) => send().then(() => Promise.reject(noAnswer()))),
  conflict: onKube(({ world }, { resource, key }, send) => {
    const annotations = { "example.com/touched": String(Date.now()) };
    if (world.store.peek(resource, key)) world.store.mergePatch(resource, key, { metadata: { annotations } });
    return send();
  }),
  "kube-write-slow": onKube((_run, _request, send) => new Promise((resolve) => setTimeout(resolve, 400)).then(send)),

  "crash-before-aws": onCloud((run, call) => run.crash(call.process.name)),
  "crash-after-aws": onCloud((run, call, land) => (run.crash(call.process.name), land())),
  "response-lost": onCloud((_run, _call, land) => (land(), fail("Timeout", "unknown"))),
  "request-lost": onCloud(() => fail("Timeout", "unknown")),
  "lands-late": landsAfter((2 / 3) * SETTLE_MS),
  "lands-after-settling": landsAfter(1.5 * SETTLE_MS),
  throttled: onCloud(() => fail("Throttling", "none")),
  "5xx-before": onCloud(() => fail("InternalFailure", "unknown")),
  "5xx-after": onCloud((_run, _call, land) => (land(), fail("InternalFailure", "unknown"))),
  "token-expires": failingAfterwards("ExpiredToken", "none"),
  "throttled-afterwards": failingAfterwards("Throttling", "none"),
  "5xx-afterwards": failingAfterwards("InternalFailure", "unknown"),
  "error-quotes-request": onCloud((_run, call) => fail("ValidationException", "none", JSON.stringify(call.values))),

  "stranger-in-our-place": onCloud(({ world }, call) => {
    world.cloud.createByHand(call, { ...call.values, token: undefined, password: undefined });
    fail("Timeout", "unknown");
  }, isCreate),
  // A restore of the new database, under another identifier.
  "copy-inherits-token": onCloud(({ world }, call, land) => {
    land();
    if (call.kind === "Database") world.cloud.createByHand(call, { ...call.values, key: `copy-${Date.now()}` });
    fail("Timeout", "unknown");
  }, isCreate),
} satisfies Record<string, Fault>;

export type FaultName = keyof typeof FAULTS;
