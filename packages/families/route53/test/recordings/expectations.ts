import type { Expectations } from "@hawser/testkit";

/** One recorder puts `<placeholders>` in place of names, and one word in place of a list of servers. */
function restored(member: string, value: unknown) {
  if (typeof value !== "string") return value;
  if (member === "NameServers") return ["ns-0.awsdns-00.com"];
  return value
    .replace("datetime", "2024-01-01T00:00:00.000Z")
    .replace("<region>", "us-east-1")
    .replace(/<(zone_name|record-name):\d+>/, "example.com.")
    .replace(/<([\w-]+)(?::(\d+))?>/g, "$1$2");
}

const bare = (id: string) => id.split("/").at(-1)!;
const isZonesOwn = ({ Type }) => Type === "NS" || Type === "SOA";
const MADE_UP_ZONE = "Z1";

export default {
  restore: (response) => JSON.parse(JSON.stringify(response), restored),
  describedIn(kind, { operation, response }) {
    // A zone's own name servers are no reusable set.
    if (kind === "DelegationSet" && !response.DelegationSet?.Id) return [];
    if (kind !== "Record") return undefined;
    // A listing does not say which zone it is of, but its SOA record has the name.
    const sets = operation === "ListResourceRecordSets" ? response.ResourceRecordSets : [];
    const zoneName = sets.find(({ Type }) => Type === "SOA")?.Name;
    return sets.map((set) => ({
      ...set,
      zoneName,
      zoneId: MADE_UP_ZONE,
      RecordId: [MADE_UP_ZONE, set.Name, set.Type, set.SetIdentifier ?? []].flat().join("_"),
    }));
  },
  madeUpParents: { Zone: ({ zoneName }) => ({ Id: MADE_UP_ZONE, Name: zoneName, CallerReference: "made-up" }) },
  whyNotImported: (value) =>
    value.zoneName === value.Name && isZonesOwn(value) ? "it comes with its zone" : undefined,
  wellFormedIds: { Record: "any_www_A" },
  zeroIsAChoice: /\.(ttl|weight|evaluateTargetHealth)$/,
  answer({ operation, subject }, usual) {
    const zone = subject.parent ?? subject;
    // The id is asked for without its path.
    return operation === "GetHostedZone"
      ? { ...zone.beside, HostedZone: { ...zone.value, Id: `/hostedzone/${bare(zone.value.Id)}` } }
      : usual();
  },
} satisfies Expectations;
