/** The calls that the replay answers, with the limits of AWS's API reference. */
import { AwsError, page } from "@hawser/stand-in";
import { sizes as RDS_PAGES } from "../../../packages/families/rds/stand-in/listing.ts";
import { now } from "../arithmetic.ts";
import type { Account, Entry } from "./account.ts";

const MOST_FILTER_VALUES = 100;
const MOST_SERVICES = 10;
const GATEWAY_PAGES = { least: 1, most: 100, usual: 25, errorCode: "BadRequestException" };

/** Takes the decoded input, and returns the response's body. */
type Operation = (account: Account, input: any, isRetry: boolean) => string;

const element = (name: string, content: string | undefined) =>
  content === undefined ? "" : `<${name}>${content}</${name}>`;

const xmlResponse = (operation: string, result: string) =>
  element(`${operation}Response`, element(`${operation}Result`, result));

function existing(account: Account, kind: string, parent: string, name: string) {
  const entry = account.find(kind, parent, name);
  if (entry) return entry;
  throw new AwsError(kind === "Instance" ? "DBInstanceNotFoundFault" : "NotFoundException", `No ${kind} ${name}.`, 404);
}

function passing(account: Account, { Name, Values = [] }: { Name: string; Values?: string[] }) {
  const member = ({ "dbi-resource-id": "id", "db-instance-id": "alias" } as const)[Name];
  if (!member) throw new AwsError("InvalidParameterValue", `Unrecognized filter name: ${Name}`);
  if (Values.length === 0 || Values.length > MOST_FILTER_VALUES) {
    throw new AwsError("InvalidParameterValue", `A filter takes 1 to ${MOST_FILTER_VALUES} values.`);
  }
  const named = (value: string) => account.find("Instance", "", value);
  return [...new Set(Values)].flatMap((value) => (named(value)?.[member] === value ? named(value)! : []));
}

const DescribeDBInstances: Operation = (account, { DBInstanceIdentifier, Filters = [], Marker, MaxRecords }) => {
  const narrowed: Entry[][] = Filters.map((filter) => passing(account, filter));
  if (DBInstanceIdentifier) narrowed.push([existing(account, "Instance", "", DBInstanceIdentifier)]);
  const [first = account.all("Instance", ""), ...others] = narrowed;
  const matching = first.filter((entry) => others.every((each) => each.includes(entry)));
  const { items, next } = page(matching, ({ alias }) => alias!, RDS_PAGES, { token: Marker, size: MaxRecords });
  // It moves by itself in AWS, and must not stir a provider into writing.
  const restorable = `<LatestRestorableTime>${new Date().toISOString()}`;
  const bodies = account.serve(items).map((body) => body.replace(/<LatestRestorableTime>[^<]*/, restorable));
  return xmlResponse("DescribeDBInstances", element("Marker", next) + element("DBInstances", bodies.join("")));
};

const ModifyDBInstance: Operation = (account, { DBInstanceIdentifier, ApplyImmediately: _, ...changes }) => {
  account.modified[DBInstanceIdentifier] ??= now();
  const entry = existing(account, "Instance", "", DBInstanceIdentifier);
  for (const [member, value] of Object.entries(changes)) {
    const current = new RegExp(`(?<=<${member}>)[^<]*(?=</${member}>)`);
    if (current.test(entry.body)) entry.body = entry.body.replace(current, String(value));
    else account.counts.unsupported.push(`ModifyDBInstance with ${member}`);
  }
  return xmlResponse("ModifyDBInstance", entry.body);
};

const TAG_LIST = /(?<=<TagList>).*(?=<\/TagList>)/s;
const tagsIn = ({ body }: Entry) => TAG_LIST.exec(body)![0].match(/<Tag>.*?<\/Tag>/gs) ?? [];

function retag(entry: Entry, added: { Key: string; Value: string }[], removed: string[]) {
  const keys = [...removed, ...added.map(({ Key }) => Key)];
  const kept = tagsIn(entry).filter((tag) => !keys.some((key) => tag.includes(element("Key", key))));
  const fresh = added.map(({ Key, Value }) => element("Tag", element("Key", Key) + element("Value", Value)));
  entry.body = entry.body.replace(TAG_LIST, () => [...kept, ...fresh].join(""));
}

const byArn = (account: Account, arn: string) => existing(account, "Instance", "", arn.split(":").at(-1)!);

/** The database is available at once, so that only the controller takes time. */
const CreateDBInstance: Operation = (account, { DBInstanceIdentifier: name, Tags = [] }, isRetry) => {
  const made = account.find("Instance", "", name);
  // On loopback, Go's SDK now and then sends a call again. RDS's refusal would make ACK give the object up for good.
  if (made && isRetry) return xmlResponse("CreateDBInstance", made.body);
  const entry = account.create("Instance", "", name);
  if (!entry) throw new Error(`a second or unexpected CreateDBInstance of ${name}`);
  entry.body = entry.body.replace(TAG_LIST, "");
  retag(entry, Tags, []);
  return xmlResponse("CreateDBInstance", entry.body);
};

const RemoveTagsFromResource: Operation = (account, { ResourceName, TagKeys }) => {
  retag(byArn(account, ResourceName), [], TagKeys);
  return xmlResponse("RemoveTagsFromResource", "");
};

const ListTagsForResource: Operation = (account, { ResourceName }) =>
  xmlResponse("ListTagsForResource", element("TagList", tagsIn(byArn(account, ResourceName)).join("")));

const DescribeServices: Operation = (account, { cluster = "default", services, include = [] }) => {
  if (services.length > MOST_SERVICES) {
    throw new AwsError("InvalidParameterException", `At most ${MOST_SERVICES} services can be described at once.`);
  }
  const parent = cluster.split("/").at(-1);
  if (account.all("Service", parent).length === 0) throw new AwsError("ClusterNotFoundException", "No such cluster.");
  const named = (name: string) => account.find("Service", parent, name.split("/").at(-1)!);
  const failures = services.filter((name) => !named(name)).map((arn) => ({ arn, reason: "MISSING" }));
  const bodies = account
    .serve(services.flatMap((name) => named(name) ?? []))
    .map((body) => (include.includes("TAGS") ? body : JSON.stringify({ ...JSON.parse(body), tags: undefined })));
  return `{"services":[${bodies.join()}],"failures":${JSON.stringify(failures)}}`;
};

function gatewayPage(account: Account, entries: Entry[], { MaxResults, NextToken }) {
  const size = MaxResults === undefined ? undefined : Math.min(Number(MaxResults), GATEWAY_PAGES.most);
  const { items, next } = page(entries, ({ id }) => id, GATEWAY_PAGES, { token: NextToken, size });
  return `{"items":[${account.serve(items).join()}]${next ? `,"nextToken":"${next}"` : ""}}`;
}

const UpdateRoute: Operation = (account, { ApiId, RouteId, OperationName, ...others }) => {
  const entry = existing(account, "Route", ApiId, RouteId);
  account.modified[entry.alias!] ??= now();
  for (const member of Object.keys(others)) account.counts.unsupported.push(`UpdateRoute with ${member}`);
  return (entry.body = JSON.stringify({ ...JSON.parse(entry.body), operationName: OperationName }));
};

export const operations: Record<string, Operation | undefined> = {
  DescribeDBInstances,
  CreateDBInstance,
  ModifyDBInstance,
  RemoveTagsFromResource,
  ListTagsForResource,
  DescribeBlueGreenDeployments: () => xmlResponse("DescribeBlueGreenDeployments", element("BlueGreenDeployments", "")),
  DescribeServices,
  UpdateRoute,
  GetApi: (account, { ApiId }) => existing(account, "API", "", ApiId).body,
  GetApis: (account, input) => gatewayPage(account, account.all("API", ""), input),
  GetRoute: (account, { ApiId, RouteId }) => account.serve([existing(account, "Route", ApiId, RouteId)])[0]!,
  GetRoutes: (account, input) =>
    gatewayPage(account, account.all("Route", existing(account, "API", "", input.ApiId).id), input),
  GetCallerIdentity: (account) => existing(account, "Identity", "", "caller").body,
};
