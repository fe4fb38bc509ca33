/** One public zone, whose records follow the stand-in's rules, with no server. */
import type { BoundKind } from "@hawser/binding";
import { AwsError } from "@hawser/stand-in";
import { refusal, Scripted } from "../../../../test/simulation/mapper/scripted.ts";
import { recordMends } from "../stand-in/records.ts";
import { State, type Zone } from "../stand-in/state.ts";

export const plain = (Name: string, Type = "A", ...values: string[]): any => ({
  ...{ Name, Type, TTL: 300 },
  ResourceRecords: (values.length > 0 ? values : ["192.0.2.9"]).map((Value) => ({ Value })),
});

export function scriptedZone(kind: BoundKind, ...others: object[]) {
  const state = new State();
  const own = [plain("example.com.", "NS", "ns-0.awsdns-00.com."), plain("example.com.", "SOA", "ns-0 1")];
  const zone = { id: "Z1", name: "example.com.", records: [...own, ...others], isSigned: false } as Zone;
  state.zones.set(zone.id, zone);
  const calls: string[] = [];
  const answers: Record<string, (input: any, context: any) => unknown> = {
    ...(recordMends as object),
    GetHostedZone: ({ Id }) => ({
      HostedZone: {
        Id: "/hostedzone/Z1",
        Name: zone.name,
        ResourceRecordSetCount: state.zones.need(Id).records.length,
      },
    }),
    GetDNSSEC: () => ({ Status: { ServeSignature: zone.isSigned ? "SIGNING" : "NOT_SIGNING" } }),
    DisableHostedZoneDNSSEC: () => void (zone.isSigned = false),
    DeleteHostedZone() {
      if (zone.records.length > 2 || zone.isSigned) throw refusal("HostedZoneNotEmpty");
      state.zones.clear();
    },
  };
  const answering = (operation: string) => (input: object) => {
    calls.push(operation);
    try {
      // As over the wire, which drops what is undefined.
      return answers[operation]!(JSON.parse(JSON.stringify(input)), { state });
    } catch (error) {
      throw error instanceof AwsError ? refusal(error.code, error.message) : error;
    }
  };
  const s = new Scripted(kind, Object.fromEntries(Object.keys(answers).map((name) => [name, answering(name)])));
  return {
    ...{ s, zone, calls },
    exists: () => state.zones.size > 0,
    /** All but the zone's own two. */
    records: () => zone.records.filter((set) => !own.includes(set)),
    batches: (): any[][] =>
      s.writes.flatMap(({ ChangeResourceRecordSets: input }) => (input ? [input.ChangeBatch.Changes] : [])),
  };
}
