import { existsSync, mkdirSync, readFileSync, rmSync, utimesSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { cacheFolder } from "./conda.ts";
import { makeTempFolder } from "./reaper.ts";
import { ensureServers } from "./servers.ts";

/** A PATH that holds only an installer, which makes the programs and then runs `ending`. */
function machine(name = "micromamba") {
  const temp = makeTempFolder("servers");
  onTestFinished(() => temp.remove());
  const log = join(temp.path, "calls");
  const install = (ending = "") => {
    const script = `#!/bin/sh
      PATH=/usr/bin:/bin
      [ -e "$4" ] && exit 9
      mkdir -p "$4/bin" && cd "$4/bin"
      touch etcd kube-apiserver kube-controller-manager kubectl moto_server && chmod +x *
      echo "$@" >> '${log}'
      ${ending}`;
    writeFileSync(join(temp.path, name), script, { mode: 0o755 });
  };
  const calls = () => (existsSync(log) ? readFileSync(log, "utf8").trim().split("\n") : []);
  return { env: { PATH: temp.path, HAWSER_CACHE_DIR: join(temp.path, "my cache") }, install, calls };
}

test("with no installer, it says how to get one", async () => {
  await expect(ensureServers({ env: machine().env })).rejects.toThrow(/Get micromamba[^]*https:/);
});

test.each(["micromamba", "mamba", "conda"])("two callers at once install once through %s", async (name) => {
  const { env, install, calls } = machine(name);
  install();
  const [first, second] = await Promise.all([ensureServers({ env }), ensureServers({ env })]);
  expect(second).toEqual(first);
  expect(calls()).toEqual([expect.stringContaining("--override-channels --channel conda-forge kubernetes-server==")]);
  expect(await ensureServers({ env: { ...env, PATH: "" } })).toEqual(first);
});

test("an install that failed or was interrupted is not trusted", async () => {
  const { env, install, calls } = machine();
  install("echo disk full; exit 1");
  await expect(ensureServers({ env })).rejects.toThrow("disk full");

  install("sleep 600");
  const interrupt = new AbortController();
  const interrupted = ensureServers({ env, signal: interrupt.signal });
  await expect.poll(calls, { timeout: 30_000 }).toHaveLength(2);
  interrupt.abort(new Error("interrupted"));
  await expect(interrupted).rejects.toThrow("interrupted");

  install();
  await ensureServers({ env });
  expect(calls()).toHaveLength(3);
});

test("a damaged install is repaired, despite the lock of a killed installer", async () => {
  const { env, install } = machine();
  install();
  const { etcd } = await ensureServers({ env });
  rmSync(etcd);
  const lock = `${dirname(dirname(etcd))}.lock`;
  mkdirSync(lock);
  utimesSync(lock, 0, 0);
  await ensureServers({ env });
  expect(existsSync(etcd)).toBe(true);
});

test("HAWSER_CACHE_DIR wins over XDG_CACHE_HOME", () => {
  expect(cacheFolder({ HAWSER_CACHE_DIR: "/a", XDG_CACHE_HOME: "/b" })).toBe("/a");
  expect(cacheFolder({ XDG_CACHE_HOME: "/b" })).toBe("/b/hawser");
});
