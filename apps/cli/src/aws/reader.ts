import { AwsError } from "@hawser/aws";
import { type BoundKind, type Discovery, type Family, managedKind, Survey, ParentLocks } from "@hawser/binding";
import type { SurveyOptions } from "@hawser/binding";
import { createMetrics, type External, type Host, type ManagedKind, parseOptions } from "@hawser/runtime";
import type { Connection } from "@hawser/runtime";
import { discoveryModules } from "../../generated/discoveries.ts";
import type { Ambient } from "./ambient.ts";
import { remembered } from "./memo.ts";
import { ReadOnlyConnector } from "./read-only.ts";

export type Peers = Connection["peers"];

/** The providers' kinds, on the user's own credentials and able only to read. */
export class AwsReader {
  readonly settings: Pick<Host, "options" | "metrics">;
  readonly #ambient: Ambient;
  readonly #connectors = new Map<Family, Promise<ReadOnlyConnector>>();

  private constructor(ambient: Ambient, providerArgs: readonly string[]) {
    this.#ambient = ambient;
    this.settings = { options: parseOptions(providerArgs, {}), metrics: createMetrics() };
  }

  /** `providerArgs` are flags that the providers run with. */
  static async use<T>(
    ambient: Ambient,
    providerArgs: readonly string[],
    work: (aws: AwsReader) => Promise<T>,
  ): Promise<T> {
    const aws = new AwsReader(ambient, providerArgs);
    try {
      return await work(aws);
    } finally {
      for (const connector of aws.#connectors.values()) (await connector).close();
    }
  }

  get defaultRegion(): string | undefined {
    return this.#ambient.region;
  }

  async account(family: Family, region: string): Promise<string> {
    try {
      const connector = await this.#connectorOf(family);
      return await (await connector.connect({ region })).accountId();
    } catch (error) {
      throw error instanceof AwsError ? new Error(explain(error), { cause: error }) : error;
    }
  }

  /** One bad region is a problem for what is in it. If all fail, the credentials or the endpoint are at fault. */
  async checkAccess(places: { family: Family; region: string }[]): Promise<void> {
    const distinct = new Map(places.map((place) => [place.region, place.family]));
    const checks = [...distinct].map(([region, family]) => this.account(family, region));
    await Promise.any(checks).catch(() => checks[0]);
  }

  async kind(family: Family, bound: BoundKind): Promise<ManagedKind> {
    return managedKind(bound, await this.#connectorOf(family), this.settings, new ParentLocks());
  }

  /** A line to a kind's resources for which there is no object. */
  async external(family: Family, bound: BoundKind, region: string, peers: Peers = noPeers): Promise<External> {
    return (await this.kind(family, bound)).connect({
      object: { apiVersion: "", kind: bound.table.kind, metadata: { name: "" }, spec: { forProvider: { region } } },
      place: undefined,
      config: {},
      tenantConfig: false,
      readSecret: this.#ambient.readSecret,
      peers,
      assertLeader: () => undefined,
      signal: new AbortController().signal,
    });
  }

  async survey(
    family: Family,
    region: string,
    options: Pick<SurveyOptions, "looksUnder" | "superseded" | "onRead">,
  ): Promise<Survey> {
    const session = await (await this.#connectorOf(family)).connect({ region });
    return new Survey({
      ...options,
      family,
      region,
      discovery: await discoveryOf(family),
      call: (operation, input) => session.call(operation, input, { repeatable: true }),
      externalOf: (bound) => this.external(family, bound, region),
    });
  }

  #connectorOf(family: Family): Promise<ReadOnlyConnector> {
    return remembered(this.#connectors, family, async () => {
      const listings = (await discoveryModules[family.name]?.())?.discovery.commands;
      const sdk = { ...family.sdk, commands: { ...family.sdk.commands, ...listings } };
      return new ReadOnlyConnector({ ...family, sdk }, this.#ambient);
    });
  }
}

const noPeers: Peers = () => Promise.resolve([]);

export async function discoveryOf({ name }: Family): Promise<Discovery> {
  const load = discoveryModules[name];
  if (!load) throw new Error(`${name} resources cannot be listed: the family has no src/tools/discovery.ts`);
  return (await load()).discovery;
}

/** The connector's advice is for a provider's pod and its ProviderConfig. */
function explain({ code, detail, message }: AwsError): string {
  if (code === "InvalidRegion") return detail.replace(/; check its spelling.*/, "");
  if (code !== "NoCredentials") return `cannot reach AWS: ${message}`;
  const cause = detail.slice(detail.indexOf(": ") + 2);
  return `no AWS credentials: set AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY, or name a profile (${cause})`;
}
