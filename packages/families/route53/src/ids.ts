/** Route 53 returns some ids as paths, such as `/hostedzone/Z1`, and takes them in either form. */
import { exact, type Template } from "@hawser/binding";
import { asText } from "@hawser/runtime";

export const bareId = (id: unknown): string => (asText(id) ?? "").replace(/^\/?(hostedzone|delegationset)\//, "");

export const spelledBare: Template = { parse: (name) => ({ id: bareId(name) }), render: ({ id = "" }) => id };

export const sameId = exact((want: unknown, have: unknown) => bareId(want) === bareId(have));

/** For the field that names the zone which a resource is in. */
export const inZone = { sdk: "HostedZoneId", same: sameId, meaning: bareId };

/** Reads the `arn` field. Route 53's have neither a region nor an account. */
export const arnAs =
  (type: string) =>
  ({ partition, resource }: { partition: string; resource: { Id?: string | undefined } }): string =>
    `arn:${partition}:route53:::${type}/${bareId(resource.Id)}`;
