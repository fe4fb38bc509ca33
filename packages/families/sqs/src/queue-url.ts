/** A queue has a URL on each of SQS's hosts, and one ARN. The ARN is therefore what identifies it. */
import { exact, type Template } from "@hawser/binding";
import { asText } from "@hawser/runtime";

const ARN = /^arn:[\w-]+:sqs:(?<region>[\w-]+):(?<account>\d+):(?<name>[\w.-]+)$/;
const URL_PARTS = /^https?:\/\/(?<host>[^/]+)\/(?<account>\d+)\/(?<name>[\w.-]+)\/?$/i;
/** The usual, FIPS, dual-stack and VPC endpoints, and the two older forms. */
const HOSTS = [
  /^(?:[\w-]+\.)?sqs(?:-fips)?\.(?<region>[\w-]+)\.(?:(?:vpce\.)?amazonaws\.com(?:\.cn)?|api\.aws|api\.amazonwebservices\.com\.cn)$/,
  /^(?:(?<region>[\w-]+)\.)?queue\.amazonaws\.com(?:\.cn)?$/,
];

/** Undefined for a URL on any other host, such as an emulator's. */
function partsOf(urlOrArn: string): Partial<Record<"region" | "account" | "name", string>> | undefined {
  const { host, ...path } = URL_PARTS.exec(urlOrArn)?.groups ?? {};
  if (host === undefined) return ARN.exec(urlOrArn)?.groups;
  const known = HOSTS.map((form) => form.exec(host.toLowerCase().replace(/:443$/, ""))).find(Boolean);
  return known ? { ...path, region: known.groups?.region ?? "us-east-1" } : undefined;
}

export const regionOf = (urlOrArn: string): string | undefined => partsOf(urlOrArn)?.region;

/** One text for every spelling of a queue: its ARN, or on a host that is not AWS's the URL itself. */
export function queueIdOf(urlOrArn: string): string {
  const { region, account = "", name = "" } = partsOf(urlOrArn) ?? {};
  if (region === undefined) return urlOrArn;
  const partition = region.startsWith("cn-") ? "aws-cn" : region.startsWith("us-gov-") ? "aws-us-gov" : "aws";
  return `arn:${partition}:sqs:${region}:${account}:${name}`;
}

export function urlOf(urlOrArn: string): string {
  const { region, account = "", name = "" } = partsOf(urlOrArn) ?? {};
  if (region === undefined) return urlOrArn;
  return `https://sqs.${region}.amazonaws.com${region.startsWith("cn-") ? ".cn" : ""}/${account}/${name}`;
}

export const isUrl = (text: string): boolean => /^https?:\/\//i.test(text);

export const nameInUrl = (url: string): string => url.split("/").findLast(Boolean) ?? "";

export const sameQueue = exact(
  (want: unknown, have: unknown): boolean => queueIdOf(asText(want) ?? "") === queueIdOf(asText(have) ?? ""),
);

/** SQS ignores a URL's host, so its region must be the one that is called, or a namesake would answer. */
export const queueUrls: Template = {
  render: ({ id = "" }) => urlOf(id),
  parse(text) {
    const region = regionOf(text);
    return region === undefined ? undefined : { region, id: queueIdOf(text) };
  },
};
