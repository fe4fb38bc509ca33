/** How an API differs from the released one, and which differences would break its users. */
import { parentOf, type Surface, type View } from "./surface.ts";

export type Break = "removed" | "retyped" | "required" | "narrowed";

export interface Difference {
  kind: string;
  version?: string;
  path?: string;
  /** Reads after the path, or after the version or kind where there is none. */
  what: string;
  /** Undefined where every released manifest and reader still works. */
  breaks?: Break;
}

type Finding = Pick<Difference, "what" | "breaks">;

const REQUIREMENTS = ["required", "required-to-write"];
/** Traits that decide what happens to a value, so that losing one is a change too. Others only refuse values. */
const MEANINGS = ["default", "scope", "list-map-keys", "map-type"];
/** Traits that refuse nothing. */
const REMARKS = ["computed", "unordered", "ignored"];

export function compareSurfaces(released: Surface, current: Surface): Difference[] {
  return keysOf(released, current).flatMap((kind): Difference[] => {
    const [before, after] = [released[kind], current[kind]];
    if (!before || !after) return [{ kind, ...presence(after) }];
    return keysOf(before, after).flatMap((version): Difference[] => {
      const [old, next] = [before[version], after[version]];
      if (!old || !next) return [{ kind, version, ...presence(next) }];
      return keysOf(old, next).flatMap((path) =>
        comparePath(path, old, next).map((finding) => ({ kind, version, path, ...finding })),
      );
    });
  });
}

const keysOf = (a: object, b: object): string[] => [...new Set([...Object.keys(a), ...Object.keys(b)])].sort();

const presence = (now: unknown): Finding => (now ? { what: "is new" } : { what: "is gone", breaks: "removed" });

function comparePath(path: string, old: View, next: View): Finding[] {
  const [before, after] = [old[path], next[path]];
  if (before && after) return compareTraits(before, after, (name) => !old[`${path}.${name}`]);
  // What comes or goes with its block, or with its block's type, is said of the block.
  const parent = parentOf(path);
  const holdsFields = (view: View): boolean => parent === undefined || /object/.test(view[parent]?.[0] ?? "");
  if (!holdsFields(old) || !holdsFields(next)) return [];
  return after && isDemanded(after) ? [{ what: "is new and required", breaks: "required" }] : [presence(after)];
}

const nameOf = (trait: string): string => trait.split("=")[0] ?? "";

const valueOf = (trait: string): unknown => JSON.parse(trait.slice(trait.indexOf("=") + 1));

const named = (traits: string[], name: string): string | undefined => traits.find((each) => nameOf(each) === name);

const isDemanded = (traits: string[]): boolean =>
  traits.some((trait) => REQUIREMENTS.includes(trait)) && named(traits, "default") === undefined;

function compareTraits(
  [oldType, ...before]: string[],
  [type, ...after]: string[],
  isNewField: (name: string) => boolean,
): Finding[] {
  if (oldType !== type) return [{ what: `was ${oldType ?? ""} and is now ${type ?? ""}`, breaks: "retyped" }];
  const gained = after.filter((trait) => !before.includes(trait));
  const lost = before.filter((trait) => !after.includes(trait) && !named(gained, nameOf(trait)));
  return [
    ...gained.map((trait) => judgeGained(trait, before, isNewField)),
    ...lost.map((trait): Finding => {
      const what = trait.includes("=") ? `no longer has ${trait}` : `is no longer ${trait}`;
      return MEANINGS.includes(nameOf(trait)) ? { what, breaks: "narrowed" } : { what };
    }),
  ];
}

function judgeGained(trait: string, before: string[], isNewField: (name: string) => boolean): Finding {
  const name = nameOf(trait);
  const earlier = name === "rule" ? undefined : named(before, name);
  const what = trait.includes("=") ? `now has ${trait}${earlier ? `, not ${earlier}` : ""}` : `is now ${trait}`;
  if (REMARKS.includes(trait)) return { what };
  if (REQUIREMENTS.includes(trait)) return before.includes("required") ? { what } : { what, breaks: "required" };
  if (name === "enum" && earlier) {
    const dropped = (valueOf(earlier) as string[]).filter((value) => !(valueOf(trait) as string[]).includes(value));
    return dropped.length > 0 ? { what: `no longer takes ${dropped.join(", ")}`, breaks: "narrowed" } : { what };
  }
  // CEL cannot be compared, but a rule that holds whenever a new field is unset refuses no released manifest.
  const guard = name === "rule" && /^!has\(self\.(\w+)\) \|\| [^?]*$/.exec(String(valueOf(trait)))?.[1];
  return guard && isNewField(guard) ? { what } : { what, breaks: "narrowed" };
}
