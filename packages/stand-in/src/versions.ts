const numerically = new Intl.Collator("en", { numeric: true });

export function compareVersions(a: string, b: string): number {
  return numerically.compare(a, b);
}

/** By whole segments: 12.1 does not start 12.10. */
export function startsWithVersion(version: string, prefix: string): boolean {
  return `${version}.`.startsWith(`${prefix}.`);
}

/** Takes the segments that `prefix` lacks from `template`, in place of a catalogue of real releases. */
export function expandVersion(prefix: string, template: string): string {
  const segments = prefix.split(".");
  return [...segments, ...template.split(".").slice(segments.length)].join(".");
}
