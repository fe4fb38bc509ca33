import { setTimeout as sleep } from "node:timers/promises";
import { answersOk } from "@hawser/sandbox";

export interface Probing {
  /** The Unix socket that leads to a port of the pod. */
  socketOf: (port: string | number) => string;
  onReadiness(ready: boolean): Promise<void>;
  onDead(reason: string): void;
  /** Ends the probing, which then rejects. */
  signal: AbortSignal;
}

/** Runs a container's probes with their own delays, periods and thresholds. Without a readiness probe, it is ready. */
export async function runProbes({ startupProbe, readinessProbe, livenessProbe }, probing: Probing) {
  if (startupProbe) {
    for await (const passing of verdicts(startupProbe, probing)) {
      if (passing) break;
      probing.onDead("failed its startup probe");
      return;
    }
  }
  const readiness = async () => {
    if (!readinessProbe) return probing.onReadiness(true);
    for await (const passing of verdicts(readinessProbe, probing)) await probing.onReadiness(passing);
  };
  const liveness = async () => {
    if (!livenessProbe) return;
    for await (const passing of verdicts(livenessProbe, probing)) {
      if (!passing) probing.onDead("failed its liveness probe");
    }
  };
  await Promise.all([readiness(), liveness()]);
}

/** Yields each time that the probe's threshold for passing or for failing is reached. */
async function* verdicts(probe, { socketOf, signal }: Probing) {
  const { httpGet, initialDelaySeconds = 0, periodSeconds, successThreshold, failureThreshold } = probe;
  if (httpGet?.scheme !== "HTTP") throw new Error(`Only HTTP probes are supported: ${JSON.stringify(probe)}`);
  await sleep(initialDelaySeconds * 1000, undefined, { signal });
  let [last, inARow] = [false, 0];
  for (;;) {
    const passed = await answersOk(`http://localhost${httpGet.path}`, { socketPath: socketOf(httpGet.port) });
    signal.throwIfAborted();
    [last, inARow] = [passed, passed === last ? inARow + 1 : 1];
    if (inARow === (passed ? successThreshold : failureThreshold)) yield passed;
    await sleep(periodSeconds * 1000, undefined, { signal });
  }
}
