/** The kinds of value that a flag can take. */
import { parseDuration } from "../duration.ts";

export interface ValueType<T> {
  /** Stands for the value in `--help`. A switch has none. */
  placeholder?: string;
  expected: string;
  /** Undefined for text that is not such a value. */
  parse(text: string): T | undefined;
}

export interface ListenAddress {
  /** Empty for every interface. */
  host: string;
  port: number;
}

/** Node fires a longer timer at once. */
const LONGEST_DURATION_MS = 576 * 3_600_000;

export const anyText = (placeholder: string): ValueType<string> => ({
  placeholder,
  expected: "text",
  parse: (text) => text,
});

export const onOrOff: ValueType<boolean> = {
  expected: "true or false",
  parse(text) {
    if (/^(1|t|true)$/i.test(text)) return true;
    return /^(0|f|false)$/i.test(text) ? false : undefined;
  },
};

function durationFrom(leastMs: number, expected: string): ValueType<number> {
  return {
    placeholder: "duration",
    expected: `${expected} and at most 576h, such as 30s, 10m or 1h30m`,
    parse: (text) => within(parseDuration(text), leastMs, LONGEST_DURATION_MS),
  };
}

export const duration = durationFrom(1, "a duration above zero");
export const durationOrZero = durationFrom(0, "a duration of zero or more");

export const count: ValueType<number> = {
  placeholder: "number",
  expected: "a whole number above zero",
  parse: (text) => within(wholeNumber(text), 1, Number.MAX_SAFE_INTEGER),
};

export const port: ValueType<number> = {
  placeholder: "port",
  expected: "a port number up to 65535",
  parse: (text) => within(wholeNumber(text), 0, 65_535),
};

export const address: ValueType<ListenAddress | "off"> = {
  placeholder: "address",
  expected: "an address such as :8080 or 127.0.0.1:8080, or 0 for none",
  parse(text) {
    if (text === "0" || text === "") return "off";
    const [, bracketed, plain, portText = ""] = /^(?:\[([^\]]+)\]|([^:\s]*)):(\d+)$/.exec(text) ?? [];
    const number = port.parse(portText);
    return number === undefined ? undefined : { host: bracketed ?? plain ?? "", port: number };
  },
};

function wholeNumber(text: string): number | undefined {
  return /^\d+$/.test(text) ? Number(text) : undefined;
}

function within(value: number | undefined, least: number, most: number): number | undefined {
  return value !== undefined && value >= least && value <= most ? value : undefined;
}
