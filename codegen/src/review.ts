/** Binds the families, and holds what they would serve against the released API. */
import type { FamilyConfig } from "@hawser/binding";
import { pickBy } from "@hawser/runtime";
import { type KindModel, tryBinding } from "./bind/kind.ts";
import { configCrds } from "./emit/config-crds.ts";
import type { Facts } from "./load/families.ts";
import { ROOT } from "./paths.ts";
import { surfaceOfCrds, surfaceOfKinds } from "./surface/describe.ts";
import { judge, readReleased, recordedProviders, type Verdict } from "./surface/released.ts";
import type { Surface } from "./surface/surface.ts";

export interface Review extends Verdict {
  provider: string;
  models: KindModel[];
  surface: Surface;
  /** Fields without an answer, and any other fault of a config. */
  unbound: string[];
}

export function reviewFamily(family: FamilyConfig, facts: Facts, released = readReleased(ROOT, family.name)): Review {
  const attempts = family.kinds.map((config) => ({ kind: config.kind, ...tryBinding(family, config, facts) }));
  const models = attempts.flatMap(({ model }) => model ?? []);
  const surface = surfaceOfKinds(models);
  // A kind that cannot be bound at all is reported as that, and not as removed.
  const comparable = pickBy(released, (_views, name) => !attempts.some(({ kind, model }) => kind === name && !model));
  const unbound = attempts.flatMap(({ problems }) => problems);
  const defined = family.kinds.flatMap(({ kind, followsUpstream }) => (followsUpstream ? kind : []));
  return { provider: family.name, models, surface, unbound, ...judge(family.name, comparable, surface, defined) };
}

/** The config provider, and any released provider whose family is gone. */
export function reviewOthers(families: { name: string }[]): Review[] {
  const gone = recordedProviders(ROOT).filter((provider) => !families.some(({ name }) => name === provider));
  return [...new Set(["config", ...gone])].map((provider) => {
    const surface = provider === "config" ? surfaceOfCrds(configCrds()) : {};
    return { provider, models: [], surface, unbound: [], ...judge(provider, readReleased(ROOT, provider), surface) };
  });
}

export const isClean = ({ unbound, breaks }: Review): boolean => unbound.length + breaks.length === 0;

export const listed = (title: string, lines: string[]): string =>
  lines.length === 0 ? `${title}: none` : [`${title} (${lines.length}):`, ...lines].join("\n  ");

export const BREAKS = "Would break users";
export const HOW_TO_MEND = "docs/contributing/schema-updates.md says how config keeps a released form working.";
