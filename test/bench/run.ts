/** The order of the sections. Objects are only ever added, so all that needs few of them comes first. */
import { execFileSync } from "node:child_process";
import { availableParallelism, cpus, loadavg, release, totalmem } from "node:os";
import { messageOf } from "@hawser/runtime";
import { type KindName, KINDS, type Options, type SECTIONS } from "./options.ts";
import { withProvider } from "./provider.ts";
import { type Log, Rig } from "./rig.ts";
import { measureEdits } from "./sections/edits.ts";
import { measureEngine } from "./sections/engine.ts";
import { measurePolls, type Polling } from "./sections/polls.ts";
import { measureIdleMemory, measureStarts } from "./sections/start.ts";
import { measureWrites } from "./sections/writes.ts";

type ByKind<T> = Partial<Record<KindName, T>>;

export interface Figures {
  writes: ByKind<Awaited<ReturnType<typeof measureWrites>>>;
  /** At the small size. */
  polls: ByKind<Polling>;
  engine: ByKind<Awaited<ReturnType<typeof measureEngine>>>;
  /** Instances at the large size. */
  scale?: Polling;
  idleMib?: number;
  starts: { kind: KindName; objects: number; ms: number[] }[];
  edits?: Awaited<ReturnType<typeof measureEdits>>;
}

export type Results = Awaited<ReturnType<typeof run>>;

export async function run(options: Options, log: Log, onCrash: (error: Error) => void) {
  const [loadBefore] = loadavg();
  const atSize = options.sections.some((section) => section === "scale" || section === "edits");
  const forEachKind = options.sections.some((section) => section !== "scale" && section !== "edits");
  const kinds = KINDS.filter(
    (kind) => (forEachKind && options.kinds.includes(kind)) || (atSize && kind === "Instance"),
  );
  log("Starting the servers");
  const rig = await Rig.start(options, kinds, log, onCrash);
  const machine = {
    processor: cpus()[0]?.model,
    cores: availableParallelism(),
    memoryGib: Math.round(totalmem() / 2 ** 30),
    kernel: release(),
    node: execFileSync(rig.node, ["--version"], { encoding: "utf8" }).trim(),
    loadBefore,
  };
  const { out: _out, ...settings } = options;
  const figures: Figures = { writes: {}, polls: {}, engine: {}, starts: [] };
  // What was measured before a failure took minutes, and is still worth showing.
  const failure = await measure(rig, kinds, figures).then(() => undefined, messageOf);
  await rig.stop();
  return { machine, settings, figures, failure };
}

async function measure(rig: Rig, kinds: KindName[], figures: Figures) {
  const { options, log } = rig;
  const wants = (section: (typeof SECTIONS)[number]) => options.sections.includes(section);
  const timeStarts = async (kind: KindName) => {
    log(`Starting the provider of ${rig.sizeOf(kind)} ${kind}s ${options.starts} times`);
    figures.starts.push({ kind, objects: rig.sizeOf(kind), ms: await measureStarts(rig, kind) });
  };

  for (const kind of kinds) {
    log(`Creating ${kind}s in the stand-in`);
    await withProvider(rig, kind, [], async () => {
      await rig.createModel(kind);
      if (wants("writes")) figures.writes[kind] = await measureWrites(rig, kind);
    });
  }
  await rig.leaveStandIn();
  if (wants("scale")) figures.idleMib = await measureIdleMemory(rig);

  for (const kind of kinds) {
    if (wants("start")) await timeStarts(kind);
    if (!wants("polls") && !wants("engine")) continue;
    await rig.grow(kind, options.small);
    // Memory is judged on Instances alone, and the other figures need fewer polls.
    const rounds = kind === "Instance" ? options.polls : Math.max(3, Math.ceil(options.polls / 3));
    if (wants("polls")) figures.polls[kind] = await measurePolls(rig, kind, options.smallPollMs, rounds);
    if (wants("engine")) figures.engine[kind] = await measureEngine(rig, kind);
  }

  if (!wants("scale") && !wants("edits")) return;
  await rig.grow("Instance", options.large);
  if (wants("scale")) figures.scale = await measurePolls(rig, "Instance", options.largePollMs, options.polls);
  if (wants("start")) await timeStarts("Instance");
  if (wants("edits")) figures.edits = await measureEdits(rig);
}
