import { existsSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { parseArgs } from "node:util";
import { NODE_ENVIRONMENT, NODE_FLAGS, parseDuration } from "@hawser/runtime";

export const SECTIONS = ["writes", "start", "polls", "engine", "scale", "edits", "peer", "families", "routes"] as const;
export const KINDS = ["Route", "Service", "Instance"] as const;
export type KindName = (typeof KINDS)[number];

/** The sizes that the targets name. A run below them is a trial. */
export const FULL = { small: 1000, large: 10_000, routes: 100_000, polls: 30, edits: 200 };

const ACK_CRDS = ["rds.services.k8s.aws_dbinstances.yaml", "services.k8s.aws_fieldexports.yaml"];

const FLAGS = {
  only: { type: "string", default: SECTIONS.join() },
  kinds: { type: "string", default: KINDS.join() },
  small: { type: "string", default: String(FULL.small) },
  large: { type: "string", default: String(FULL.large) },
  routes: { type: "string", default: String(FULL.routes) },
  ack: { type: "string" },
  "ack-crds": { type: "string" },
  "ack-workers": { type: "string", default: "4" },
  polls: { type: "string", default: String(FULL.polls) },
  edits: { type: "string", default: String(FULL.edits) },
  creates: { type: "string", default: "20" },
  starts: { type: "string", default: "5" },
  "small-poll": { type: "string", default: "2s" },
  "large-poll": { type: "string", default: "10s" },
  "edit-poll": { type: "string", default: "1m" },
  "edit-gap": { type: "string", default: "200ms" },
  "aws-latency": { type: "string", default: "0s" },
  "without-secrets": { type: "boolean", default: false },
  "node-flag": { type: "string", multiple: true, default: [] as string[] },
  "without-image-flags": { type: "boolean", default: false },
  "provider-arg": { type: "string", multiple: true, default: [] as string[] },
  profile: { type: "boolean", default: false },
  out: { type: "string", default: join(tmpdir(), "hawser-benchmark") },
} as const;

export type Options = ReturnType<typeof parseOptions>;

function ackOf(binary: string | undefined, crds: string | undefined) {
  if (binary === undefined && crds === undefined) return undefined;
  if (binary === undefined || crds === undefined) throw new Error("--ack and --ack-crds go together.");
  // npm runs a script in the project's folder, and says where it was called from.
  const given = (path: string) => resolve(process.env.INIT_CWD ?? "", path);
  if (!existsSync(given(binary)))
    throw new Error(`--ack takes the binary of ACK's rds-controller, and there is no ${binary}.`);
  const missing = ACK_CRDS.find((name) => !existsSync(join(given(crds), name)));
  if (missing)
    throw new Error(`--ack-crds takes the folder helm/crds of rds-controller, and ${crds} has no ${missing}.`);
  return { binary: given(binary), crds: given(crds) };
}

/** docs/performance.md describes each option. */
export function parseOptions(args: string[]) {
  const { values } = parseArgs({ args, options: FLAGS });
  const count = (name: string, least = 1) => {
    const value = Number(values[name]);
    if (!Number.isInteger(value) || value < least) throw new Error(`--${name} takes a whole number from ${least}.`);
    return value;
  };
  const duration = (name: string, leastMs = 0) => {
    const ms = parseDuration(values[name]) ?? -1;
    if (ms < leastMs) throw new Error(`--${name} takes a duration such as 2s, of at least ${leastMs}ms.`);
    return ms;
  };
  const among = <T extends string>(name: string, known: readonly T[]) => {
    const chosen: string[] = values[name].split(",");
    const unknown = chosen.find((each) => !known.includes(each as T));
    if (unknown !== undefined) throw new Error(`--${name} takes some of ${known.join()}, not "${unknown}".`);
    return known.filter((each) => chosen.includes(each));
  };
  const small = count("small", 100);
  return {
    sections: among("only", SECTIONS),
    ack: ackOf(values.ack, values["ack-crds"]),
    ackWorkers: count("ack-workers"),
    routes: count("routes", 100),
    kinds: among("kinds", KINDS),
    small,
    large: count("large", small),
    polls: count("polls", 3),
    edits: count("edits"),
    creates: count("creates"),
    starts: count("starts"),
    smallPollMs: duration("small-poll", 500),
    largePollMs: duration("large-poll", 500),
    editPollMs: duration("edit-poll", 500),
    editGapMs: duration("edit-gap"),
    awsLatencyMs: duration("aws-latency"),
    secrets: !values["without-secrets"],
    nodeFlags: [...(values["without-image-flags"] ? [] : NODE_FLAGS), ...values["node-flag"]],
    nodeEnvironment: values["without-image-flags"] ? {} : NODE_ENVIRONMENT,
    providerArgs: values["provider-arg"],
    profile: values.profile,
    out: values.out,
  };
}
