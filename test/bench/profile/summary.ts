/** The heaviest functions and files of a V8 CPU profile. */
import type { Profiler, Runtime } from "node:inspector";
import { sum } from "../arithmetic.ts";

export type Frame = Runtime.CallFrame;

export interface Place {
  file: string;
  label: string;
}

type Tally = Map<string, number>;

const add = (tally: Tally, key: string, samples: number) => tally.set(key, (tally.get(key) ?? 0) + samples);

export function summarise({ nodes }: Profiler.Profile, placeOf: (frame: Frame) => Place) {
  const byId = new Map(nodes.map((node) => [node.id, node]));
  const [own, inclusive, files]: [Tally, Tally, Tally] = [new Map(), new Map(), new Map()];
  const places = new Map<string, Place>();

  const visit = (id: number, callers: string[]): number => {
    const { callFrame, hitCount = 0, children = [] } = byId.get(id)!;
    if (callFrame.functionName === "(idle)") return 0;
    const key = JSON.stringify(callFrame);
    const { file, label } = places.get(key) ?? placeOf(callFrame);
    places.set(key, { file, label });
    const samples = hitCount + sum(children.map((child) => visit(child, [...callers, label])));
    add(own, label, hitCount);
    add(files, file, hitCount);
    // A recursive call is already within its caller's count.
    if (callers.length > 0 && !callers.includes(label)) add(inclusive, label, samples);
    return samples;
  };
  const busy = visit(nodes[0]!.id, []);

  const top = (title: string, tally: Tally, count: number) => [
    `${title}, as a share of the main thread's busy time`,
    ...[...tally]
      .sort(([, a], [, b]) => b - a)
      .slice(0, count)
      .map(([key, samples]) => `${((100 * samples) / busy).toFixed(1).padStart(6)}%  ${key}`),
  ];
  return [...top("Own time", own, 25), ...top("With callees", inclusive, 30), ...top("By file", files, 15)].join("\n");
}
