import { execFileSync } from "node:child_process";

/** Every process that still runs. A zombie has ended, and only waits for its parent to notice. */
function liveProcesses() {
  return execFileSync("ps", ["-A", "-o", "pid=,ppid=,stat="], { encoding: "utf8" })
    .trim()
    .split("\n")
    .map((line) => line.trim().split(/\s+/))
    .filter(([, , state]) => !state!.startsWith("Z"))
    .map(([pid, parent]) => ({ pid: Number(pid), parent: Number(parent) }));
}

export function childrenOf(pid: number) {
  return liveProcesses().flatMap((each) => (each.parent === pid ? each.pid : []));
}

export function stillAlive(pids: number[]) {
  return liveProcesses().flatMap(({ pid }) => (pids.includes(pid) ? pid : []));
}
