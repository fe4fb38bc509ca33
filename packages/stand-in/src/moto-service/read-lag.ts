/** Makes a read miss what was created a moment ago, with no knowledge of the service but its inventory. */
import { type Entry, type Known, namesOf, stringsIn } from "./inventory.ts";

/** By one of its names, alone or at the end of an ARN or a URL. */
function isNamed(item: Known, texts: string[]): boolean {
  return namesOf(item).some((name) =>
    texts.some((text) => text === name || text.endsWith(`/${name}`) || text.endsWith(`:${name}`)),
  );
}

/** An attachment is missed only by a read of its parent. A setting, which has its parent's names, is never missed. */
export function canMiss({ parent, ...entry }: Entry, input: object): boolean {
  return parent === undefined || (isNamed(parent, stringsIn(input)) && !isNamed(entry, namesOf(parent)));
}

export function askedFor(missed: Entry[], input: object): Entry | undefined {
  return missed.find((entry) => isNamed(entry, stringsIn(input)));
}

/** The answer without the missed items in its lists, or undefined if it lists none of them. */
export function withoutMissed(missed: Entry[], output: object): object | undefined {
  const isMissed = (item: unknown): boolean => {
    const members = typeof item === "object" && item !== null ? Object.values(item) : [item];
    const texts = members.filter((member) => typeof member === "string");
    return missed.some((entry) => isNamed(entry, texts));
  };
  const shortened = Object.entries(output).flatMap(([name, list]): [string, unknown[]][] =>
    Array.isArray(list) && !/tags$/i.test(name) && list.some(isMissed)
      ? [[name, list.filter((item) => !isMissed(item))]]
      : [],
  );
  return shortened.length === 0 ? undefined : { ...output, ...Object.fromEntries(shortened) };
}
