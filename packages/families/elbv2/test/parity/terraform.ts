import type { TerraformFacts } from "@hawser/testkit";

export default {
  variants: [
    { name: "gateway", example: "elbv2/LB", with: { loadBalancerType: "gateway", securityGroups: null } },
    { name: "no name", example: "elbv2/LB", with: { name: null } },
    {
      name: "gRPC",
      example: "elbv2/LBTargetGroup",
      with: { protocolVersion: "GRPC", healthCheck: { matcher: "0" } },
      edits: [{ healthCheck: { matcher: "0-5" } }],
    },
    {
      name: "function",
      example: "elbv2/LBTargetGroup",
      with: { targetType: "lambda", healthCheck: { interval: 40 } },
      edits: [{ healthCheck: { interval: 50 } }],
    },
    {
      name: "TCP",
      example: "elbv2/LBTargetGroup",
      with: { protocol: "TCP", healthCheck: { protocol: "TCP", path: null }, stickiness: { type: "source_ip" } },
      edits: [{ stickiness: { enabled: false } }],
    },
    { name: "no protocol", example: "elbv2/LBListener", with: { protocol: null } },
    { name: "no priority", example: "elbv2/LBListenerRule", with: { priority: null } },
    { name: "no port", example: "elbv2/LBTargetGroupAttachment", with: { port: null } },
  ],
  neverLateInitialised: { LB: ["accessLogs"], LBTargetGroup: ["targetFailover"] },
  idsInText: /(?<=[/-])[0-9a-f]{16}\b/g,
  unordered: /^(Attributes|Subnets|SubnetMappings|SecurityGroups|Conditions|TargetGroups|Values)$/,
} satisfies TerraformFacts;
