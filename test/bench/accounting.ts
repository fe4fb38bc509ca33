/** What Linux knows of a process. */
import { readdirSync, readFileSync, readlinkSync } from "node:fs";

/** /proc counts in USER_HZ, which is 100 on every architecture that Node supports. */
const TICK_MS = 10;
const ESTABLISHED = "01";

/** The fields after the command's name, which may hold spaces. */
function statOf(pid: number | string) {
  const stat = readFileSync(`/proc/${pid}/stat`, "utf8");
  return stat.slice(stat.lastIndexOf(")") + 2).split(" ");
}

/** User and system time of all its threads. */
export function cpuMsOf(pid: number) {
  const fields = statOf(pid);
  return (Number(fields[11]) + Number(fields[12])) * TICK_MS;
}

export function memoryOf(pid: number) {
  const status = readFileSync(`/proc/${pid}/status`, "utf8");
  const mib = (name: string) => Number(new RegExp(`^${name}:\\s*(\\d+)`, "m").exec(status)?.[1]) / 1024;
  return { rssMib: mib("VmRSS"), peakMib: mib("VmHWM"), anonymousMib: mib("RssAnon") };
}

/** Its established connections to this port of an IPv4 address. */
export function connectionsOf(pid: number, port: number) {
  const targetOf = (descriptor: string) => {
    try {
      return readlinkSync(`/proc/${pid}/fd/${descriptor}`);
    } catch {
      // It was closed after the folder was listed.
      return "";
    }
  };
  const own = new Set(readdirSync(`/proc/${pid}/fd`).map(targetOf));
  const sockets = readFileSync(`/proc/${pid}/net/tcp`, "utf8").trim().split("\n");
  return sockets.filter((line) => {
    const [, , remote = "", state, , , , , , inode] = line.trim().split(/\s+/);
    return state === ESTABLISHED && parseInt(remote.split(":")[1]!, 16) === port && own.has(`socket:[${inode}]`);
  }).length;
}

export function childrenOf(pid: number) {
  const isChild = (name: string) => {
    try {
      return Number(statOf(name)[1]) === pid;
    } catch {
      // It ended after the folder was listed.
      return false;
    }
  };
  return readdirSync("/proc")
    .filter((name) => /^\d+$/.test(name) && isChild(name))
    .map(Number);
}
