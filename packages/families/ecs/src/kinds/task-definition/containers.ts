/** Compares containerDefinitions by meaning, with what ECS fills in or reorders taken out of both sides. */
import { stableJson } from "@hawser/binding";
import { asFields, asList, asText, type Fields, isFields, pickBy } from "@hawser/runtime";

/** Maps whose keys are the user's own, where letter case and empty values matter. */
const FREE_MAPS = new Set(["dockerlabels", "options"]);
const UNORDERED = new Set(["environment", "secrets"]);
const DEFAULTS: Record<string, Fields> = {
  container: { essential: true, cpu: 0, versionconsistency: "enabled" },
  portmappings: { protocol: "tcp", hostport: 0 },
  healthcheck: { interval: 30, retries: 3, timeout: 5, startperiod: 0 },
  environment: { value: "" },
  mountpoints: { readonly: false },
  volumesfrom: { readonly: false },
  restartpolicy: { restartattemptperiod: 300 },
};
/** ECS gives this to a log router that names none. */
const FIRELENS_USER = "0";

const isBlank = (value: unknown): boolean =>
  value === null || (typeof value === "object" && Object.keys(value).length === 0);

/** Namesakes keep their order, since the last of two variables wins. */
function byName(items: unknown[]): unknown[] {
  const nameOf = (item: unknown): string => String(asFields(item).name);
  return items.toSorted((a, b) => Number(nameOf(a) > nameOf(b)) - Number(nameOf(a) < nameOf(b)));
}

function normalize(value: unknown, role: string, hostPortFollows: boolean): unknown {
  if (Array.isArray(value)) {
    const items = value.filter((item) => !isBlank(item)).map((item) => normalize(item, role, hostPortFollows));
    return role === "container" || UNORDERED.has(role) ? byName(items) : items;
  }
  if (role === "protocol" && typeof value === "string") return value.toLowerCase();
  if (!isFields(value) || FREE_MAPS.has(role)) return value;
  const entries = Object.entries(value).map(([key, item]): [string, unknown] => {
    const name = key.toLowerCase();
    return [name, normalize(item, name, hostPortFollows)];
  });
  const block = Object.fromEntries(entries);
  const defaults = DEFAULTS[role] ?? {};
  const implied = (name: string): boolean =>
    (name === "hostport" && hostPortFollows && block.hostport === block.containerport) ||
    (name === "user" &&
      block.user === FIRELENS_USER &&
      block.firelensconfiguration !== undefined &&
      !isBlank(block.firelensconfiguration));
  return pickBy(block, (item, name) => !isBlank(item) && item !== defaults[name] && !implied(name));
}

export function sameContainers(want: unknown, have: unknown, sides: { have: { networkMode?: string } }): boolean {
  const hostPortFollows = ["awsvpc", "host"].includes(sides.have.networkMode ?? "");
  const canonical = (text: unknown): string =>
    stableJson(normalize(asList(JSON.parse(asText(text)?.trim() ?? "[]")), "container", hostPortFollows));
  return canonical(want) === canonical(have);
}
