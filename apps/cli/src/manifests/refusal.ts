import { problemAt, type FieldPath, type Manifest, type Problem } from "./manifest.ts";

const fieldPathPattern = /[A-Za-z]\w*(?:\.[\w-]+|\[[^\]\s][^\]]*\])*/g;

/** Places an API server's refusal at the deepest field of the manifest that it names. */
export function locateRefusal(manifest: Manifest, reason: string): Problem {
  // The server checks a Secret's stringData only after it has moved it into data.
  const paths = (reason.match(fieldPathPattern) ?? []).flatMap((text) => [text, text.replace(/^data\b/, "stringData")]);
  const named = paths.map((text) => presentPart(manifest.object, parsePath(text)));
  const [deepest = []] = named.sort((a, b) => b.length - a.length);
  return problemAt(manifest, deepest, reason);
}

/** Both `spec.user[0].username` and `data[tls.key]`. */
function parsePath(text: string): string[] {
  return [...text.matchAll(/\[([^\]]*)\]|[^.[]+/g)].map(([step, bracketed]) => bracketed ?? step);
}

function presentPart(value: unknown, [step, ...rest]: string[]): FieldPath {
  if (step === undefined || typeof value !== "object" || value === null || !Object.hasOwn(value, step)) return [];
  return [step, ...presentPart((value as Record<string, unknown>)[step], rest)];
}
