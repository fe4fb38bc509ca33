import type { Certificate, TargetHealthDescription } from "@aws-sdk/client-elastic-load-balancing-v2";
import { type Completion, type Discovery, discoveryRule as rule } from "@hawser/binding";
import type * as Types from "../../generated/index.ts";
import { type Action, inOneForm } from "../actions.ts";
import { isRegistered } from "../kinds/lb-target-group-attachment/target.ts";

const secretsOf = (field: string, actions: Action[]): Completion["omissions"] =>
  actions.some(({ authenticateOidc }) => authenticateOidc)
    ? [{ what: `${field}.authenticateOidc.clientSecretSecretRef`, why: "AWS never gives it out; an edit keeps it" }]
    : [];

export const discovery: Discovery = {
  kinds: {
    LB: rule<Types.LBTypes>({
      leaveOut: ({ AvailabilityZones = [] }, have) => [
        AvailabilityZones.some((zone) => zone.LoadBalancerAddresses?.length) ? "subnets" : "subnetMapping",
        ...(["accessLogs", "connectionLogs", "healthCheckLogs"] as const).filter((logs) => !have[logs]?.enabled),
      ],
    }),
    LBTargetGroup: rule<Types.LBTargetGroupTypes>({
      keepZero: ["connectionTermination", "targetHealthState.enableUnhealthyConnectionTermination"],
      leaveOut: (_group, { stickiness }) => (stickiness?.enabled ? [] : ["stickiness"]),
    }),
    LBListener: rule<Types.LBListenerTypes>({
      keepZero: ["routingHttpResponseServerEnabled"],
      complete: ({ have: { defaultAction = [] } }) => ({
        settings: {
          defaultAction: defaultAction.map((action, at) => ({
            ...inOneForm(action),
            ...(defaultAction.length > 1 && { index: String(at) }),
          })),
        },
        omissions: secretsOf("defaultAction", defaultAction),
      }),
      label: ({ Port }) => String(Port ?? "listener"),
    }),
    LBListenerRule: rule<Types.LBListenerRuleTypes>({
      find: async ({ items, place }) =>
        (
          await items<Types.LBListenerRuleTypes["resource"]>("DescribeRules", "Rules", {
            ListenerArn: place.listenerArn,
          })
        )
          // That one is the listener's defaultAction.
          .filter(({ IsDefault }) => !IsDefault)
          .map(({ RuleArn: id }) => ({ id })),
      complete: ({ have: { action = [] } }) => ({
        settings: { action: action.map(inOneForm) },
        omissions: secretsOf("action", action),
      }),
      label: ({ Priority }) => Priority,
    }),
    LBListenerCertificate: rule<Types.LBListenerCertificateTypes>({
      async find({ items, place, parent }) {
        if (!parent.Certificates) return [];
        const input = { ListenerArn: place.listenerArn };
        return (await items<Certificate>("DescribeListenerCertificates", "Certificates", input))
          .filter(({ IsDefault }) => !IsDefault)
          .map(({ CertificateArn: certificateArn }) => ({ place: { certificateArn } }));
      },
    }),
    LBTargetGroupAttachment: rule<Types.LBTargetGroupAttachmentTypes>({
      // Most targets are registered by ECS, Auto Scaling or a controller, which an object would fight.
      onRequest: true,
      async find({ items, place }) {
        const input = { TargetGroupArn: place.targetGroupArn };
        return (await items<TargetHealthDescription>("DescribeTargetHealth", "TargetHealthDescriptions", input))
          .filter(isRegistered)
          .map(({ Target }) => ({
            place: { targetId: Target?.Id, port: Target?.Port?.toString(), availabilityZone: Target?.AvailabilityZone },
          }));
      },
    }),
    LBTrustStore: rule<Types.LBTrustStoreTypes>({
      complete: () => ({
        omissions: [
          {
            what: "caCertificatesBundleS3Bucket and caCertificatesBundleS3Key",
            why: "AWS does not say where the bundle came from",
          },
        ],
      }),
    }),
  },
};
