const UNIT_MS = new Map([
  ["ns", 1e-6],
  ["us", 1e-3],
  // Go takes both the micro sign and the Greek letter.
  ["\u00b5s", 1e-3],
  ["\u03bcs", 1e-3],
  ["ms", 1],
  ["s", 1000],
  ["m", 60_000],
  ["h", 3_600_000],
]);

/** Go counts nanoseconds in 64 bits. */
const LONGEST_MS = 2 ** 63 / 1e6;

/** A Go duration, such as "90s" or "1h30m", in milliseconds. As in Go, it may be zero or negative. */
export function parseDuration(text: string): number | undefined {
  const trimmed = text.trim();
  const unsigned = trimmed.replace(/^[+-]/, "");
  if (unsigned === "0") return 0;

  const term = /(\d+(?:\.\d*)?|\.\d+)([^\d.]+)/y;
  let total = 0;
  do {
    const [, amount, unit = ""] = term.exec(unsigned) ?? [];
    const unitMs = UNIT_MS.get(unit);
    if (unitMs === undefined) return undefined;
    total += Number(amount) * unitMs;
  } while (term.lastIndex < unsigned.length);

  if (total > LONGEST_MS) return undefined;
  // To whole nanoseconds, which undoes the binary error in a product such as 1.1 * 3600000.
  const ms = Number(total.toFixed(6));
  return trimmed.startsWith("-") && ms > 0 ? -ms : ms;
}

/** The Go duration for `ms`, to the millisecond and without its zero parts: "1h30m", "1.5s", "250ms". */
export function formatDuration(ms: number): string {
  const whole = Math.round(Math.abs(ms));
  if (whole === 0) return "0s";
  const sign = ms < 0 ? "-" : "";
  if (whole < 1000) return `${sign}${whole}ms`;
  const amounts = { h: Math.floor(whole / 3_600_000), m: Math.floor(whole / 60_000) % 60, s: (whole % 60_000) / 1000 };
  const parts = Object.entries(amounts).map(([unit, amount]) => (amount > 0 ? `${amount}${unit}` : ""));
  return sign + parts.join("");
}
