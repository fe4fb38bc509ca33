import { parseDuration as parseGoDuration } from "@hawser/runtime";

/** Milliseconds in a Go duration such as "1m30s", or in a bare number of seconds. Never negative. */
export function parseDuration(text: string): number | undefined {
  const ms = parseGoDuration(/^[\d.]+$/.test(text) ? `${text}s` : text);
  return ms !== undefined && ms >= 0 ? ms : undefined;
}
