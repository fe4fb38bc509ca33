import { engineFacts, isAurora } from "./engines.ts";
import { invalidCombination, invalidValue } from "./errors.ts";
import type { Changes, Settings } from "./settings.ts";

type Storage = Pick<Settings, "Iops" | "StorageThroughput" | "MaxAllocatedStorage">;

function gp3Performance(requested: Changes, result: Settings): Storage {
  const { stripedFrom } = engineFacts(result.Engine);
  const tuned = Boolean(requested.Iops) || Boolean(requested.StorageThroughput);
  if (stripedFrom !== undefined && result.AllocatedStorage < stripedFrom) {
    if (tuned) throw invalidCombination(`Below ${stripedFrom} GiB, gp3 takes no Iops or StorageThroughput.`);
    return { Iops: 3000, StorageThroughput: 125 };
  }
  const [iops, throughput] = stripedFrom === undefined ? [3000, 125] : [12000, 500];
  if ((requested.Iops ?? iops) < iops || (requested.StorageThroughput ?? throughput) < throughput) {
    throw invalidCombination(`At this size gp3 starts at ${iops} IOPS and ${throughput} MiB/s.`);
  }
  return {
    Iops: Math.max(result.Iops ?? 0, iops),
    StorageThroughput: Math.max(result.StorageThroughput ?? 0, throughput),
  };
}

function performance(requested: Changes, result: Settings): Storage {
  const type = result.StorageType;
  if (type === "gp3") return gp3Performance(requested, result);
  if (requested.StorageThroughput) throw invalidCombination("Only gp3 storage takes a StorageThroughput.");
  if (type === "io1" || type === "io2") {
    if (!result.Iops) throw invalidCombination(`${type} storage needs Iops.`);
    return { Iops: result.Iops, StorageThroughput: 0 };
  }
  if (type !== "gp2" && type !== "standard") throw invalidValue(`Invalid storage type: ${type}`);
  if (requested.Iops) throw invalidCombination(`${type} storage takes no Iops.`);
  return { Iops: undefined, StorageThroughput: 0 };
}

/** What follows from the storage's type and size. */
export function resolveStorage(requested: Changes, result: Settings): Storage {
  if (isAurora(result.Engine)) return {};
  const { AllocatedStorage: size, MaxAllocatedStorage: limit } = result;
  if (size < (["standard", "gp2"].includes(result.StorageType) ? 5 : 20))
    throw invalidCombination(`${size} GiB is too small.`);
  if (limit !== undefined && limit < size) throw invalidCombination("MaxAllocatedStorage is below AllocatedStorage.");
  // A limit equal to the size switches autoscaling off.
  return { ...performance(requested, result), MaxAllocatedStorage: limit && limit > size ? limit : undefined };
}

/** Only a modify takes a limit equal to the size. */
export function checkNewLimit({ MaxAllocatedStorage: limit }: Changes, { AllocatedStorage: size }: Settings): void {
  if (limit === size) throw invalidCombination("A new instance's MaxAllocatedStorage must exceed its size.");
}

/** Storage whose IOPS can be chosen wants them restated with a new size or throughput. */
export function checkIopsGiven(current: Settings, requested: Changes): void {
  const { AllocatedStorage: size, StorageThroughput: throughput, StorageType: type } = { ...current, ...requested };
  const { stripedFrom = 0 } = engineFacts(current.Engine);
  const tunableGp3 = type === "gp3" && current.StorageType === "gp3" && size >= stripedFrom;
  if (requested.Iops !== undefined || !(tunableGp3 || type.startsWith("io"))) return;
  if (size > current.AllocatedStorage) throw invalidCombination(`Growing ${type} needs Iops.`);
  if (tunableGp3 && throughput !== current.StorageThroughput) {
    throw invalidCombination("A new StorageThroughput needs Iops.");
  }
}

export function grownSize(current: Settings, requested: Changes): number {
  const { AllocatedStorage: size = current.AllocatedStorage } = requested;
  if (size === current.AllocatedStorage) return size;
  if (size < current.AllocatedStorage) throw invalidCombination("Allocated storage cannot be reduced.");
  return current.Engine.includes("sqlserver") ? size : Math.max(size, Math.ceil((current.AllocatedStorage * 11) / 10));
}
