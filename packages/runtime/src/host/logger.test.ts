import { expect, test } from "vitest";
import { createLogger } from "./logger.ts";

test("every entry is one JSON line, whatever its fields hold", () => {
  const lines: string[] = [];
  const log = createLogger({ debug: false, name: "p", write: (line) => lines.push(line) });
  const cycle: any = {};
  cycle.self = cycle;
  log.debug("hidden");
  log.warn("two\nlines", { level: "info", size: 1n, error: Object.assign(new Error("no"), { request: "secret" }) });
  log.error("cycle", cycle);

  expect(lines.map((line) => line.indexOf("\n"))).toEqual(lines.map((line) => line.length - 1));
  expect(lines.map((line) => JSON.parse(line))).toEqual([
    { time: expect.any(String), level: "warn", logger: "p", msg: "two\nlines", size: "1", error: "no" },
    expect.objectContaining({ level: "error", msg: "cycle" }),
  ]);
});
