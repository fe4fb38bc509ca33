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

export const factor: ValueType<number> = {
  placeholder: "number",
  expected: "a number of zero or more, such as 0.5 or 2",
  parse: (text) => (/^(\d{1,9}(\.\d+)?|\.\d+)$/.test(text) ? Number(text) : undefined),
};

export const tagList: ValueType<Record<string, string>> = {
  placeholder: "tags",
  expected: "pairs such as team=data,env=prod, whose keys do not begin with aws:",
  parse(text) {
    const pairs =
      text === "" ? [] : text.split(",").map((pair) => /^\s*(?!aws:)([^=\s][^=]*?)\s*=\s*(.*?)\s*$/is.exec(pair));
    if (pairs.includes(null)) return undefined;
    return Object.fromEntries(pairs.map((pair) => [pair?.[1] ?? "", pair?.[2] ?? ""]));
  },
};

const LABEL_KEY = String.raw`([a-z0-9][a-z0-9.-]*/)?[A-Za-z0-9][\w.-]*`;
const LABEL_TERM = String.raw`\s*(!\s*${LABEL_KEY}|${LABEL_KEY}(\s*(==?|!=)\s*[\w.-]*|\s+(in|notin)\s*\([\w.,\s-]*\))?)\s*`;

export const labelSelector: ValueType<string> = {
  placeholder: "selector",
  expected: "a label selector such as shard=a, !shard or shard notin (a,b)",
  parse: (text) => (text === "" || new RegExp(`^${LABEL_TERM}(,${LABEL_TERM})*$`).test(text) ? text : undefined),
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
