import type { AnyObject } from "@hawser/kube";

export type FieldPath = readonly (string | number)[];

/** One object from a user's file. */
export interface Manifest {
  /** As the user would name it. */
  file: string;
  object: AnyObject;
  /** The file gives only `generateName`, so `metadata.name` is made up, and a cluster would choose another. */
  generatedName?: true;
  /** The line of the field, or of its nearest ancestor that the file has. */
  lineOf(path: FieldPath): number;
}

export interface Problem {
  file: string;
  line?: number;
  /** As in `spec.forProvider.user[0].username`. */
  field?: string;
  message: string;
}

/** A file in a folder that is plainly no manifest. */
export interface SkippedFile {
  file: string;
  /** What it is instead, as in "a Helm template". */
  reason: string;
}

/** Everything wrong with the user's files, a line for each. */
export class ManifestError extends Error {
  override readonly name = "ManifestError";
  readonly problems: readonly Problem[];

  constructor(problems: readonly Problem[]) {
    const sorted = inFileOrder(problems);
    super(sorted.map(describeProblem).join("\n"));
    this.problems = sorted;
  }
}

export function inFileOrder<T extends Problem>(problems: readonly T[]): T[] {
  return problems.toSorted((a, b) => a.file.localeCompare(b.file) || (a.line ?? 0) - (b.line ?? 0));
}

export function describeProblem({ file, line, message }: Problem): string {
  return `${file}${line === undefined ? "" : `:${line}`}: ${message}`;
}

/** Kubernetes' limit. Each of an object's problems repeats its name, so a longer one is cut. */
export const MAX_NAME_LENGTH = 253;

export function problemAt(manifest: Manifest, path: FieldPath, message: string): Problem {
  const { kind, metadata } = manifest.object;
  const field = path.length > 0 ? { field: describePath(path) } : {};
  return {
    file: manifest.file,
    line: manifest.lineOf(path),
    ...field,
    message: `${kind} ${metadata.name.slice(0, MAX_NAME_LENGTH)}: ${message}`,
  };
}

export function describePath(path: FieldPath): string {
  return path.map((step, index) => (typeof step === "number" ? `[${step}]` : index > 0 ? `.${step}` : step)).join("");
}

export function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}
