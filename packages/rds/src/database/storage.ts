/** RDS storage grows by itself, and gp3 has baselines that can be neither set nor lowered. */
import type { Fields } from "@hawser/runtime";
import { isAurora, isSqlServer } from "./engine.ts";

const SMALL_GP3 = { iops: 3000, storageThroughput: 125 };
const STRIPED_GP3 = { iops: 12_000, storageThroughput: 500 };

interface Volume {
  engine?: string;
  storageType?: string;
  allocatedStorage?: number;
  maxAllocatedStorage?: number;
  iops?: number;
  storageThroughput?: number;
}

interface Sides {
  spec: Volume;
  have: Volume;
}

interface Update {
  request: Fields;
  want: Volume;
  have: Volume;
}

type Performance = keyof typeof SMALL_GP3;

const isType = ({ storageType = "" }: Volume, type: RegExp): boolean => type.test(storageType.toLowerCase());
const isStriped = ({ engine = "", allocatedStorage = 0 }: Volume): boolean =>
  !isSqlServer(engine) && allocatedStorage >= (/oracle/i.test(engine) ? 200 : 400);

/** Whether AWS decides this value itself. SQL Server is never striped, and takes any value at any size. */
function isBaseline(name: Performance, value: unknown, volume: Volume): boolean {
  if (!isType(volume, /^gp3$/) || typeof value !== "number" || isSqlServer(volume.engine)) return false;
  return isStriped(volume) ? value < STRIPED_GP3[name] : value <= SMALL_GP3[name];
}

/** The volume as it will be once the spec is applied. */
function volumeOf(spec: Volume, have: Volume): Volume {
  return {
    engine: have.engine ?? spec.engine,
    storageType: spec.storageType ?? have.storageType,
    allocatedStorage: Math.max(spec.allocatedStorage ?? 0, have.allocatedStorage ?? 0),
  };
}

const samePerformance =
  (name: Performance) =>
  (want: unknown, have: unknown, sides: Sides): boolean =>
    want === (have ?? 0) || isBaseline(name, want, volumeOf(sides.spec, sides.have));

export const sameIops = samePerformance("iops");
export const sameThroughput = samePerformance("storageThroughput");

export function withoutBaselines<T extends Volume>(parameters: T): T {
  const kept = (name: Performance): number | undefined =>
    isBaseline(name, parameters[name], parameters) || parameters[name] === 0 ? undefined : parameters[name];
  return { ...parameters, iops: kept("iops"), storageThroughput: kept("storageThroughput") };
}

export function sameOrOutgrown(want: unknown, have: unknown, { spec, have: live }: Sides): boolean {
  const ceiling = Math.max(spec.maxAllocatedStorage ?? 0, live.maxAllocatedStorage ?? 0);
  return want === have || (Number(have) > Number(want) && ceiling > Number(want));
}

/** Autoscaling is off when the ceiling is 0 or the size itself, and AWS then reports no ceiling. */
export function sameCeiling(want: unknown, have: unknown, { have: live }: Sides): boolean {
  const ceiling = (value: unknown): unknown => (value === live.allocatedStorage ? 0 : (value ?? 0));
  return ceiling(want) === ceiling(have);
}

/** Only a modify takes the size itself for "off". */
export const withoutIdleCeiling = <T extends Volume>(parameters: T): T =>
  parameters.maxAllocatedStorage === parameters.allocatedStorage
    ? { ...parameters, maxAllocatedStorage: undefined }
    : parameters;

export function setCeiling({ request, want, have }: Update): void {
  const ceiling = want.maxAllocatedStorage ?? 0;
  request.MaxAllocatedStorage = ceiling === 0 ? volumeOf(want, have).allocatedStorage : ceiling;
}

/** The IOPS that keep a volume as fast as it is. None where they cannot be chosen. */
function standingIops(volume: Volume, live = 0): number | undefined {
  if (isType(volume, /^io/)) return live || undefined;
  if (!isType(volume, /^gp3$/)) return undefined;
  if (isStriped(volume)) return Math.max(live, STRIPED_GP3.iops);
  return isSqlServer(volume.engine) ? Math.max(live, SMALL_GP3.iops) : undefined;
}

/** AWS wants the size with any change of type or speed, and IOPS with any change to a volume that can choose them. */
export function sendStorageTogether({ request, want, have }: Update): void {
  const volume = volumeOf(want, have);
  if (isAurora(volume.engine)) return;
  request.AllocatedStorage ??= volume.allocatedStorage;
  if (!isType(volume, /^(io|gp3)/)) return;
  request.Iops ??= withoutBaselines({ ...volume, iops: want.iops }).iops ?? standingIops(volume, have.iops);
}
