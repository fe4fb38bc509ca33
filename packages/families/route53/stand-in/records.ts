/** moto takes a second record of one name, deletes by set identifier across names, and drops two routing policies. */
import { isDeepStrictEqual } from "node:util";
import type { Change, ResourceRecordSet } from "@aws-sdk/client-route-53";
import { AwsError } from "@hawser/stand-in";
import { accepted, invalid, respelt, type Route53Inventory, type Route53Mends, type Zone } from "./state.ts";

type RecordSet = Partial<ResourceRecordSet>;

const POLICIES = [
  ...(["CidrRoutingConfig", "Failover", "GeoLocation", "GeoProximityLocation"] as const),
  ...(["Region", "MultiValueAnswer", "Weight"] as const),
];

const refused = (why: string): AwsError => new AwsError("InvalidChangeBatch", `[${why}]`);
const policiesOf = (set: RecordSet): string[] => POLICIES.filter((member) => set[member] !== undefined);

/** By the name with its labels reversed, and then the type and the set identifier. */
const orderOf = ({ Name = "", Type, SetIdentifier = "" }: RecordSet): string =>
  [`${Name.slice(0, -1).split(".").reverse().join(".")}.`, Type ?? "", SetIdentifier].join("\0");

function stored({ Name, AliasTarget: alias, ...rest }: ResourceRecordSet): ResourceRecordSet {
  return { ...rest, Name: respelt(Name), ...(alias && { AliasTarget: { ...alias, DNSName: respelt(alias.DNSName) } }) };
}

function checkForm(set: ResourceRecordSet, zone: Zone): void {
  const { Name = "", Type, TTL, ResourceRecords = [], AliasTarget, SetIdentifier } = set;
  const isPlain = TTL !== undefined && ResourceRecords.length > 0;
  if (AliasTarget ? TTL !== undefined || ResourceRecords.length > 0 : !isPlain)
    throw invalid("A record set has either an alias target, or a TTL and values.");
  if (policiesOf(set).length !== (SetIdentifier === undefined ? 0 : 1))
    throw invalid("A set identifier goes with exactly one routing policy.");
  if (!`.${Name}`.endsWith(`.${zone.name}`)) throw refused(`${Name} is not in the zone ${zone.name}`);
  if (Type === "TXT" && !ResourceRecords.every(({ Value = "" }) => /^".*"$/s.test(Value)))
    throw refused("A text value must be in quotes");
}

function checkNeighbours(set: ResourceRecordSet, others: ResourceRecordSet[]): void {
  for (const other of others.filter(({ Name }) => Name === set.Name)) {
    if (
      other.Type === set.Type ? policiesOf(other)[0] !== policiesOf(set)[0] : [other.Type, set.Type].includes("CNAME")
    )
      throw refused(`${set.Name ?? ""} has a record set that this one conflicts with`);
  }
}

const valuesIn = ({ ResourceRecords = [] }: RecordSet): string[] => ResourceRecords.map(({ Value = "" }) => Value);
const contentOf = (set: RecordSet): object => ({ ...set, ResourceRecords: valuesIn(set).sort() });

function applied(
  records: ResourceRecordSet[],
  { Action, ResourceRecordSet: given }: Change,
  zone: Zone,
): ResourceRecordSet[] {
  const set = stored(given as ResourceRecordSet);
  checkForm(set, zone);
  const old = records.find((each) => orderOf(each) === orderOf(set));
  const others = records.filter((each) => each !== old);
  if (old?.TrafficPolicyInstanceId) throw refused("The record set belongs to a traffic policy instance");
  if (Action === "DELETE") {
    if (!old) throw refused("The record set to delete was not found");
    if (!isDeepStrictEqual(contentOf(old), contentOf(set))) throw refused("The record set to delete has other values");
    return others;
  }
  if (old && Action === "CREATE") throw refused("The record set to create already exists");
  checkNeighbours(set, others);
  return [...others, set];
}

/** All of the changes are made, or none. */
function change(zone: Zone, changes: Change[]): void {
  const values = changes.flatMap(({ ResourceRecordSet = {} }) => valuesIn(ResourceRecordSet));
  if (values.length > 1000 || values.join("").length > 32_000) throw refused("The batch is too large");
  const records = changes.reduce((all, each) => applied(all, each, zone), zone.records);
  for (const type of ["NS", "SOA"]) {
    if (!records.some(({ Name, Type }) => Name === zone.name && Type === type))
      throw refused(`A zone must keep its own ${type} record`);
  }
  zone.records = records;
}

const isChosen = ({ Name, Type, TrafficPolicyInstanceId }: RecordSet, zone: Zone): boolean =>
  !TrafficPolicyInstanceId && !(Name === zone.name && (Type === "NS" || Type === "SOA"));

export const recordInventory: Route53Inventory = {
  Record: {
    of: "Zone",
    operations: /RecordSets$/,
    list({ state }, { id }) {
      const zone = state.zones.need(id);
      return zone.records
        .filter((set) => isChosen(set, zone))
        .map(({ Name = "", Type, SetIdentifier }) => ({
          id: [id, Name.slice(0, -1), Type, SetIdentifier ?? []].flat().join("_"),
          name: Name,
        }));
    },
  },
};

export const recordMends: Route53Mends = {
  ChangeResourceRecordSets({ HostedZoneId, ChangeBatch }, { state }) {
    change(state.zones.need(HostedZoneId), ChangeBatch?.Changes ?? []);
    return accepted();
  },
  ListResourceRecordSets(input, { state }) {
    const { StartRecordName: name, StartRecordType: Type, StartRecordIdentifier: SetIdentifier } = input;
    if (Type && !name) throw invalid("A start type needs a start name.");
    const start = name ? orderOf({ Name: respelt(name), Type, SetIdentifier }) : "";
    const MaxItems = Math.min(input.MaxItems ?? 300, 300);
    const rest = state.zones
      .need(input.HostedZoneId)
      .records.filter((set) => orderOf(set) >= start)
      .sort((a, b) => (orderOf(a) < orderOf(b) ? -1 : 1));
    const next = rest[MaxItems];
    return {
      ...{ ResourceRecordSets: rest.slice(0, MaxItems), MaxItems, IsTruncated: next !== undefined },
      ...{ NextRecordName: next?.Name, NextRecordType: next?.Type, NextRecordIdentifier: next?.SetIdentifier },
    };
  },
};
