import { type Dependency, type Grant, inService, type Limits, linkedRole, type Permissions } from "@hawser/binding";

function dependencies({ truststoreBucket = [] }: Limits): Dependency[] {
  const network = "DescribeAccountAttributes DescribeAddresses DescribeInternetGateways DescribeIpamPools";
  const groups = "DescribeSecurityGroups GetSecurityGroupsForVpc ValidateSecurityGroupQuotasForInterface";
  // There is no default, because it would let the provider read every object of the account.
  const bundles = truststoreBucket.map((bucket): Grant => ({
    sid: "ElbTruststoreObjects",
    actions: inService("s3", "GetObject GetObjectVersion"),
    resources: [`arn:*:s3:::${bucket}/*`],
  }));
  return [
    ["CreateLoadBalancer", linkedRole("ElbLinkedRole", "elasticloadbalancing")],
    // AWS looks at the network in the caller's name.
    [
      "CreateLoadBalancer|SetSubnets|SetSecurityGroups|ModifyIpPools",
      { sid: "ElbNetwork", actions: inService("ec2", `${network} ${groups} DescribeSubnets DescribeVpcs`) },
    ],
    ["CreateTargetGroup", { sid: "ElbNetwork", actions: inService("ec2", "DescribeInternetGateways DescribeVpcs") }],
    [
      "RegisterTargets",
      {
        sid: "ElbNetwork",
        actions: inService("ec2", "DescribeInstances DescribeInternetGateways DescribeSubnets DescribeVpcs"),
      },
    ],
    ["(Create|Modify)(Listener|Rule)", { sid: "ElbCognito", actions: ["cognito-idp:DescribeUserPoolClient"] }],
    ["(Create|Modify)TrustStore", ...bundles],
  ];
}

export const permissions: Permissions = {
  dependencies,
  warnings: (grants, { truststoreBucket }) =>
    !truststoreBucket && grants("elasticloadbalancing:CreateTrustStore")
      ? ["an LBTrustStore cannot read its bundle; if you have one, give --truststore-bucket"]
      : [],
};
