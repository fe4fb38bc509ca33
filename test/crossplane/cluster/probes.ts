import { once } from "node:events";
import { get } from "node:http";
import { text } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";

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
    for await (const problem of verdicts(startupProbe, probing)) {
      if (!problem) break;
      probing.onDead(`failed its startup probe: ${problem}`);
      return;
    }
  }
  const readiness = async () => {
    if (!readinessProbe) return probing.onReadiness(true);
    for await (const problem of verdicts(readinessProbe, probing)) await probing.onReadiness(!problem);
  };
  const liveness = async () => {
    if (!livenessProbe) return;
    for await (const problem of verdicts(livenessProbe, probing)) {
      if (problem) probing.onDead(`failed its liveness probe: ${problem}`);
    }
  };
  await Promise.all([readiness(), liveness()]);
}

/** Resolves to what is wrong, if anything. */
async function ask(socketPath: string, path: string, timeoutSeconds: number) {
  const request = get({ socketPath, path, agent: false, signal: AbortSignal.timeout(timeoutSeconds * 1000) });
  try {
    const [response] = await once(
      request.on("error", () => {}),
      "response",
    );
    const body = await text(response);
    return response.statusCode < 400 ? undefined : `${response.statusCode} ${body}`;
  } catch (error) {
    return String(error);
  }
}

/** Yields the latest problem, or undefined, each time that the probe's threshold for failing or passing is reached. */
async function* verdicts(probe, { socketOf, signal }: Probing) {
  const { httpGet, initialDelaySeconds = 0, periodSeconds, successThreshold, failureThreshold } = probe;
  if (httpGet?.scheme !== "HTTP") throw new Error(`Only HTTP probes are supported: ${JSON.stringify(probe)}`);
  await sleep(initialDelaySeconds * 1000, undefined, { signal });
  let [last, inARow] = [false, 0];
  for (;;) {
    const problem = await ask(socketOf(httpGet.port), httpGet.path, probe.timeoutSeconds);
    const passed = problem === undefined;
    signal.throwIfAborted();
    [last, inARow] = [passed, passed === last ? inARow + 1 : 1];
    if (inARow === (passed ? successThreshold : failureThreshold)) yield problem;
    await sleep(periodSeconds * 1000, undefined, { signal });
  }
}
