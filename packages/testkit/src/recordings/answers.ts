/** An account that holds one described resource, under its parents. */
import { AwsError, type Operation } from "@hawser/stand-in";
import { type Description, idOf, membersOf } from "./descriptions.ts";
import type { Recording } from "./folder.ts";
import type { Answerer } from "./server.ts";

const lineOf = (description?: Description): Description[] =>
  description ? [description, ...lineOf(description.parent)] : [];

/** Whether the request names the resource by any of its ids, or names none. */
function asksFor({ sort, value }: Description, input: any): boolean {
  const members = sort.main.table.read.address.filter(({ from }) => from === "id").map(({ member }) => input[member]);
  const asked = [...members, ...(input.Filters ?? []).map(({ Values }: any) => Values)].flat().filter(Boolean);
  return asked.length === 0 || asked.some((id) => Object.values(value).includes(id));
}

/** A response with `value` at `path`, in which a number or `*` stands for a list. */
function nested([step, ...rest]: string[], value: unknown): any {
  if (step === undefined) return value;
  return /^(\d+|\*)$/.test(step) ? [nested(rest, value)] : { [step]: nested(rest, value) };
}

function asRead({ sort, value, beside }: Description): object {
  const { item, match } = sort.main.table.read;
  if (match) return { [item[0]!]: [value] };
  return { ...(item.length === 1 && beside), ...nested(item, value) };
}

/** A listing of bare ARNs, as in `serviceArns`. */
function arnListing({ name, output }: Operation, held: Description[]): object | undefined {
  const member = [...membersOf(output).keys()].find((each) => each.endsWith("Arns"));
  if (member === undefined || !name.startsWith("List")) return undefined;
  return { [member]: [...new Set(held.flatMap(({ value }) => value[member.slice(0, -1)] ?? []))] };
}

/**
 * What the scenario recorded of tags, parameters and the like. With no requests to go by, that is the response that
 * names the resource, or else the one at its place in the listing.
 */
function sideAnswer(subject: Description, operation: string, recordings: Recording[]): object {
  const responses = recordings
    .filter((each) => each.scenario === subject.recording.scenario && each.operation === operation && each.status < 400)
    .map(({ response }) => response);
  const naming = responses.find((response) => JSON.stringify(response).includes(JSON.stringify(idOf(subject))));
  const { Marker, NextMarker, NextToken, nextToken, IsTruncated, Truncated, ...page } =
    naming ?? responses[subject.position % responses.length] ?? {};
  return page;
}

/** `ownCalls` are the reads and listings of the family's kinds, which must show nothing but what is held. */
export function holding(subject: Description, recordings: Recording[], ownCalls: Set<string>): Answerer {
  const held = lineOf(subject);
  const usual: Answerer = (operation, input) => {
    for (const description of held) {
      const { read, list } = description.sort.main.table;
      if (operation.name === read.name) {
        if (!asksFor(description, input)) throw new AwsError("NotRecorded", `asked for ${JSON.stringify(input)}`);
        return asRead(description);
      }
      if (operation.name === list?.name)
        return { [list.items]: [list.ids ? nested(list.ids.slice(2), idOf(description)) : description.value] };
    }
    const listing = arnListing(operation, held);
    return listing ?? (ownCalls.has(operation.name) ? {} : sideAnswer(subject, operation.name, recordings));
  };
  const { answer } = subject.sort.expected;
  if (!answer) return usual;
  return (operation, input) => answer({ operation: operation.name, input, subject }, () => usual(operation, input));
}
