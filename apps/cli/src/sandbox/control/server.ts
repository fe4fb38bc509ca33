/** Answers `hawser sandboxctl`. */
import { randomUUID } from "node:crypto";
import { writeFileSync } from "node:fs";
import type { ServerResponse } from "node:http";
import { join } from "node:path";
import { json } from "node:stream/consumers";
import { finished, pipeline } from "node:stream/promises";
import type { Family } from "@hawser/catalog";
import type { Sandbox } from "@hawser/sandbox";
import { makeTempFolder } from "@hawser/toolchain";
import { didYouMean } from "../../manifests/spelling.ts";
import { environmentScript } from "../connect.ts";
import type { ProviderLogs } from "./logs.ts";
import { serveOnLoopback } from "./loopback.ts";
import { scrape } from "./metrics.ts";
import type { Pace } from "./pace.ts";
import { ADDRESS_FILE, FOLDER_LABEL, type ControlAddress, type ControlRequest } from "./protocol.ts";

export interface Controlled {
  sandbox: Sandbox;
  /** The providers that run. */
  families: readonly Family[];
  logs: ProviderLogs;
  pace: Pace;
  metricsOrigin: string;
  stop(): void;
}

export interface Control {
  /** Names this sandbox to `hawser sandboxctl`. */
  folder: string;
  /** Shell lines that point a shell at this sandbox. */
  environment: string;
  /** Call last: it tells `sandboxctl stop` that all has gone. */
  close(): Promise<void>;
}

export async function startControl(controlled: Controlled): Promise<Control> {
  const folder = makeTempFolder(FOLDER_LABEL);
  const environment = environmentScript(controlled.sandbox, folder.path, controlled.metricsOrigin);
  const token = randomUUID();
  const open = new Set<ServerResponse>();
  const server = await serveOnLoopback(0, async (request, response) => {
    if (request.headers.authorization !== `Bearer ${token}`) {
      response.writeHead(401).end("Use hawser sandboxctl.\n");
      return;
    }
    const asked = (await json(request)) as ControlRequest;
    const text = await carryOut(asked, { ...controlled, environment }, response);
    if (text !== undefined) response.end(text);
    else if (!response.writableEnded) open.add(response.on("close", () => open.delete(response)));
  });
  const address: ControlAddress = { port: server.port, token };
  writeFileSync(join(folder.path, ADDRESS_FILE), JSON.stringify(address), { mode: 0o600 });
  return {
    folder: folder.path,
    environment,
    async close() {
      await folder.remove();
      // A reader that has stopped reading, such as a pager, must not keep the sandbox alive.
      const signal = AbortSignal.timeout(2000);
      await Promise.allSettled([...open].map((response) => finished(response.end(), { signal })));
      server.close();
    },
  };
}

/** Resolves to the answer's last words, or to nothing if it has ended or lasts as long as the sandbox. */
async function carryOut(
  request: ControlRequest,
  controlled: Controlled & { environment: string },
  response: ServerResponse,
): Promise<string | undefined> {
  const { sandbox, families, logs, pace } = controlled;
  if ("family" in request && request.family !== undefined && !families.includes(request.family)) {
    const hint = didYouMean(request.family, families) || `; it runs ${families.join(", ")}`;
    throw new Error(`this sandbox runs no provider ${request.family}${hint}`);
  }
  switch (request.action) {
    case "env":
      return controlled.environment;
    case "logs": {
      response.flushHeaders();
      const unfollow = logs.follow((family, text) => {
        if ((request.family ?? family) === family && !response.writableEnded) response.write(text);
      });
      response.on("close", unfollow);
      return request.follow ? undefined : "";
    }
    case "metrics":
      await pipeline(await scrape(sandbox, request.family), response);
      return undefined;
    case "slow":
      pace.setSlowness(request.ms);
      return `Work in AWS now takes ${request.ms === undefined ? "a second or two" : `${request.ms / 1000}s`}.\n`;
    case "latency":
      pace.setLatency(request.ms);
      return `AWS now answers each call ${request.ms ? `after ${request.ms / 1000}s` : "at once"}.\n`;
    case "maintenance":
      await sandbox.aws.runMaintenanceWindow();
      return "AWS has begun the changes that waited for a maintenance window. Objects show them after their next poll.\n";
    case "stop":
      controlled.stop();
      return undefined;
  }
}
