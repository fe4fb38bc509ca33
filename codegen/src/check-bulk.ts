import type { KindConfig, Table } from "@hawser/binding";
import { operationOf } from "./bind/calls.ts";
import type { SdkFacts } from "./facts.ts";

function* checkInput(sdk: SdkFacts, operation: string, sent: object = {}): Generator<string> {
  const { name, input } = operationOf(sdk, operation);
  for (const member of Object.keys(sent)) {
    if (!(member in input.members())) yield `bulk sends ${member}, which ${name} does not take`;
  }
}

/** A bulk read that the SDK cannot express would only fail at run time. */
export function* checkBulk(
  { bulk, hooks, externalName }: KindConfig,
  { read, list }: Table,
  sdk: SdkFacts,
): Generator<string> {
  if ((bulk?.by === "hook") !== (hooks?.readMany !== undefined)) yield "byReadMany and the readMany hook go together";
  if (!bulk || bulk.by === "hook") return;
  const returnsList = read.item.at(-1) === "0";
  if (bulk.by === "listing") {
    if (!list && !returnsList) yield "bulk by listing needs a list call, or a read that returns a list";
    yield* checkInput(sdk, (list ?? read).name, bulk.with);
    return;
  }
  if (bulk.by === "partialListing") {
    if (read.item.length !== 1 || read.match) yield "bulk by partial listing needs a read that returns one resource";
    yield* checkInput(sdk, bulk.operation, bulk.with);
    const items = operationOf(sdk, bulk.operation).output.members()[bulk.items]?.type;
    const shown = items?.is === "list" && items.of.is === "struct" ? items.of.members() : {};
    for (const member of [externalName.id, ...bulk.shows]) {
      if (!(member in shown)) yield `bulk needs ${member} in the ${bulk.items} of ${bulk.operation}`;
    }
    return;
  }
  const member = bulk.member ?? "Filters";
  if (operationOf(sdk, read.name).input.members()[member]?.type.is !== "list") {
    yield `bulk by ${bulk.by} needs a list ${member} in the input of ${read.name}`;
  }
  if (!returnsList) yield `bulk by ${bulk.by} needs a read that returns a list, and ${read.name} does not`;
  if (!Number.isInteger(bulk.size) || bulk.size < 1) yield "the size of bulk must be a whole number above 0";
}
