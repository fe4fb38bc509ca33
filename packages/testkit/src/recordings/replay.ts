/** One family's recordings, ready to be served. */
import { type Family, parentsOf } from "@hawser/binding";
import type { Model } from "@hawser/stand-in";
import { AwsReader } from "../../../../apps/cli/src/aws/reader.ts";
import { holding } from "./answers.ts";
import { type Description, descriptionsIn, idOf, regionOf, type Sort, sortsOf } from "./descriptions.ts";
import type { Expectations } from "./expectations.ts";
import type { Recording } from "./folder.ts";
import type { Answerer, ReplayServer } from "./server.ts";

export interface Result {
  family: string;
  /** Of a description that is not imported: the first kind that could hold it. */
  kinds: string[];
  check: "imported" | "not imported" | "input" | "error";
  name: string;
  problems: string[];
}

export class Replay {
  readonly server: ReplayServer;
  readonly family: Family;
  readonly recordings: Recording[];
  readonly model: Model;
  readonly expected: Expectations;
  readonly sorts: Sort[];
  readonly descriptions: Description[];

  constructor(server: ReplayServer, family: Family, model: Model, expected: Expectations, recordings: Recording[]) {
    this.server = server;
    this.family = family;
    this.expected = expected;
    this.recordings = recordings.map((each) => ({
      ...each,
      response: expected.restore?.(each.response) ?? each.response,
    }));
    this.model = model;
    this.sorts = sortsOf(family, expected);
    this.descriptions = descriptionsIn(this.model, this.sorts, this.recordings);
  }

  /** For a spec or a place. */
  regionField(region: string): Record<string, string> {
    return this.family.profile?.regionless ? {} : { region };
  }

  /** Each use has its own connector, and so its own share of the rate limits. */
  answering<T>(answerer: Answerer, work: (aws: AwsReader) => Promise<T>): Promise<T> {
    return AwsReader.use(this.server.open(answerer), [], work);
  }

  holding<T>(description: Description, work: (aws: AwsReader) => Promise<T>): Promise<T> {
    const ownCalls = this.family.kinds.flatMap(({ table }) => [table.read.name, table.list?.name ?? []].flat());
    return this.answering(holding(description, this.recordings, new Set(ownCalls)), work);
  }

  /** The provider's own read of the described resource. */
  async read(aws: AwsReader, description: Description, bound = description.sort.main) {
    const region = regionOf(description);
    const place: Record<string, string> = this.regionField(region);
    let { parent } = description;
    for (const field of parentsOf(description.sort.main.config).toReversed()) {
      if (parent) place[field] = idOf(parent);
      parent = parent?.parent;
    }
    // A setting's place is the resource that it is on.
    if (bound.config.externalName.template) place[parentsOf(bound.config)[0]!] = idOf(description);
    const address = this.expected.addressOf?.(bound.table.kind, description.value);
    const external = await aws.external(this.family, bound, region);
    return external.read({ ...place, ...address?.place }, address?.id ?? idOf(description));
  }
}
