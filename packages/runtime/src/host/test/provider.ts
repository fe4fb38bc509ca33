/** A provider whose one controller watches Secrets, drops a promise, and writes a Secret as it stops. */
import { SECRETS, WatchCache } from "@hawser/kube";
import { runProvider } from "../index.ts";
import { WIDGET_CONVERSION } from "./widget.ts";

await runProvider({
  name: "test",
  conversions: [WIDGET_CONVERSION],
  workload({ client, log, options }) {
    const namespace = process.env.POD_NAMESPACE;
    const timings = { unhealthyAfterMs: options.watchUnhealthyAfterMs, retry: { baseMs: 50, maxMs: 200 } };
    const cache = new WatchCache(client, SECRETS, { log, namespace, timings });
    const controller = {
      start() {
        cache.start();
        void Promise.reject(new Error("dropped"));
      },
      async stop() {
        const metadata = { namespace, name: `stopped-${process.pid}` };
        await client.create(SECRETS, { apiVersion: "v1", kind: "Secret", metadata });
      },
      health: () => cache.health(),
    };
    return {
      controllers: [{ resource: SECRETS, create: () => controller }],
      health: () => undefined,
      stop: () => undefined,
    };
  },
});
