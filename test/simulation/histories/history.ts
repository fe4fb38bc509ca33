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
  steps.push(step("apply", { ms: 0 }));
  for (let count = 1 + below(6); count > 0; count--) {
    // A fault strikes what the next action causes.
    if (random() < FAULT_SHARE) steps.push(step(pick(FAULT_NAMES)), step(pick(ACTION_POOL), { ms: 0 }));
    else steps.push(step(pick(ACTION_POOL)));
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
