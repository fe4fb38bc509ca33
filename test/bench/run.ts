/** The order of the sections. */
import { execFileSync } from "node:child_process";
import { availableParallelism, cpus, loadavg, release, totalmem } from "node:os";
import { messageOf } from "@hawser/runtime";
import { type KindName, KINDS, type SECTIONS } from "./options.ts";
import { withProvider } from "./provider.ts";
import { type Bench, imageNode, Rig } from "./rig.ts";
import { type Edits, measureEdits } from "./sections/edits.ts";
import { measureEngine } from "./sections/engine.ts";
import { type Families, measureFamilies } from "./sections/families.ts";
import { measurePeers } from "./sections/peer.ts";
import { measurePolls, type Polling } from "./sections/polls.ts";
import { measureRoutes, type Routes } from "./sections/routes.ts";
import { measureIdleMemory, measureStarts } from "./sections/start.ts";
import { measureWrites } from "./sections/writes.ts";
import { SUBJECTS } from "./subjects.ts";

type ByKind<T> = Partial<Record<KindName, T>>;
type Wants = (...sections: (typeof SECTIONS)[number][]) => boolean;

export interface Figures {
  writes: ByKind<Awaited<ReturnType<typeof measureWrites>>>;
  /** At the small size. */
  polls: ByKind<Polling>;
  engine: ByKind<Awaited<ReturnType<typeof measureEngine>>>;
  /** Instances at the large size. */
  scale?: Polling;
  idleMib?: number;
  starts: { kind: KindName; objects: number; ms: number[] }[];
  edits?: Edits;
  peers?: Awaited<ReturnType<typeof measurePeers>>;
  families?: Families;
  routes?: Routes;
}

export type Results = Awaited<ReturnType<typeof run>>;

export async function run(bench: Bench) {
  const { options, log } = bench;
  const [loadBefore] = loadavg();
  const machine = {
    processor: cpus()[0]?.model,
    cores: availableParallelism(),
    memoryGib: Math.round(totalmem() / 2 ** 30),
    kernel: release(),
    node: execFileSync(await imageNode(log), ["--version"], { encoding: "utf8" }).trim(),
    loadBefore,
  };
  const { out: _out, ack: _ack, ...settings } = options;
  const figures: Figures = { writes: {}, polls: {}, engine: {}, starts: [] };
  const wants: Wants = (...sections) => sections.some((section) => options.sections.includes(section));
  const forEachKind = wants("writes", "start", "polls", "engine");
  const kinds = KINDS.filter(
    (kind) => (forEachKind && options.kinds.includes(kind)) || (wants("scale", "edits") && kind === "Instance"),
  );
  const families = kinds.map((kind) => SUBJECTS[kind].family);
  const parts = [
    () => kinds.length > 0 && Rig.with(bench, families, (rig) => measureKinds(rig, kinds, wants, figures)),
    async () => wants("peer") && (figures.peers = await measurePeers(bench)),
    async () => wants("families") && (figures.families = await measureFamilies(bench)),
    async () => wants("routes") && (figures.routes = await measureRoutes(bench)),
  ];
  // Each part takes minutes, and is still worth showing when another fails.
  const failures: string[] = [];
  for (const part of parts) await Promise.resolve(part()).catch((error: unknown) => failures.push(messageOf(error)));
  return { machine, settings, figures, failure: failures.length > 0 ? failures.join("\n") : undefined };
}

/** Objects are only ever added, so all that needs few of them comes first. */
async function measureKinds(rig: Rig, kinds: KindName[], wants: Wants, figures: Figures) {
  const { options, log } = rig;
  const timeStarts = async (kind: KindName) => {
    log(`Starting the provider of ${rig.sizeOf(kind)} ${kind}s ${options.starts} times`);
    figures.starts.push({ kind, objects: rig.sizeOf(kind), ms: await measureStarts(rig, kind) });
  };

  for (const kind of kinds) {
    log(`Creating ${kind}s in the stand-in`);
    await withProvider(rig, SUBJECTS[kind].family, [], async () => {
      await rig.createModel(kind);
      if (wants("writes")) figures.writes[kind] = await measureWrites(rig, kind);
    });
  }
  await rig.leaveStandIn();
  if (wants("scale")) figures.idleMib = await measureIdleMemory(rig);

  for (const kind of kinds) {
    if (wants("start")) await timeStarts(kind);
    if (!wants("polls", "engine")) continue;
    await rig.grow(kind, options.small);
    // Memory is judged on Instances alone, and the other figures need fewer polls.
    const rounds = kind === "Instance" ? options.polls : Math.max(3, Math.ceil(options.polls / 3));
    if (wants("polls")) figures.polls[kind] = await measurePolls(rig, kind, options.smallPollMs, rounds);
    if (wants("engine")) figures.engine[kind] = await measureEngine(rig, kind);
  }

  if (!wants("scale", "edits")) return;
  await rig.grow("Instance", options.large);
  if (wants("scale")) figures.scale = await measurePolls(rig, "Instance", options.largePollMs, options.polls);
  if (wants("start")) await timeStarts("Instance");
  if (wants("edits")) figures.edits = await measureEdits(rig, "Instance", { intervalMs: options.editPollMs });
}
