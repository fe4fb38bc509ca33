/** The networks, records, roles, keys and buckets of the `families` section, made from their kinds' examples. */
import type { Family } from "@hawser/catalog";
import { exampleOf } from "@hawser/testkit";
import { range } from "../arithmetic.ts";

/** Has the kind as its value, so that a shard can be made to poll one kind alone. */
export const KIND_LABEL = "hawser.dev/benchmark-kind";

const PER_NETWORK = { Subnet: 6, SecurityGroup: 4, SecurityGroupRule: 8, Route: 5 };
const OBJECTS_PER_NETWORK = 25;
const RECORDS_PER_NETWORK = 5;

function variantOf(family: Family, kind: string, name: string, changes: object) {
  const { apiVersion, spec } = exampleOf(`${family}/${kind}`).subject;
  const metadata = { name, labels: { [KIND_LABEL]: kind } };
  return { apiVersion, kind, metadata, spec: { forProvider: { ...spec.forProvider, ...changes } } };
}

/** A VPC and what is in it, each kind after those that it refers to. */
function networkAt(network: number) {
  const name = `network-${network}`;
  const several = (kind: keyof typeof PER_NETWORK, changes: (index: number) => object) =>
    range(0, PER_NETWORK[kind]).map((index) => variantOf("ec2", kind, `${name}-${index}`, changes(index)));
  const vpcIdRef = { name };
  return [
    variantOf("ec2", "VPC", name, {}),
    variantOf("ec2", "RouteTable", name, { vpcIdRef, vpcIdSelector: undefined }),
    ...several("Subnet", (index) => ({ vpcIdRef, cidrBlock: `10.0.${index}.0/24` })),
    ...several("SecurityGroup", (index) => ({ vpcIdRef, name: `${name}-${index}` })),
    ...several("SecurityGroupRule", (index) => ({
      securityGroupIdRef: { name: `${name}-${index % PER_NETWORK.SecurityGroup}` },
      ...{ fromPort: 8000 + index, toPort: 8000 + index },
    })),
    ...several("Route", (index) => ({ routeTableIdRef: { name }, destinationCidrBlock: `172.16.${index}.0/24` })),
  ];
}

/** By family. ec2 gets `objects`, and the others a few for each of its networks. */
export function fleetOf(objects: number) {
  const networks = range(0, Math.ceil(objects / OBJECTS_PER_NETWORK));
  const oneEach = (family: Family, kind: string) =>
    networks.map((index) => variantOf(family, kind, `shop-${index}`, {}));
  const records = range(0, networks.length * RECORDS_PER_NETWORK).map((index) =>
    variantOf("route53", "Record", `host-${index}`, { name: `host-${index}.example.com` }),
  );
  return {
    ec2: networks.flatMap(networkAt),
    route53: [...exampleOf("route53/Record").needs, ...records],
    iam: oneEach("iam", "Role"),
    kms: oneEach("kms", "Key"),
    s3: oneEach("s3", "Bucket"),
  };
}
