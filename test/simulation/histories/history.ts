/** A history as plain data, and how one follows from a seed. */
import { KIND_NAMES, type KindName, MODELS } from "../world/models.ts";
import { seededRandom } from "../world/random.ts";
import { FAULTS, type FaultName } from "./faults.ts";
import { type ActionName, SLOTS, WEIGHTS } from "./people.ts";

export interface Step {
  /** After so many virtual ms, or just after so many more writes by a provider to Kubernetes or the cloud. */
  when: { ms: number } | { kubeWrites: number } | { cloudWrites: number };
  do: ActionName | FaultName;
  /** Indexes of `SLOTS`. A step that finds no object there takes the next that exists. */
  object: number;
  other: number;
  /** Chooses among the step's variants. */
  variant: number;
}

export interface History {
  seed: number;
  kind: KindName;
  /** Replicas have no leader election, so both are at work. */
  providers: "one" | "replicas" | "shards";
  /** The longest that a watch event, or the first sight of a new resource, may take. */
  watchLagMs: number;
  readLagMs: number;
  steps: Step[];
}

const PAUSES_MS = [0, 0, 30, 300, 2000, 8000, 25_000, 25_000, 40_000, 70_000];
const FAULT_SHARE = 0.3;
const SEQUENCE_SHARE = 0.25;
/** Steps that matter only together, and would seldom meet by chance. Their timing and variants are still drawn. */
const SEQUENCES: Step["do"][][] = [
  ["backUp", "orphan", "import", "restore"],
  ["backUp", "delete", "apply", "restore"],
  ["lands-late", "rotate", "rotate"],
  ["lands-after-settling", "apply", "move"],
  ["lands-late", "delete", "apply"],
  ["request-lost", "applyNamesakes"],
  ["delete", "makeByHand"],
  ["lands-late", "delete", "makeByHand"],
  ["orphan", "edit"],
  ["edit", "import"],
  ["replace", "import"],
  ["apply", "apply", "delete"],
];
const FAULT_NAMES = Object.keys(FAULTS) as FaultName[];
const ACTION_POOL = Object.entries(WEIGHTS).flatMap(([name, weight]) =>
  Array<ActionName>(weight).fill(name as ActionName),
);
/** The kinds that hold data have more to lose. */
const KIND_POOL = KIND_NAMES.flatMap((kind) => (MODELS[kind].holdsData ? [kind, kind] : [kind]));

export function historyOf(seed: number): History {
  const random = seededRandom(seed);
  const below = (limit: number) => Math.floor(random() * limit);
  const pick = <T>(items: readonly T[]) => items[below(items.length)]!;
  const when = (): Step["when"] =>
    pick([{ kubeWrites: 1 + below(5) }, { cloudWrites: 1 }, ...[0, 1, 2, 3, 4].map(() => ({ ms: pick(PAUSES_MS) }))]);
  const step = (name: Step["do"], at = when()): Step => ({
    when: at,
    do: name,
    object: below(SLOTS.length),
    other: below(SLOTS.length),
    variant: below(720),
  });

  const steps = random() < FAULT_SHARE ? [step(pick(FAULT_NAMES), { ms: 0 })] : [];
  steps.push(step(random() < 0.1 ? "applyNamesakes" : "apply", { ms: 0 }));
  for (let count = 1 + below(5); count > 0; count--) {
    const fault = random() < FAULT_SHARE ? [pick(FAULT_NAMES)] : [];
    const names = [...fault, ...(random() < SEQUENCE_SHARE ? pick(SEQUENCES) : [pick(ACTION_POOL)])];
    const object = below(SLOTS.length);
    // A fault strikes what the next action causes.
    const followsFault = (index: number) => index > 0 && names[index - 1]! in FAULTS;
    steps.push(...names.map((name, index) => ({ ...step(name, followsFault(index) ? { ms: 0 } : when()), object })));
  }
  return {
    seed,
    kind: pick(KIND_POOL),
    providers: pick(["one", "one", "replicas", "shards"] as const),
    watchLagMs: pick([0, 0, 20, 300, 3000]),
    readLagMs: pick([0, 0, 0, 10_000]),
    steps,
  };
}

export function summaryOf({ kind, providers, watchLagMs, readLagMs, steps }: History): string {
  const lags = [watchLagMs && `watches lag ${watchLagMs} ms`, readLagMs && `reads lag ${readLagMs} ms`];
  const setting = [kind, providers !== "one" && `two ${providers}`, ...lags].filter(Boolean).join(", ");
  return `${setting}: ${steps.map((step) => step.do).join(", ")}`;
}
