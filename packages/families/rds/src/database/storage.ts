/** RDS storage grows by itself, and gp3 has baselines that can be neither set nor lowered. */
import { exact } from "@hawser/binding";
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
  resource: { AllocatedStorage?: number };
}

type Comparison = (want: unknown, have: unknown, sides: Sides) => boolean;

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

const sameOrAbsent = (want: unknown, have: unknown): boolean => want === (have ?? 0);

const samePerformance = (name: Performance): Comparison =>
  Object.assign(
    (want: unknown, have: unknown, sides: Sides): boolean =>
      sameOrAbsent(want, have) || isBaseline(name, want, volumeOf(sides.spec, sides.have)),
    // A zero asks for the baseline, whatever that is.
    { surely: (want: unknown, have: unknown): boolean => want === 0 || sameOrAbsent(want, have) },
  );

export const sameIops = samePerformance("iops");
export const sameThroughput = samePerformance("storageThroughput");

export function withoutBaselines<T extends Volume>(parameters: T): T {
  const kept = (name: Performance): number | undefined =>
    isBaseline(name, parameters[name], parameters) || parameters[name] === 0 ? undefined : parameters[name];
  return { ...parameters, iops: kept("iops"), storageThroughput: kept("storageThroughput") };
}

function isAutoscaled({ spec, have }: Sides): boolean {
  const ceiling = Math.max(spec.maxAllocatedStorage ?? 0, have.maxAllocatedStorage ?? 0);
  return ceiling > (spec.allocatedStorage ?? 0);
}

/** Storage cannot shrink, and AWS rounds small growth up. Only growth that is still pending can be called off. */
function isOutgrown({ spec, have, resource }: Sides): boolean {
  const { allocatedStorage: wanted = Infinity } = spec;
  const { allocatedStorage: coming = 0 } = have;
  const { AllocatedStorage: now = coming } = resource;
  return wanted < now || (now < wanted && wanted < coming && coming <= Math.ceil((now * 11) / 10));
}

const isOversized = (sides: Sides): boolean => isOutgrown(sides) && !isAutoscaled(sides);

export const sameOrOutgrown: Comparison = Object.assign(
  (want: unknown, have: unknown, sides: Sides): boolean => want === have || isOutgrown(sides),
  // An oversized volume has a notice of its own.
  { surely: (want: unknown, have: unknown, sides: Sides): boolean => want === have || isOversized(sides) },
);

export function oversizedVolume(sides: Sides): string[] {
  if (!isOversized(sides)) return [];
  const [wanted, live] = [sides.spec.allocatedStorage ?? 0, sides.have.allocatedStorage ?? 0];
  return [
    `allocatedStorage is ${wanted}, and AWS has ${live}: storage cannot shrink, and growth of under 10% is ` +
      `rounded up. Set it to ${live}`,
  ];
}

/** Autoscaling is off when the ceiling is no higher than the size, and AWS then reports no ceiling. */
export const sameCeiling = exact((want: unknown, have: unknown, { have: live }: Sides): boolean => {
  const ceiling = (value: unknown): unknown => (Number(value ?? 0) <= (live.allocatedStorage ?? 0) ? 0 : value);
  return ceiling(want) === ceiling(have);
});

/** Only a modify takes the size itself for "off". */
export const withoutIdleCeiling = <T extends Volume>(parameters: T): T =>
  parameters.maxAllocatedStorage === parameters.allocatedStorage
    ? { ...parameters, maxAllocatedStorage: undefined }
    : parameters;

export function setCeiling({ request, want, have }: Update): void {
  const { maxAllocatedStorage: ceiling = 0 } = want;
  const isOff = ceiling <= (have.allocatedStorage ?? 0);
  request.MaxAllocatedStorage = isOff ? volumeOf(want, have).allocatedStorage : ceiling;
}

/** The IOPS that keep a volume as fast as it is. None where they cannot be chosen. */
function standingIops(volume: Volume, live = 0): number | undefined {
  if (isType(volume, /^io/)) return live || undefined;
  if (!isType(volume, /^gp3$/)) return undefined;
  if (isStriped(volume)) return Math.max(live, STRIPED_GP3.iops);
  return isSqlServer(volume.engine) ? Math.max(live, SMALL_GP3.iops) : undefined;
}

/** AWS wants the size with any change of type or speed, and IOPS with any change to a volume that can choose them. */
function sendStorageTogether({ request, want, have }: Update): void {
  const volume = volumeOf(want, have);
  if (isAurora(volume.engine)) return;
  request.AllocatedStorage ??= volume.allocatedStorage;
  if (!isType(volume, /^(io|gp3)/)) return;
  request.Iops ??= withoutBaselines({ ...volume, iops: want.iops }).iops ?? standingIops(volume, have.iops);
}

/** For each field of a volume's size, type and speed. */
export const volumeField = { pending: true, adjust: sendStorageTogether, together: "storage" } as const;
