import { isAurora } from "./engines.ts";
import { invalidValue } from "./errors.ts";
import type { Changes } from "./settings.ts";

type Windows = Pick<Changes, "PreferredBackupWindow" | "PreferredMaintenanceWindow">;

/** In minutes; `start` is within its day. */
interface Span {
  start: number;
  length: number;
}

const day = 24 * 60;
const weekdays = ["mon", "tue", "wed", "thu", "fri", "sat", "sun"];

/** In lower case, with two digits for each hour. */
export function speltWindow(window: string | undefined): string | undefined {
  return window?.toLowerCase().replace(/\b\d(?=:\d\d(-|$))/g, "0$&");
}

function modulo(value: number, period: number): number {
  return ((value % period) + period) % period;
}

function parse(window: string, period: number): Span {
  const [start = NaN, end = NaN, ...surplus] = window.split("-").map((time) => {
    const [, weekday, hour, minute] = /^(?:(mon|tue|wed|thu|fri|sat|sun):)?([01]\d|2[0-3]):([0-5]\d)$/.exec(time) ?? [];
    if ((weekday === undefined) !== (period === day)) return NaN;
    return weekdays.indexOf(weekday ?? "mon") * day + Number(hour) * 60 + Number(minute);
  });
  const length = modulo(end - start, period);
  if (surplus.length > 0 || !(length >= 30)) throw invalidValue(`"${window}" is not a window of 30 minutes or more.`);
  return { start: start % day, length };
}

function halfHourAfter({ start, length }: Span): [string, string] {
  const clock = (minutes: number): string => new Date(minutes * 60_000).toISOString().slice(11, 16);
  return [clock(start + length), clock(start + length + 30)];
}

/** Checks the windows given and places missing ones clear of them. moto wrongly refuses windows that only touch. */
export function resolveWindows({ PreferredBackupWindow, PreferredMaintenanceWindow }: Windows): Windows {
  const backupWindow =
    PreferredBackupWindow ??
    halfHourAfter(parse(PreferredMaintenanceWindow ?? "sun:02:30-sun:03:00", 7 * day)).join("-");
  const backup = parse(backupWindow, day);
  const [from, to] = halfHourAfter(backup);
  const maintenanceWindow = PreferredMaintenanceWindow ?? `sat:${from}-${to < from ? "sun" : "sat"}:${to}`;
  const maintenance = parse(maintenanceWindow, 7 * day);
  const startsWithin = (a: Span, b: Span): boolean => modulo(a.start - b.start, day) < b.length;
  if (startsWithin(backup, maintenance) || startsWithin(maintenance, backup)) {
    throw invalidValue("The backup and maintenance windows overlap.");
  }
  return { PreferredBackupWindow: backupWindow, PreferredMaintenanceWindow: maintenanceWindow };
}

/** A cluster member's backup window is its cluster's, and can move without regard to the member's maintenance. */
export function resolveInstanceWindows(settings: Changes): Windows {
  const { Engine = "", PreferredBackupWindow, PreferredMaintenanceWindow } = settings;
  if (!isAurora(Engine) || PreferredMaintenanceWindow === undefined) return resolveWindows(settings);
  return { ...resolveWindows({ PreferredMaintenanceWindow }), PreferredBackupWindow };
}
