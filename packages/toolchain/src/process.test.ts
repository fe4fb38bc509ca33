import { once } from "node:events";
import { existsSync } from "node:fs";
import { createServer } from "node:net";
import { expect, onTestFinished, test } from "vitest";
import { stillAlive } from "../test/processes.ts";
import { freePort, retryOnPortClash, startProcess } from "./process.ts";

const patiently = { timeout: 30_000 };
const saysUp = (running) => running.output().includes("up\n");
const shell = (script, more = {}) => startProcess({ name: "job", command: "sh", args: ["-c", script], ...more });

test("a child that dies early fails with the tail of its output", async () => {
  const error = await shell("seq 100; exit 7", { ready: () => false }).catch((cause: unknown) => cause as Error);
  expect(error).toHaveProperty("message", expect.stringMatching(/^job exited with code 7 before.*\n {2}86\n[^]*100$/));
});

test("a missing program is named", async () => {
  const start = startProcess({ name: "job", command: "/no/such/program", ready: () => false });
  await expect(start).rejects.toThrow("/no/such/program");
});

test("a child that never gets ready is killed, even while its probe hangs", async () => {
  let pid = 0;
  const ready = (running) => ((pid = running.pid), new Promise(() => undefined));
  await expect(shell("sleep 600", { ready, readyTimeoutMs: 50 })).rejects.toThrow("job was not ready after");
  expect(pid).not.toBe(0);
  expect(stillAlive([pid])).toEqual([]);
});

test("stop falls back to SIGKILL, and is not a crash", async () => {
  const crashes: Error[] = [];
  const onCrash = (error) => crashes.push(error);
  const running = await shell("trap '' TERM; echo up; sleep 600", { ready: saysUp, onCrash });
  expect(await running.stop(50)).toEqual({ code: null, signal: "SIGKILL" });
  expect(crashes).toEqual([]);
});

test("children, grandchildren and temp folders do not outlive a parent that is SIGKILLed", async () => {
  const script = `
    import { startProcess } from ${JSON.stringify(new URL("process.ts", import.meta.url))};
    import { makeTempFolder } from ${JSON.stringify(new URL("reaper.ts", import.meta.url))};
    const { path } = makeTempFolder("a test");
    const args = ["-c", "sleep 600 & echo $!; wait"];
    const child = await startProcess({ name: "child", command: "sh", args, ready: (it) => it.output() !== "" });
    console.log(JSON.stringify({ path, pids: [child.pid, Number(child.output())] }) + "\\nup");`;
  const args = ["--import", "tsx", "--input-type=module", "--eval", script];
  const parent = await startProcess({ name: "parent", command: process.execPath, args, ready: saysUp });
  const { path, pids } = JSON.parse(/^\{.*/m.exec(parent.output())![0]);
  expect([stillAlive(pids).length, existsSync(path)]).toEqual([2, true]);

  await parent.kill();
  await expect.poll(() => [stillAlive(pids), existsSync(path)], patiently).toEqual([[], false]);
});

test("a lost race for a port is run again, and no other failure is", async () => {
  const ports = [await freePort(), await freePort()];
  const rival = createServer().listen(ports[0], "127.0.0.1");
  onTestFinished(() => void rival.close());
  await once(rival, "listening");
  const running = await retryOnPortClash(() => {
    const script = `net.createServer().listen(${ports.shift()}, "127.0.0.1", () => console.log("up"))`;
    return startProcess({ name: "server", command: process.execPath, args: ["-e", script], ready: saysUp });
  });
  await running.kill();
  expect(ports).toEqual([]);

  let attempts = 0;
  await expect(retryOnPortClash(() => (attempts++, shell("exit 1", { ready: saysUp })))).rejects.toThrow("code 1");
  expect(attempts).toBe(1);
});
