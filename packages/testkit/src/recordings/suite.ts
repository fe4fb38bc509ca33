/** Runs every check on each service that has a family. */
import pLimit from "p-limit";
import { familyNames, loadFamily } from "../../../../apps/cli/src/catalogue.ts";
import { checkDescription } from "./check-descriptions.ts";
import { checkError, isFailure } from "./check-errors.ts";
import { checkInput } from "./check-inputs.ts";
import type { ServiceRecordings } from "./folder.ts";
import { Replay, type Result } from "./replay.ts";
import { ReplayServer } from "./server.ts";

export async function runSuite(folder: ServiceRecordings[]) {
  const skipped = folder.filter(({ service }) => !familyNames.includes(service));
  const results: Result[] = [];
  const server = await ReplayServer.start();
  const limit = pLimit(8);
  try {
    for (const { service, recordings, inputs } of folder.filter((each) => !skipped.includes(each))) {
      const { model } = (await server.services.load(service)).protocol;
      const replay = new Replay(server, await loadFamily(service), model, recordings);
      const checks = [
        ...replay.descriptions.map((description) => () => checkDescription(replay, description)),
        ...inputs.map((input) => () => checkInput(replay, input)),
        ...recordings.filter(isFailure).map((recording) => () => checkError(replay, recording)),
      ];
      results.push(...(await Promise.all(checks.map((check) => limit(check)))));
    }
  } finally {
    await server.stop();
  }
  return { results, skipped };
}
