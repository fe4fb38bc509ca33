/** A family's facts take in the operations that it calls of a second service, so that kinds are bound to one model. */
import { GenerationError } from "../errors.ts";
import type { SdkFacts } from "../facts.ts";
import { byName } from "../names.ts";

type Facts = Required<SdkFacts>;

/** The shapes that these hold at any depth, and themselves. */
function reachedFrom({ shapes }: Facts, roots: string[]): Set<string> {
  const reached = new Set(roots);
  for (const name of reached) {
    const words = Object.values(shapes[name] ?? {}).flatMap((type) => type.match(/\w+/g) ?? []);
    for (const word of words) if (word in shapes) reached.add(word);
  }
  return reached;
}

function joined<T>(first: Record<string, T>, second: Record<string, T>, names: Iterable<string>): Record<string, T> {
  const added = [...new Set(names)].map((name): [string, T] => {
    const value = second[name];
    if (value === undefined) throw new GenerationError([`the second service has no ${name}`]);
    if (name in first) throw new GenerationError([`both of the family's services have ${name}`]);
    return [name, value];
  });
  return byName([...Object.entries(first), ...added]);
}

export function withSecondService(first: Facts, second: Facts, names: string[]): Facts {
  const used = names.flatMap((name) => second.operations[name] ?? []);
  const sides = used.flatMap(({ input, output }) => [input ?? [], output ?? []].flat());
  const shapes = reachedFrom(second, sides);
  const enumMembers = Object.entries(second.enumMembers).filter(([source]) => shapes.has(source.split(".")[0] ?? ""));
  return {
    ...first,
    errors: [...new Set([...first.errors, ...used.flatMap(({ errors = [] }) => errors)])].sort(),
    operations: joined(first.operations, second.operations, names),
    shapes: joined(first.shapes, second.shapes, shapes),
    enums: joined(
      first.enums,
      second.enums,
      enumMembers.map(([, name]) => name),
    ),
    enumMembers: byName([...Object.entries(first.enumMembers), ...enumMembers]),
  };
}
