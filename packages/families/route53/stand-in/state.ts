import { randomBytes } from "node:crypto";
import type * as sdk from "@aws-sdk/client-route-53";
import { AwsError, type Inventory, type Mends, type Wait } from "@hawser/stand-in";

export type Route53Mends = Mends<sdk.Route53, State>;
export type Route53Inventory = Inventory<sdk.Route53, State>;

/** What moto does not keep of a zone, or keeps wrongly. */
export interface Zone {
  id: string;
  /** With its final dot. */
  name: string;
  isPrivate: boolean;
  delegation: sdk.DelegationSet;
  records: sdk.ResourceRecordSet[];
  authorized: sdk.VPC[];
  isSigned: boolean;
  recovery?: { on: boolean; change: Wait };
}

export const invalid = (message: string): AwsError => new AwsError("InvalidInput", message);

export const bare = (id = ""): string => id.split("/").at(-1) ?? "";

export const newId = (prefix: string): string => prefix + randomBytes(8).toString("hex").toUpperCase();

export const accepted = (): { ChangeInfo: sdk.ChangeInfo } => ({
  ChangeInfo: { Id: `/change/${newId("C")}`, Status: "PENDING", SubmittedAt: new Date() },
});

/** The rest of a listing that has one page. */
export const WHOLE = { IsTruncated: false, MaxItems: 100 };

/** As AWS returns it. */
export function respelt(name = ""): string {
  const octal = (character: string): string => `\\${character.charCodeAt(0).toString(8).padStart(3, "0")}`;
  return name
    .toLowerCase()
    .replace(/[^a-z\d_.\\-]/g, octal)
    .replace(/\.?$/, ".");
}

class Store<T> extends Map<string, T> {
  readonly #notFound: string;

  constructor(notFound: string) {
    super();
    this.#notFound = notFound;
  }

  need(id: string | undefined): T {
    const item = this.get(bare(id));
    if (item === undefined) throw new AwsError(this.#notFound, `Nothing has the id ${bare(id)}.`);
    return item;
  }
}

export class State {
  readonly zones = new Store<Zone>("NoSuchHostedZone");
  readonly delegationSets = new Store<sdk.DelegationSet>("NoSuchDelegationSet");
  readonly healthChecks = new Store<sdk.HealthCheck>("NoSuchHealthCheck");
  /** Each policy's versions, oldest first. */
  readonly policies = new Store<sdk.TrafficPolicy[]>("NoSuchTrafficPolicy");
  readonly instances = new Store<sdk.TrafficPolicyInstance & { change: Wait }>("NoSuchTrafficPolicyInstance");
  /** By the id of a zone or a health check. */
  readonly tags = new Map<string, Record<string, string>>();
  readonly #references = new Set<string>();

  /** A reference outlives what it made. `code` is the error for one that comes again. */
  checkUnspent(code: string, reference = ""): void {
    if (this.#references.has(`${code} ${reference}`)) throw new AwsError(code, "That caller reference has been used.");
  }

  spend(code: string, reference = ""): void {
    this.checkUnspent(code, reference);
    this.#references.add(`${code} ${reference}`);
  }
}
