import { expect, test } from "vitest";
import { generateTogether } from "./executor.ts";

const tasks = ["mq", "broken", "rds"].map((provider) => [`${provider}:generate`, { provider }]) as any;

function generator() {
  const runs: string[][] = [];
  const run = (providers: string[]) => {
    runs.push(providers);
    const success = !providers.includes("broken");
    return Promise.resolve({ success, terminalOutput: success ? "" : "a field is unbound" });
  };
  return { runs, run };
}

test("sound families share one run", async () => {
  const { runs, run } = generator();
  const results = await generateTogether([tasks[0], tasks[2]], run);
  expect([runs, results.map(([, { success }]) => success)]).toEqual([[["mq", "rds"]], [true, true]]);
});

test("a broken family fails its own task, with its message, and no other", async () => {
  expect(Object.fromEntries(await generateTogether(tasks, generator().run))).toEqual({
    "mq:generate": { success: true, terminalOutput: "" },
    "broken:generate": { success: false, terminalOutput: "a field is unbound" },
    "rds:generate": { success: true, terminalOutput: "" },
  });
});
