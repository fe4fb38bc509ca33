/** Drafts that hold the config API to EC2's habits. They ship in no provider, and have not been checked against Terraform. */
import { crc32 } from "node:zlib";
import {
  afterCreate,
  byFilter,
  createOnly,
  defineFamily,
  defineKind,
  fromResource,
  identifierFromProvider,
} from "@hawser/binding";
import { templatedIdentifier, via, writeOnly } from "@hawser/binding";

export const ec2 = defineFamily({
  name: "ec2",
  sdk: { package: "@aws-sdk/client-ec2", client: "EC2Client" },
  tags: { add: "CreateTags", remove: "DeleteTags", by: "id" },
  defaults: { wholeList: true, waitsOn: [{ code: "DependencyViolation", for: "what depends on it to go" }] },
});

const taggedAs = (ResourceType: string) => ({
  token: "tag" as const,
  createWith: { TagSpecifications: [{ ResourceType }] },
});
const tags = { create: "TagSpecifications.0.Tags" };
const arnOf = (type: string, id: string) => ({
  read: ({ partition, place, resource }) =>
    `arn:${partition}:ec2:${place.region}:${resource.OwnerId}:${type}/${resource[id]}`,
});
const fixed = { read: writeOnly, update: createOnly };

const attribute = (member: string) => ({
  create: afterCreate,
  read: via("DescribeVpcAttribute", `${member}.Value`, { with: { Attribute: `e${member.slice(1)}` } }),
  update: via("ModifyVpcAttribute", `${member}.Value`, { alone: true }),
});

const child = (operation: string, member: string, Name: string, value: string) => ({
  read: via(operation, member, {
    with: {
      Filters: [
        { Name: "vpc-id", Values: [fromResource("VpcId")] },
        { Name, Values: [value] },
      ],
    },
  }),
});
const mainTable = child("DescribeRouteTables", "RouteTables.0.RouteTableId", "association.main", "true");
const ipv6 = (member: string) => `Ipv6CidrBlockAssociationSet.0.${member}`;

const VPC = defineKind<any>(ec2, "VPC", {
  terraform: "aws_vpc",
  externalName: identifierFromProvider("VpcId", { sentAs: ["VpcIds"] }),
  ...taggedAs("vpc"),
  create: "CreateVpc",
  read: "DescribeVpcs",
  list: "DescribeVpcs",
  bulk: byFilter("vpc-id"),
  delete: "DeleteVpc",
  notFound: ["InvalidVpcID.NotFound"],
  states: { member: "State", creating: ["pending"], ready: ["available"] },
  fields: {
    tags,
    arn: arnOf("vpc", "VpcId"),
    cidrBlock: { update: createOnly },
    instanceTenancy: { default: "default", update: via("ModifyVpcTenancy") },
    enableDnsSupport: attribute("EnableDnsSupport"),
    enableDnsHostnames: attribute("EnableDnsHostnames"),
    enableNetworkAddressUsageMetrics: attribute("EnableNetworkAddressUsageMetrics"),
    defaultNetworkAclId: child("DescribeNetworkAcls", "NetworkAcls.0.NetworkAclId", "default", "true"),
    defaultSecurityGroupId: child("DescribeSecurityGroups", "SecurityGroups.0.GroupId", "group-name", "default"),
    defaultRouteTableId: mainTable,
    mainRouteTableId: mainTable,
    assignGeneratedIpv6CidrBlock: { ...fixed, create: "AmazonProvidedIpv6CidrBlock" },
    ipv6AssociationId: { read: ipv6("AssociationId") },
    ipv6CidrBlock: { read: ipv6("Ipv6CidrBlock"), update: createOnly },
    ipv6CidrBlockNetworkBorderGroup: { read: ipv6("NetworkBorderGroup"), update: createOnly },
    ...{ ipv4IpamPoolId: fixed, ipv4NetmaskLength: fixed, ipv6IpamPoolId: fixed, ipv6NetmaskLength: fixed },
  },
});

const revoke = (ranges: object) =>
  via("RevokeSecurityGroupEgress", undefined, {
    with: { IpPermissions: [{ IpProtocol: "-1", ...ranges }] },
    absent: ["InvalidPermission.NotFound"],
  });

const SecurityGroup = defineKind<any>(ec2, "SecurityGroup", {
  terraform: "aws_security_group",
  externalName: identifierFromProvider("GroupId", { sentAs: ["GroupIds"] }),
  ...taggedAs("security-group"),
  create: "CreateSecurityGroup",
  afterwards: {
    defaultEgress: revoke({ IpRanges: [{ CidrIp: "0.0.0.0/0" }] }),
    defaultIpv6Egress: revoke({ Ipv6Ranges: [{ CidrIpv6: "::/0" }] }),
  },
  read: "DescribeSecurityGroups",
  list: "DescribeSecurityGroups",
  delete: "DeleteSecurityGroup",
  notFound: ["InvalidGroup.NotFound"],
  omit: ["egress", "ingress", "namePrefix", "revokeRulesOnDelete"],
  fields: {
    tags,
    arn: { read: "SecurityGroupArn" },
    name: { sdk: "GroupName", update: createOnly },
    description: { update: createOnly },
    vpcId: { update: createOnly },
  },
});

const RULE_KEY = ["securityGroupId", "fromPort", "toPort", "protocol", "type", "cidrBlocks"];
const permissionsOf = ({ protocol, fromPort, toPort, cidrBlocks }, Description?: string) => [
  {
    ...{ IpProtocol: protocol, FromPort: Number(fromPort), ToPort: Number(toPort) },
    IpRanges: JSON.parse(cidrBlocks).map((CidrIp) => ({ CidrIp, Description })),
  },
];
const send = ({ call, place }, verb: string, description?: string) =>
  call(verb + (place.type === "egress" ? "Egress" : "Ingress"), {
    GroupId: place.securityGroupId,
    IpPermissions: permissionsOf(place, description),
  });

/** One object is a rule of AWS's for each CIDR. */
async function rulesOf({ list, place }) {
  const Filters = [{ Name: "group-id", Values: [place.securityGroupId] }];
  const [wanted] = permissionsOf(place);
  const rules = (await list("DescribeSecurityGroupRules", "SecurityGroupRules", { Filters })).filter(
    (rule) =>
      rule.IsEgress === (place.type === "egress") &&
      ["IpProtocol", "FromPort", "ToPort"].every((member) => rule[member] === wanted![member]) &&
      wanted!.IpRanges.some(({ CidrIp }) => CidrIp === rule.CidrIpv4),
  );
  return rules.length === wanted!.IpRanges.length ? rules[0] : undefined;
}

const SecurityGroupRule = defineKind<any>(ec2, "SecurityGroupRule", {
  terraform: "aws_security_group_rule",
  externalName: templatedIdentifier({
    within: RULE_KEY,
    render: (place) => `sgrule-${crc32(RULE_KEY.map((name) => place[name]).join("-"))}`,
    parse: () => undefined,
  }),
  create: {
    ingress: { operation: "AuthorizeSecurityGroupIngress" },
    egress: { operation: "AuthorizeSecurityGroupEgress", when: "type", equals: "egress" },
  },
  read: "DescribeSecurityGroupRules",
  item: "SecurityGroupRules.0",
  delete: "RevokeSecurityGroupIngress",
  uses: [
    "RevokeSecurityGroupEgress",
    "UpdateSecurityGroupRuleDescriptionsEgress",
    "UpdateSecurityGroupRuleDescriptionsIngress",
  ],
  omit: ["ipv6CidrBlocks", "prefixListIds", "self", "sourceSecurityGroupId"],
  fields: {
    securityGroupId: { sdk: "GroupId" },
    description: {
      create: "IpPermissions.0.IpRanges.0.Description",
      update: (context: any) => send(context, "UpdateSecurityGroupRuleDescriptions", context.want.description),
    },
  },
  hooks: {
    read: rulesOf as any,
    create: (context: any) => send(context, "AuthorizeSecurityGroup", context.spec.description),
    delete: (context: any) => send(context, "RevokeSecurityGroup"),
  },
});

const DESTINATIONS = ["destinationCidrBlock", "destinationIpv6CidrBlock", "destinationPrefixListId"];
const isEndpoint = (id: string) => id.startsWith("vpce-");

const Route = defineKind<any>(ec2, "Route", {
  terraform: "aws_route",
  externalName: templatedIdentifier({
    within: ["routeTableId", ...DESTINATIONS],
    render: (place) => `r-${place.routeTableId}${crc32(DESTINATIONS.map((name) => place[name] ?? "").join(""))}`,
    parse: () => undefined,
  }),
  create: "CreateRoute",
  read: "DescribeRouteTables",
  pickFrom: "RouteTables.0.Routes",
  update: "ReplaceRoute",
  updateReplaces: true,
  delete: "DeleteRoute",
  notFound: ["InvalidRouteTableID.NotFound", "InvalidRoute.NotFound"],
  fields: {
    routeTableId: { sentAs: ["RouteTableIds"] },
    ...Object.fromEntries(DESTINATIONS.map((name) => [name, { default: "", read: `D${name.slice(1)}` }])),
    egressOnlyGatewayId: { sdk: "EgressOnlyInternetGatewayId" },
    gatewayId: { decode: (id: string) => (isEndpoint(id) ? undefined : id) },
    vpcEndpointId: { read: "GatewayId", decode: (id: string) => (isEndpoint(id) ? id : undefined) },
  },
});

export const kinds = [VPC, SecurityGroup, SecurityGroupRule, Route];
