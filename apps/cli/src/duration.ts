const unitMs: Record<string, number> = { ns: 1e-6, us: 1e-3, µs: 1e-3, ms: 1, s: 1_000, m: 60_000, h: 3_600_000 };
const term = /(\d+(?:\.\d*)?|\.\d+)(ns|us|µs|ms|s|m|h)/g;

/** Milliseconds in a Go duration such as "1m30s", or in a bare number of seconds. */
export function parseDuration(text: string): number | undefined {
  const duration = /^[\d.]+$/.test(text) ? `${text}s` : text;
  if (!new RegExp(`^(?:${term.source})+$`).test(duration)) return undefined;
  const terms = [...duration.matchAll(term)];
  return terms.reduce((sum, [, amount, unit = ""]) => sum + Number(amount) * (unitMs[unit] ?? 0), 0);
}
